"""The B/X part of the camp screen."""

from msgspec import Struct

from rules.bx.camp import downtime, experience
from rules.bx.characters import numbers
from rules.state.clock import DAY
from rules.state.game import Game
from rules.state.projects import Project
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
    copyable: list[str]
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


def _project(game: Game, project: Project) -> ProjectView:
    name, rule = game.creatures[project.creature].title, downtime.rule_of(project.kind)
    pointless = "" if project.ends else downtime.why_pointless(game, project)
    missing = [] if project.ends or pointless else downtime.missing(game, project)
    return ProjectView(
        project.id,
        project.creature,
        name,
        downtime.title(game.book, project),
        rule,
        downtime.cost(project),
        project.days,
        project.ends // DAY + 1 if project.ends else game.clock.day + project.days,
        bool(project.ends),
        missing,
    )


def camp_view(game: Game, gm: bool) -> BxCamp:
    planned = sorted(game.projects.values(), key=lambda each: each.order)
    projects = [_project(game, downtime.with_recipe(game, each)) for each in planned if each.creature in game.creatures]
    pool, shares = (_pool(game), experience.shares(game)) if gm and game.awards else ([], [])
    return BxCamp(_rising(game), projects, downtime.copyable(game), pool, shares)
