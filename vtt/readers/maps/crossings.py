"""Free-standing wall segments as borders between squares."""

from collections.abc import Iterator
from math import ceil, floor

from rules.state.plan import Border

# Centres are nudged by amounts that no drawn wall lines up with, so that a wall through a centre has that square
# wholly on one side, and a closed ring leaves no gap.
CENTRE_X = 0.5 + 2**0.5 / 10_000
CENTRE_Y = 0.5 + 5**0.5 / 100_000

Point = tuple[float, float]


def crossed(start: Point, end: Point, columns: int, rows: int) -> Iterator[Border]:
    """The borders whose line from centre to centre the segment crosses."""
    x1, y1, x2, y2 = start[0] - CENTRE_X, start[1] - CENTRE_Y, end[0] - CENTRE_X, end[1] - CENTRE_Y
    for x, y in _cuts(x1, y1, x2, y2, columns, rows):
        yield (x, y), (x + 1, y)
    for y, x in _cuts(y1, x1, y2, x2, rows, columns):
        yield (x, y), (x, y + 1)


def _cuts(u1: float, v1: float, u2: float, v2: float, length: int, count: int) -> Iterator[tuple[int, int]]:
    """For each line of centres v that the segment crosses, the centre u just before the crossing."""
    for v in range(max(0, ceil(min(v1, v2))), min(count, ceil(max(v1, v2)))):
        u = floor(u1 + (u2 - u1) * (v - v1) / (v2 - v1))
        if 0 <= u < length - 1:
            yield u, v
