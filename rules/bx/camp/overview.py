"""The B/X part of the camp screen."""

from msgspec import Struct

from rules.bx.camp import downtime, experience
from rules.bx.characters import numbers
from rules.state.clock import DAY
from rules.state.game import Game
from rules.table.wording import listed


class PoolLine(Struct):
    id: str
    reason: str
    xp: int
    earners: str
    left_out: str


class Rising(Struct):
    """A character who has the XP for a new level."""

    id: str
    name: str
    level: int
    must_sleep: bool
    changes: list[tuple[str, str, str]]


class ProjectView(Struct):
    id: str
    creature: str
    name: str
    title: str
    rule: str
    cost: str
    days: int
    finish_day: int
    running: bool
    missing: list[str]


class BxCamp(Struct, tag="bx"):
    rising: list[Rising]
    projects: list[ProjectView]
    # Unpaid XP is the GM's secret.
    pool: list[PoolLine]
    shares: list[experience.Share]


def _pool(game: Game) -> list[PoolLine]:
    lines = []
    for key, award in experience.pool(game).items():
        earners = [game.creatures.get(each) for each in award.earners]
        living = listed(each.title for each in earners if each and not each.is_dead)
        dead = listed(each.title if each else "one in the graveyard" for each in earners if not each or each.is_dead)
        lines.append(PoolLine(key, award.reason, award.xp, living, dead))
    return lines


def _rising(game: Game) -> list[Rising]:
    rising = []
    for each in game.party():
        sheet = numbers.adventurer(each)
        kind = numbers.character_class(game.book, sheet)
        if experience.has_earned_level(kind, sheet):
            changes = experience.before_and_after(game.book, kind, sheet.level)
            waits = experience.must_sleep_first(game.book, kind, sheet)
            rising.append(Rising(each.id, each.title, sheet.level + 1, waits, changes))
    return rising


def _projects(game: Game) -> list[ProjectView]:
    projects = [downtime.with_recipe(game, each) for each in game.projects.values() if each.creature in game.creatures]
    return [
        ProjectView(
            each.id,
            each.creature,
            game.creatures[each.creature].title,
            downtime.title(game.book, each),
            downtime.rule_of(each.kind),
            listed([*each.ingredients, *[f"{each.gold:,} gp"] * bool(each.gold)]) or "nothing",
            each.days,
            each.ends // DAY + 1 if each.ends else game.clock.day + each.days,
            bool(each.ends),
            [] if each.ends else downtime.missing(game, each),
        )
        for each in sorted(projects, key=lambda each: each.order)
    ]


def camp_view(game: Game, gm: bool) -> BxCamp:
    if gm and game.awards:
        return BxCamp(_rising(game), _projects(game), _pool(game), experience.shares(game))
    return BxCamp(_rising(game), _projects(game), [], [])
