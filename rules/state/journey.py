"""The party on the road. `Journey` and `Explored` are what it believes; `Straying` is the GM's, and says otherwise."""

from typing import Literal

from msgspec import Struct

from rules.state.regions import Hex, Terrain

Doing = Literal["march", "forced", "rest", "hunt", "bearings"]
Conveyance = Literal["land", "water", "air"]
Weather = Literal["fair", "overcast", "rain", "fog", "storm"]
Stage = Literal["morning", "forenoon", "afternoon", "meal", "evening", "night"]
YARDS_A_MILE = 1760


class Today(Struct, frozen=True, kw_only=True):
    """A day that is under way, so that it can go on after whatever stopped it."""

    doing: Doing
    ends: int  # on the game clock
    stage: Stage = "morning"  # the next to be played
    marched: int = 0  # seconds
    steered: bool = False  # the roll for getting lost is made
    whole: bool = True  # it began early enough to count as a day of rest


class Journey(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Players may know all of it."""

    region: str = ""  # none where the party travels without a map
    at: int = 0  # the hex where it believes that it is
    route: tuple[int, ...] = ()  # the hexes ahead
    proposed: tuple[int, ...] = ()  # a player's route, which waits for the GM
    proposer: str = ""
    trail: tuple[int, ...] = ()  # the last hexes behind it, the latest last
    yards: int = 0  # toward the next hex
    # These four stand for a map.
    terrain: Terrain = "clear"
    road: bool = False
    destination: str = ""
    yards_left: int | None = None

    by: Conveyance = "land"
    guided: bool = False
    own_miles: int = 0  # a day's, if the GM has set them
    on_the_road: bool = False  # it has set out, and has not arrived
    knows_lost: bool = False
    weather: Weather = "fair"
    weather_day: int = 0
    today: Today | None = None
    days_marched: int = 0  # since a day of rest
    must_rest: bool = False  # after a forced march
    yards_gone: int = 0  # in the whole campaign
    days_gone: int = 0


class Explored(Struct, frozen=True, omit_defaults=True):
    """The party's own map of a region, right or wrong. Players are shown this, and never the region's hexes."""

    hexes: dict[int, Hex] = {}
    visited: tuple[int, ...] = ()


class Straying(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How a lost party really stands."""

    since: int  # the day
    at: int = 0
    veer: int = 0  # how many sides clockwise of its course it goes
    trail: tuple[int, ...] = ()
    yards: int = 0  # with no map, how much further off its destination is than it thinks
    # What its map would hold if it had known where it was, and what it held where it has been wrongly changed.
    seen: dict[int, Hex] = {}
    misnoted: dict[int, Hex | None] = {}
    not_visited: tuple[int, ...] = ()
