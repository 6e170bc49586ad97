"""The quickest way by the party's own map. Routes are public, so not even the GM's is found by the true one."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.grid.hexes import cheapest_way, hex_centre
from rules.state.regions import Region
from rules.table.table import Table
from rules.travel.distance import going_between
from rules.travel.means import means_of


def way_through(t: Table, region: Region, stops: Sequence[int]) -> tuple[int, ...] | None:
    """From the party's hex, which is left out. None if it is barred."""
    way = [t.game.journey.at]
    for stop in stops:
        if not (leg := _leg(t, region, way[-1], stop)):
            return None
        way += leg[1:]
    return tuple(way[1:])


def _leg(t: Table, region: Region, start: int, goal: int) -> list[int]:
    (x, y), (goal_x, goal_y) = hex_centre(region.layout, start), hex_centre(region.layout, goal)
    means = means_of(t.game)

    def cost(at: int, onto: int) -> float | None:
        t.effort.spend(3)
        if not (going := going_between(t.game, region, at, onto, means)):
            return None
        here_x, here_y = hex_centre(region.layout, onto)
        # Of equal ways, the straightest.
        return 1 / float(going.speed) + abs((here_x - x) * (goal_y - y) - (here_y - y) * (goal_x - x)) / 1e6

    return cheapest_way(region.layout, start, goal.__eq__, cost)


def replan(t: Table, region: Region) -> None:
    """To the same end, from where the party now thinks that it is."""
    route = t.game.journey.route
    way = way_through(t, region, route[-1:]) if route and route[-1] in region.hexes else None
    t.game.journey = replace(t.game.journey, route=way or (), yards=0)
