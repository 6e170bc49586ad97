"""All that is seen from any of many cells, such as those of a walk, for about the cost of two or three looks.

It follows the same rays as `rays`, for every eye at once. The ground around them is one large number with a bit for
each cell, so a step along a ray is one AND and one shift.
"""

from collections.abc import Collection, Iterable
from functools import cache

from rules.grid.areas import PATCH, Area, locate
from rules.grid.cells import ROW, SIDES, STEPS, Shape, either_side, offset
from rules.grid.ground import Ground
from rules.grid.rays import ALL_RAYS, onward, reach_of

# Rays that go the same way: each step that some of them take, how far out it lands, and those that took it.
_Bundle = list[tuple[int, float, "_Bundle"]]


def seen_from(ground: Ground, eyes: Collection[int], radius: float, shut: Iterable[int]) -> Area:
    if not eyes:
        return {}
    reach = reach_of(radius)
    # A hex's column can be a sixth further off than the hex is.
    window = _Window(eyes, margin=int(reach * 1.2) + 1)
    ways = _ways(ground, window, shut)
    seen = sum({window.bit(eye) for eye in eyes})
    waiting = [(seen, _all_rays(ground.shape))]
    while waiting:
        cells, bundle = waiting.pop()
        for step, far, further in bundle:
            is_open, shift = ways[step]
            if far <= reach and (through := cells & is_open):
                through = through << shift if shift > 0 else through >> -shift
                seen |= through
                waiting.append((through, further))
    return window.area(seen)


class _Window:
    """Whole patches around some cells, read as one number, row by row."""

    def __init__(self, cells: Collection[int], margin: int) -> None:
        columns, rows = (
            range((min(each) - margin) // PATCH * PATCH, max(each) + margin + 1, PATCH)
            for each in ([cell % ROW for cell in cells], [cell // ROW for cell in cells])
        )
        self.corner, across = rows[0] * ROW + columns[0], len(columns)
        self.width, self.length = across * PATCH, across * len(rows) * PATCH
        # Each patch's eight bytes lie a row apart.
        self.patches = {
            row * ROW + column: slice(down * self.width + along, (down + 1) * self.width, across)
            for down, row in enumerate(rows)
            for along, column in enumerate(columns)
        }

    def shift(self, step: int) -> int:
        columns, rows = offset(step)
        return rows * self.width + columns

    def bit(self, cell: int) -> int:
        return 1 << self.shift(cell - self.corner) if locate(cell)[0] in self.patches else 0

    def number(self, area: Area) -> int:
        data = bytearray(self.length)
        for patch, mask in area.items():
            data[self.patches[patch]] = mask.to_bytes(PATCH, "little")
        return int.from_bytes(data, "little")

    def area(self, number: int) -> Area:
        data = number.to_bytes(self.length, "little")
        return {patch: mask for patch, where in self.patches.items() if (mask := int.from_bytes(data[where], "little"))}


def _ways(ground: Ground, window: _Window, shut: Iterable[int]) -> dict[int, tuple[int, int]]:
    """For each step, the cells from which it can be taken, and the shift that takes it."""
    floor = {patch: mask for patch in window.patches if (mask := ground.floor.get(patch))}
    ways = {
        step: window.number({patch: mask & ~ground.blocked(patch)[way] for patch, mask in floor.items()})
        for way, step in enumerate(STEPS[ground.shape])
    }
    for one, other in map(either_side, shut):
        if other - one in SIDES[ground.shape]:
            ways[other - one] &= ~window.bit(one)
            ways[one - other] &= ~window.bit(other)
    return {step: (cells, window.shift(step)) for step, cells in ways.items()}


@cache
def _all_rays(shape: Shape) -> _Bundle:
    def bundle(away: int, rays: int) -> _Bundle:
        steps = ((step, far, rays & fan) for step, far, fan in onward(shape, away) if far <= reach_of(far))
        return [(step, far, bundle(away + step, through)) for step, far, through in steps if through]

    return bundle(0, ALL_RAYS)
