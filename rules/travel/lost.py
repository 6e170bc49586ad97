"""Getting lost. The party's belief goes on as if nothing had happened, and `Straying` keeps the truth beside it."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.grid.hexes import compass, hex_number, neighbour, numbered
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.state.journey import YARDS_A_MILE, Straying
from rules.state.regions import Hex, Region, Terrain
from rules.table.command import Command, Words
from rules.table.table import Table
from rules.travel.distance import ground_words, miles_words
from rules.travel.means import means_of
from rules.travel.party_map import (
    look_around,
    name_of_hex,
    party_map,
    redraw,
    region_underfoot,
    true_hex,
    true_land,
)
from rules.travel.wayfinding import replan
from rules.travel.weather import sky

RULE = "getting-lost"
CHANCES: dict[Terrain, int] = {
    **dict.fromkeys(("clear", "grassland", "settled", "lake"), 1),
    **dict.fromkeys(("barren", "hills", "mountains", "forest", "sea"), 2),
    **dict.fromkeys(("desert", "jungle", "swamp"), 3),
}


def _tell_the_gm(t: Table, text: str, working: list[str] | None = None) -> None:
    t.say(text, rule=RULE, to=GM_ONLY, working=working or [])


def _loses_the_way(t: Table, terrain: Terrain) -> tuple[bool, str]:
    confusion, roll = sky(t.game).confusion, t.roll("1d6", secret=True)
    chance = CHANCES[terrain] + confusion
    return roll.total <= chance, f"{roll.working}, {chance} in 6 for {terrain}{' and the weather' * confusion}"


def _straying(t: Table) -> Straying:
    return t.game.straying or Straying(since=t.game.clock.day, at=t.game.journey.at)


def check_course(t: Table, side: int | None) -> None:
    """The day's roll, as the party strikes out across country by that side of its hex."""
    region, lost, terrain = region_underfoot(t.game), _straying(t), true_land(t.game).terrain
    if region and side is not None:
        terrain = region.hexes[_really_onto(t, region, side)].terrain
    strays, working = _loses_the_way(t, terrain)
    if not strays:
        _tell_the_gm(t, "The party is still lost." if t.game.straying else "The party keeps its course.", [working])
        return
    turn = t.roll("1d2", secret=True)
    veer = lost.veer + (1 if turn.total == 2 else -1)
    veer = veer if -3 < veer < 3 and veer else lost.veer
    t.game.straying = replace(lost, veer=veer)
    how = "only half of its miles bring it nearer"
    if region and side is not None:
        how = f"it means to go {compass(region.layout, side)}, and goes {compass(region.layout, side + veer)}"
    _tell_the_gm(t, f"The party is lost: {how}.", [working, f"{turn.working}: left on 1, right on 2"])


def _really_onto(t: Table, region: Region, side: int) -> int:
    """What it cannot cross, and the map's edge, turn a lost party aside without its knowing."""
    at, veer, means = true_hex(t.game, region), _straying(t).veer, means_of(t.game)
    ways = (neighbour(region.layout, at, side + veer + turn) for turn in (0, -1, 1, -2, 2, 3))
    return next((each for each in ways if each in region.hexes and means.may_enter(region.hexes[each].terrain)), at)


def stray_onto(t: Table, region: Region, side: int) -> None:
    if lost := t.game.straying:
        onto = _really_onto(t, region, side)
        t.game.straying = replace(lost, at=onto, trail=(*lost.trail, onto))


