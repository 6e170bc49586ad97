"""Where the party means to go, and how."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.refusal import Refusal
from rules.state.journey import YARDS_A_MILE, Conveyance
from rules.state.regions import Region, Terrain
from rules.table.command import Command, Words
from rules.table.table import STALE, Table
from rules.travel.distance import RULE, miles_words
from rules.travel.means import means_of
from rules.travel.party_map import name_of_hex, party_map, region_underfoot
from rules.travel.regions import HexNumber, check_on_map, hex_called, travelled_region
from rules.travel.wayfinding import way_through

LONGEST_ROUTE = 500
Miles = Annotated[int, Meta(ge=0, le=10_000)]


def _route_words(t: Table, region: Region, route: tuple[int, ...]) -> str:
    goal = name_of_hex(route[-1], party_map(t.game).hexes.get(route[-1]))
    return f"{goal}, {miles_words(len(route) * region.miles * YARDS_A_MILE)} away"


def _adopt(t: Table, region: Region, route: tuple[int, ...]) -> None:
    journey = t.game.journey
    yards = journey.yards if route[:1] == journey.route[:1] else 0
    t.game.journey = replace(journey, route=route, yards=yards, proposed=(), proposer="")
    words = (
        f"The party's course is for {_route_words(t, region, route)}." if route else "The party gives up its course."
    )
    t.say(words, kind="edit", rule=RULE)


class PlanRoute(Command):
    """Find the quickest known way through `hexes` in order, and on to the place or hex number in `to`.

    The GM's is the party's course at once, and a player's waits to be accepted. With neither field, it is dropped.
    """

    for_players = True
    hexes: Annotated[list[HexNumber], Meta(max_length=LONGEST_ROUTE)] = []
    to: Words = ""

    def check_allowed(self, t: Table) -> None:
        travelled_region(t)

    def run(self, t: Table) -> None:
        region, labels = travelled_region(t), {at: land.label for at, land in party_map(t.game).hexes.items()}
        if t.actor.gm:
            labels = {at: land.label for at, land in region.hexes.items()}
        stops = [*self.hexes, *([hex_called(self.to, labels)] if self.to.strip() else [])]
        check_on_map(region, stops)
        route = way_through(t, region, stops)
        if route is None:
            raise Refusal(means_of(t.game).why_barred, rule=RULE)
        if stops and not route:
            raise Refusal("The party is there already.")
        if len(route) > LONGEST_ROUTE:
            raise Refusal(f"A route has at most {LONGEST_ROUTE} hexes.")
        if t.actor.gm:
            _adopt(t, region, route)
        elif route or t.game.journey.proposed:
            t.game.journey = replace(t.game.journey, proposed=route, proposer=t.actor.name if route else "")
            words = f"proposes a route to {_route_words(t, region, route)}" if route else "drops the proposed route"
            t.say(f"{t.actor.name} {words}.", rule=RULE)


class AcceptRoute(Command):
    """Make a player's proposed route the party's course, or `decline` it."""

    decline: bool = False

    def check_allowed(self, t: Table) -> None:
        if not t.game.journey.proposed:
            raise Refusal("No route is proposed.")

    def run(self, t: Table) -> None:
        journey, region = t.game.journey, region_underfoot(t.game)
        if self.decline:
            t.game.journey = replace(journey, proposed=(), proposer="")
            t.say(f"{journey.proposer}'s route is set aside.", kind="edit", rule=RULE)
        elif region:
            _adopt(t, region, journey.proposed)
        else:
            raise Refusal(STALE)


class SetCourse(Command):
    """Change how the party travels. With no map, `terrain`, `road`, `destination` and `miles` stand for one.

    `miles` is how far it has to go, and 0 leaves that open. `miles_a_day` replaces its pace, unless it is 0.
    """

    terrain: Terrain | None = None
    road: bool | None = None
    destination: Annotated[str, Meta(max_length=60)] | None = None
    miles: Miles | None = None
    by: Conveyance | None = None
    guided: bool | None = None
    miles_a_day: Annotated[int, Meta(ge=0, le=500)] | None = None
    days_marched: Annotated[int, Meta(ge=0, le=999)] | None = None
    halt: bool = False  # end the journey where it is

    def run(self, t: Table) -> None:
        given = self.given("terrain", "road", "destination", "by", "guided", "days_marched", own_miles="miles_a_day")
        was = t.game.journey
        journey = replace(was, **given)
        if self.miles is not None and self.miles != round((was.yards_left or 0) / YARDS_A_MILE):
            journey = replace(journey, yards_left=self.miles * YARDS_A_MILE or None)
        if self.halt:
            journey = replace(journey, on_the_road=False, destination="", yards_left=None, route=(), yards=0)
        t.game.journey = journey
        if (journey.destination, journey.yards_left) != (was.destination, was.yards_left) and journey.yards_left:
            goal = f"for {journey.destination}, " if journey.destination else "for a place "
            t.say(f"The party's course is {goal}{miles_words(journey.yards_left)} away.", kind="edit", rule=RULE)
        elif self.halt:
            t.say("The journey ends here.", kind="edit", rule=RULE)
        elif journey != was:
            t.say("The terms of the journey change.", kind="edit", rule=RULE)
