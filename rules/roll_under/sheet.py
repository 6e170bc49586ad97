"""The 3d6 part of a sheet and of the camp screen, as they are shown."""

from msgspec import Struct

from rules.effects.describing import power_words
from rules.roll_under import numbers
from rules.roll_under.checks import THREATS, is_out_cold, known_save
from rules.roll_under.numbers import hero
from rules.roll_under.points import DEEDS, describe
from rules.state.afflictions import Hazard
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.game import Game
from rules.state.roll_under import Foe, Knack, Lock
from rules.table.wording import itemised


class HeroSheet(Struct, tag="hero"):
    body: int
    mind: int
    perception: int
    mp: int
    most_mp: int
    extra_perception: int
    extra_mp: int
    defence: int
    defence_from: str
    combat_hexes: int
    travel_hexes: int
    burden: int
    skills: dict[str, int]
    knacks: list[Knack]
    saves: dict[str, tuple[str, int]]
    locks: list[Lock]
    owed: list[str]  # what the GM has asked for
    out_cold: bool
    points: int
    ledger: list[tuple[str, str, int]]


class FoeSheet(Struct, tag="foe"):
    stats: Foe
    hexes: int
    powers: list[tuple[str, str]]


def sheet_of(book: Book, creature: Creature) -> HeroSheet | FoeSheet:
    combat, travel = numbers.hexes(book, creature)
    if isinstance(creature.sheet, Foe):
        powers = [(each.name, f"{each.text} {power_words(book, each)}".strip()) for each in creature.sheet.powers]
        return FoeSheet(creature.sheet, combat, powers)
    sheet = hero(creature)
    return HeroSheet(
        body=sheet.body,
        mind=sheet.mind,
        perception=numbers.score(sheet, "perception"),
        mp=max(0, numbers.most_mp(sheet) - sheet.mp_spent),
        most_mp=numbers.most_mp(sheet),
        extra_perception=sheet.extra_perception,
        extra_mp=sheet.extra_mp,
        defence=numbers.known_defence(book, creature),
        defence_from=itemised(each for each in numbers.defence(book, creature) if not each.secret).strip()
        or "no armour",
        combat_hexes=combat,
        travel_hexes=travel,
        burden=sheet.burden,
        skills={skill: sheet.skills.get(skill, 0) for skill in book.rulings.skills},
        knacks=sheet.knacks,
        saves={threat: known_save(book, creature, Hazard("", threat)) for threat in THREATS},
        locks=sheet.locks,
        owed=[each.tested for each in sheet.asked],
        out_cold=is_out_cold(creature),
        points=sheet.points,
        ledger=[(each.id, describe(each), each.cost) for each in sheet.ledger],
    )


class AwardGrid(Struct, tag="three-d6"):
    deeds: tuple[str, ...]
    ticks: dict[str, list[int]]  # the GM's, until they are paid


def award_grid(game: Game, gm: bool) -> AwardGrid:
    return AwardGrid(DEEDS, {each.id: hero(each).deeds for each in game.roster() if gm and each.is_character})