def stray_by(t: Table, yards: int) -> None:
    """With no map. A course that is one side of a hex out makes half the headway."""
    if (lost := t.game.straying) and lost.veer:
        t.game.straying = replace(lost, yards=lost.yards + yards // 2)


def _landmark(land: Hex, noted: Hex | None) -> str:
    """What would tell anyone where they are."""
    seen = land.from_within()
    if seen.is_settlement or seen.symbol == "landmark" or (seen.symbol and noted and noted.symbol):
        return seen.label or f"a {seen.symbol}"
    return "a road" * bool(land.roads)


def _missing(expected: Hex, land: Hex) -> str:
    if expected.symbol:
        return expected.label or f"the {expected.symbol}"
    return "the road" if expected.roads else "the river" * bool(expected.rivers and not land.rivers)


def take_stock(t: Table, region: Region) -> bool:
    """On coming to a hex. True if the party learns that it has been lost."""
    game = t.game
    if not (lost := game.straying):
        return False
    at, land, expected = true_hex(game, region), true_land(game), party_map(game).hexes.get(game.journey.at, Hex())
    noted = lost.misnoted.get(at, party_map(game).hexes.get(at))
    if landmark := _landmark(land, noted):
        return set_right(t, f"The party comes upon {landmark}.")
    unlike = f", where their map has {ground_words(expected.terrain)}" * (expected.terrain != land.terrain)
    really = f"{hex_number(at)}, in {ground_words(land.terrain)}{unlike}"
    _tell_the_gm(t, f"Lost: they take it for {hex_number(game.journey.at)}, but it is {really}.")
    if at == game.journey.at or not (missing := _missing(expected, land)):
        return False
    game.journey, game.straying = replace(game.journey, knows_lost=True), replace(lost, veer=0)
    t.say(f"There is no sign of {missing}. The party is lost.", rule=RULE, story=True)
    return True


def set_right(t: Table, how: str) -> bool:
    """False if the party was where it thought, and so has nothing to learn."""
    game, region, lost, was = t.game, region_underfoot(t.game), t.game.straying, t.game.journey
    at = true_hex(game, region) if region else was.at
    game.straying, game.journey = None, replace(was, knows_lost=False)
    if not lost:
        return False
    if region:
        redraw(game, lost)
        trail = (*was.trail[: max(0, len(was.trail) - len(lost.trail) + 1)], *lost.trail[:-1])
        game.journey = replace(game.journey, at=at, trail=trail if lost.trail else was.trail)
        look_around(game, region)
    if not (was.knows_lost or (at != was.at if region else lost.yards)):
        _tell_the_gm(t, "The party is back on its course, and never knew that it had left it.")
        return False
    if region:
        game.journey = replace(game.journey, yards=0, proposed=(), proposer="")
        replan(t, region)
        truth = f"it is in hex {hex_number(at)}" + f", and not {hex_number(was.at)}" * (at != was.at)
    elif was.yards_left is None:
        truth = f"it has wasted {miles_words(lost.yards)}"
    else:
        game.journey = replace(game.journey, yards_left=was.yards_left + lost.yards)
        truth = f"it has {miles_words(was.yards_left + lost.yards)} still to go"
    t.say(f"{how} It has been off its course: {truth}.", rule=RULE, story=True)
    return True


def seek_bearings(t: Table) -> None:
    """A failure reads the same whether or not the party is lost."""
    fails, working = _loses_the_way(t, true_land(t.game).terrain)
    _tell_the_gm(t, f"The search for bearings {'fails' if fails else 'succeeds'}.", [working])
    if fails:
        t.say("The party cannot make sure of where it is.", rule=RULE)
    elif not set_right(t, "The party finds its bearings."):
        t.say("The party finds its bearings, and is where it thought.", rule=RULE)


class SetRight(Command):
    """Let a lost party know where it really is."""

    def check_allowed(self, t: Table) -> None:
        if not t.game.straying:
            raise Refusal("The party is not lost.", rule=RULE)

    def run(self, t: Table) -> None:
        set_right(t, "The party finds its bearings.")


class LeadAstray(Command):
    """Say in secret where the party really is: `at` a hex number, or with no map, how many `miles` it has wasted.

    `veer` is how many sides of a hex it goes to the right of its course.
    """

    at: Words = ""
    miles: Annotated[int, Meta(ge=0, le=10_000)] | None = None
    veer: Annotated[int, Meta(ge=-3, le=3)] | None = None

    def run(self, t: Table) -> None:
        region, lost = region_underfoot(t.game), _straying(t)
        at = numbered(self.at) if self.at.strip() else lost.at
        if at is None or (at != lost.at and not (region and at in region.hexes)):
            raise Refusal(f"The map has no hex “{self.at}”. Give a number such as 0305.")
        t.game.straying = lost = replace(
            lost,
            at=at,
            veer=lost.veer if self.veer is None else self.veer,
            yards=lost.yards if self.miles is None else self.miles * YARDS_A_MILE,
        )
        truth = f"{miles_words(lost.yards)} out"
        if region:
            truth = f"really in {name_of_hex(true_hex(t.game, region), true_land(t.game))}"
        _tell_the_gm(t, f"The party is lost, and is {truth}.")
