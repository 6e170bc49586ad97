"""Where the party is, and where it means to go."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.grid.hexes import hex_number, numbered
from rules.refusal import Refusal
from rules.state.journey import YARDS_A_MILE, Conveyance, Explored
from rules.state.regions import Region, Terrain
from rules.table.command import Command, Id, Words
from rules.table.table import STALE, Table
from rules.travel.distance import RULE, miles_words
from rules.travel.party_map import look_around, name_of_hex, party_map, redraw, region_underfoot
from rules.travel.regions import HexNumber, region_named
from rules.travel.wayfinding import way_through

LONGEST_ROUTE = 500
Miles = Annotated[int, Meta(ge=0, le=10_000)]


def _check_on_map(region: Region, hexes: list[int]) -> None:
    for at in hexes:
        if at not in region.hexes:
            raise Refusal(f"The map has no hex {hex_number(at)}.")


def _hex_called(words: str, labels: dict[int, str]) -> int:
    named = (at for at, label in labels.items() if label and label.casefold() == words.strip().casefold())
    if (at := next(named, numbered(words))) is None:
        raise Refusal(f"Nothing on the map is called “{words}”. Give a name, or a hex's number such as 0305.")
    return at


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
        self.region(t)

    def region(self, t: Table) -> Region:
        if not (region := region_underfoot(t.game)):
            raise Refusal("The party is not on a wilderness map.")
        return region_named(t, region.id)

    def run(self, t: Table) -> None:
        region, labels = self.region(t), {at: land.label for at, land in party_map(t.game).hexes.items()}
        if t.actor.gm:
            labels = {at: land.label for at, land in region.hexes.items()}
        stops = [*self.hexes, *([_hex_called(self.to, labels)] if self.to.strip() else [])]
        _check_on_map(region, stops)
        route = way_through(t, region, stops)
        if route is None:
            raise Refusal("Water bars the way there. The party needs a boat.", rule=RULE)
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


class PlaceParty(Command):
    """Put the party in a `hex` of a wilderness map, or at the place or hex number in `at`, and let it know where it is.

    With neither, it starts in a settlement. With no `region`, it travels without a map.
    """

    region: Id = ""
    hex: HexNumber | None = None
    at: Words = ""

    def run(self, t: Table) -> None:
        game, region = t.game, region_named(t, self.region) if self.region else None
        at = self.chosen(region) if region else 0
        if game.straying and region_underfoot(game):
            redraw(game, game.straying)
        game.straying = None
        unplanned = replace(game.journey, route=(), proposed=(), proposer="", trail=(), yards=0, yards_left=None)
        game.journey = replace(unplanned, region=self.region, at=at, destination="", knows_lost=False)
        if region:
            look_around(game, region)
            name = name_of_hex(at, party_map(game).hexes[at])
            t.say(f"The party is {'at' if party_map(game).hexes[at].label else 'in'} {name}.", kind="edit", rule=RULE)
        else:
            t.say("The party travels without a map.", kind="edit", rule=RULE)

    def chosen(self, region: Region) -> int:
        if self.hex is not None:
            at = self.hex
        elif self.at.strip():
            at = _hex_called(self.at, {at: land.label for at, land in region.hexes.items()})
        else:
            hexes = sorted(region.hexes)
            settled = sorted(
                (at for at in hexes if region.hexes[at].is_settlement), key=lambda at: self.rank(region, at)
            )
            at = settled[0] if settled else hexes[len(hexes) // 2]
        _check_on_map(region, [at])
        return at

    @staticmethod
    def rank(region: Region, at: int) -> tuple[bool, bool]:
        return region.hexes[at].hidden, region.hexes[at].symbol not in ("town", "city")


class RevealHexes(Command):
    """Put hexes on the party's map as they truly are, or with none the whole region. `forget` rubs them out instead."""

    region: Id
    hexes: Annotated[list[HexNumber], Meta(max_length=5_000)] = []
    forget: bool = False

    def run(self, t: Table) -> None:
        game, region = t.game, region_named(t, self.region)
        _check_on_map(region, self.hexes)
        chosen, old = set(self.hexes or region.hexes), game.explored.get(region.id, Explored())
        underfoot = region is region_underfoot(game)
        if self.forget:
            chosen -= {game.journey.at, *region.around(game.journey.at)} if underfoot else set()
            hexes = {at: land for at, land in old.hexes.items() if at not in chosen}
            game.explored[region.id] = Explored(hexes, tuple(at for at in old.visited if at not in chosen))
        else:
            seen = {at: region.hexes[at].from_within() for at in sorted(chosen)}
            game.explored[region.id] = Explored(old.hexes | seen, old.visited)
        if underfoot and (lost := game.straying):
            game.straying = replace(lost, misnoted={at: was for at, was in lost.misnoted.items() if at not in chosen})
        if underfoot and party_map(game) != old:
            t.say(f"The party's map {'shrinks' if self.forget else 'grows'}.", kind="edit", rule=RULE)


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
        names = ("terrain", "road", "destination", "by", "guided", "days_marched")
        given = {name: getattr(self, name) for name in names} | {"own_miles": self.miles_a_day}
        was = t.game.journey
        journey = replace(was, **{name: value for name, value in given.items() if value is not None})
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
