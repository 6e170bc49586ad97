"""How far a day goes. It rests on the party's own map, so that no distance or hour can tell it that it is lost."""

from fractions import Fraction
from typing import NamedTuple

from rules.gear.loads import party_pace
from rules.grid.hexes import side_toward
from rules.state.clock import HOUR
from rules.state.game import Game
from rules.state.journey import YARDS_A_MILE, Doing
from rules.state.regions import WATER, Hex, Region, Terrain
from rules.table.table import Table
from rules.table.wording import counted
from rules.travel.means import Means, means_of
from rules.travel.party_map import party_map, region_underfoot

RULE = "overland"
MARCH = 8 * HOUR
SPEEDS: dict[Terrain, Fraction] = {
    **dict.fromkeys(("barren", "desert", "forest", "hills"), Fraction(2, 3)),
    **dict.fromkeys(("jungle", "mountains", "swamp"), Fraction(1, 2)),
}
ON_A_ROAD, BY_AIR = Fraction(3, 2), Fraction(2)
_GROUND: dict[Terrain, str] = {
    "clear": "open country",
    "settled": "farmland",
    "barren": "barren land",
    "lake": "the lake",
    "sea": "the sea",
}


class Going(NamedTuple):
    """The ground of one stretch."""

    words: str
    speed: Fraction
    road: bool = False
    tracked: bool = False  # there is a road or a river to follow


def ground_words(terrain: Terrain) -> str:
    return _GROUND.get(terrain, terrain)


def marching_time(doing: Doing) -> int:
    return MARCH * 3 // 2 if doing == "forced" else MARCH


def miles_words(yards: int) -> str:
    miles = round(yards / YARDS_A_MILE)
    return counted(miles, "mile") if miles or not yards else "less than a mile"


def miles_a_day(t: Table) -> Fraction:
    """Over open ground."""
    return Fraction(t.game.journey.own_miles or party_pace(t.game, t.system).miles)


def going_over(means: Means, terrain: Terrain, *, road: bool, river: bool) -> Going:
    if means.by == "air":
        return Going(f"over {ground_words(terrain)}", BY_AIR, tracked=road or river)
    if terrain in WATER:
        return Going(f"across {ground_words(terrain)}", Fraction(1))
    if river and means.by == "water":
        return Going("by river", Fraction(1), tracked=True)
    if road:
        return Going("by road", ON_A_ROAD, road=True, tracked=True)
    is_slowed = terrain in SPEEDS and not (means.on_camels and terrain in ("desert", "barren"))
    return Going(f"through {ground_words(terrain)}", SPEEDS[terrain] if is_slowed else Fraction(1), tracked=river)


def going_between(game: Game, region: Region, at: int, onto: int, means: Means | None = None) -> Going | None:
    """None where the way is barred. Land that nobody has seen is reckoned as forest is."""
    noted, means = party_map(game).hexes, means or means_of(game)
    here, there, side = noted.get(at, Hex()), noted.get(onto), side_toward(region.layout, at, onto)
    if side is None or onto not in region.hexes:
        return None
    road, river = side in here.roads, side in here.rivers
    if there and not (road or means.may_enter(there.terrain)):
        return None
    is_dry = at in noted and not (river or here.terrain in WATER or (there and there.terrain in WATER))
    if means.afloat and is_dry:
        return None
    going = going_over(means, there.terrain if there else "forest", road=road, river=river or means.afloat)
    return going if there else going._replace(words="through unknown country")


def stretches(game: Game) -> list[tuple[Going, int | None]]:
    """What lies ahead, each with its yards, as far as the way is open. With no map, there may be no end to it."""
    journey, region, means = game.journey, region_underfoot(game), means_of(game)
    if not region:
        going = going_over(means, journey.terrain, road=journey.road, river=means.by == "water")
        return [(going, journey.yards_left)]
    ahead: list[tuple[Going, int | None]] = []
    for at, onto in zip((journey.at, *journey.route), journey.route, strict=False):
        if not (step := going_between(game, region, at, onto, means)):
            break
        ahead.append((step, max(0, region.miles * YARDS_A_MILE - (0 if ahead else journey.yards))))
    return ahead


def yards_a_second(miles: Fraction, going: Going) -> Fraction:
    return miles * going.speed * YARDS_A_MILE / MARCH


def reach(game: Game, miles: Fraction, seconds: int) -> int:
    """The yards that so long a march would cover."""
    gone, left = Fraction(0), Fraction(seconds)
    for going, yards in stretches(game) if miles else ():
        rate = yards_a_second(miles, going)
        if yards is None or yards >= rate * left:
            return int(gone + rate * left)
        gone, left = gone + yards, left - yards / rate
    return int(gone)
