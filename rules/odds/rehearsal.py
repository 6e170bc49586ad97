"""A saved encounter, played many times against a copy of the party."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from rules.dice import Chance
from rules.engine import system_of
from rules.gear.wares import ware_of
from rules.odds.mock_fight import MockFight, Result
from rules.odds.tactics import is_standing
from rules.options import OPTIONS, PRESETS
from rules.refusal import Refusal
from rules.state import things
from rules.state.book import Book
from rules.state.creature import PARTY, Turn
from rules.state.game import Game
from rules.state.items import Item
from rules.table.table import Person, Table

FIGHTS = 1_000
BATCH = 50


class Script(Struct):
    """All that a rehearsal needs, and nothing else of the campaign."""

    game: Game
    encounter: str
    books: dict[str, Book]  # by title; the campaign's own is first
    fights: int = FIGHTS  # under each book


class Tally(Struct):
    title: str
    fights: int = 0
    clean: int = 0  # won with no death
    costly: int = 0  # won, and someone died
    drawn: int = 0
    wiped: int = 0
    deadly: int = 0  # with a death, however it ended
    fell: dict[str, int] = {}  # by character
    died: dict[str, int] = {}
    lengths: dict[int, int] = {}  # fights, by their rounds

    def count(self, result: Result) -> None:
        self.fights += 1
        self.clean += result.ending == "won" and not result.died
        self.costly += result.ending == "won" and bool(result.died)
        self.drawn += result.ending == "drawn"
        self.wiped += result.ending == "wiped"
        self.deadly += bool(result.died)
        self.lengths[result.rounds] = self.lengths.get(result.rounds, 0) + 1
        for counts, who in ((self.fell, result.fell), (self.died, result.died)):
            for character in who:
                counts[character] = counts.get(character, 0) + 1


def script_for(game: Game, encounter_id: str, *, rested: bool = False, compare: bool = False) -> Script:
    """Leaves `game` as it was. Those who are down sit it out, unless the party is `rested` first."""
    encounter = game.encounters.get(encounter_id)
    if not encounter or not encounter.troops:
        raise Refusal("Add some monsters to it first." if encounter else "That encounter is no longer here.")
    party = {each.id: each for each in game.active() if each.side == PARTY and not each.hidden}
    stage = things.draft(Game(book=game.book, clock=game.clock, creatures=party, encounters={encounter.id: encounter}))
    t = Table(stage, system_of(game.book), Person("gm", "GM", gm=True), Chance.seeded(0))
    for creature in stage.roster():
        creature.turn, creature.readied, creature.ticked = Turn(), None, {}
        creature.pack.items = [each for each in creature.pack.items if _tells_in_a_fight(game.book, each)]
        if rested:
            creature.hp, creature.fall, creature.conditions, creature.venoms = creature.max_hp, None, [], []
            creature.used = {}
        if rested and creature.is_character:
            t.system.wake(t, creature)
        if not is_standing(creature):
            del stage.creatures[creature.id]
    if not stage.party():
        raise Refusal("There is no character on their feet to rehearse with.")
    return Script(stage, encounter.id, _books(game.book, compare))


def _tells_in_a_fight(book: Book, item: Item) -> bool:
    """Every blow looks through the pack, so rope and rations are left behind."""
    kind = ware_of(book, item)
    return bool(kind.kind not in ("gear", "treasure") or kind.damage or kind.powers or item.truth or item.writing)


def _books(book: Book, compare: bool) -> dict[str, Book]:
    titles = {key: name.partition(":")[0] for key, name in PRESETS.items()}
    books = {"Your rules" if book.changes else titles[book.preset]: book}
    for preset, title in titles.items() if compare else ():
        if OPTIONS["game"].presets[preset] == book.choice("game"):
            books.setdefault(title, replace(book, preset=preset, changes={}))
    return books


def rehearse(script: Script, chance: Chance) -> Iterator[list[Tally]]:
    """The tallies so far, after each batch. The books take turns, so that their charts sharpen together."""
    tallies = [Tally(title) for title in script.books]
    total = script.fights * len(tallies)
    for number in range(1, total + 1):
        tally, game = tallies[(number - 1) % len(tallies)], things.draft(script.game)
        game.book = script.books[tally.title]
        tally.count(MockFight(game, script.encounter, chance).play())
        if number % BATCH == 0 or number == total:
            yield tallies
