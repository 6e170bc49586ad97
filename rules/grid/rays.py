"""Line of sight.

The field-of-view libraries make walls whole squares. Here they are borders, on hexes too. So a fan of rays, one bit
each, floods outwards from the eye, and each border lets through those that cross it.
"""

from collections.abc import Callable, Container, Iterator
from functools import cache
from heapq import heappop, heappush
from math import atan2, ceil, floor, hypot, sqrt, tau

from rules.grid.cells import STEPS, Shape, offset, place

FARTHEST = 30  # cells
_RAYS = 720
ALL_RAYS = 2**_RAYS - 1
_HALF_SIDE: dict[Shape, float] = {"square": 0.5, "hex": 0.5 / sqrt(3)}


def _fan(ends: list[tuple[float, float]]) -> int:
    """The rays between two points. They lie at half steps, so that none slips through a corner."""
    first, last = sorted(atan2(y, x) / tau * _RAYS for x, y in ends)
    if last - first > _RAYS / 2:
        first, last = last, first + _RAYS
    return sum(1 << ray % _RAYS for ray in range(ceil(first - 0.5), floor(last - 0.5) + 1))


@cache
def onward(shape: Shape, away: int) -> list[tuple[int, float, int]]:
    """From the cell that is `away` from the eye: each step outwards, how far out it lands, and its rays."""
    (x, y), half, ways = place(shape, *offset(away)), _HALF_SIDE[shape], []
    for step in STEPS[shape]:
        across, down = place(shape, *offset(step))
        far = hypot(x + across, y + down)
        if far > hypot(x, y) + 1e-9:
            ends = [(x + across / 2 + down * side, y + down / 2 - across * side) for side in (half, -half)]
            ways.append((step, far, _fan(ends)))
    return ways


def reach_of(radius: float) -> float:
    return min(radius, FARTHEST) + 0.25


def reached(
    shape: Shape, eye: int, radius: float, exits: Callable[[int], dict[int, int]], shut: Container[int]
) -> Iterator[int]:
    lit, waiting, reach = {0: ALL_RAYS}, [(0.0, 0)], reach_of(radius)
    while waiting:
        away = heappop(waiting)[1]
        yield eye + away
        rays, ways_out = lit[away], exits(eye + away)
        for step, far, fan in onward(shape, away):
            if far <= reach and step in ways_out and (through := rays & fan) and ways_out[step] not in shut:
                if away + step in lit:
                    lit[away + step] |= through
                else:
                    lit[away + step] = through
                    heappush(waiting, (far, away + step))
