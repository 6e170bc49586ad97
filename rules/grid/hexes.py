"""The hexes of a wilderness map, numbered by column and row as printed maps are.

A hex is `column * 1000 + row`, so 0305 is 3005. Its six sides count clockwise, from north where hexes stand in columns
and from north-east where they lie in rows. Neighbouring centres are one unit apart.
"""

import re
from collections.abc import Callable
from heapq import heappop, heappush
from math import inf, sqrt
from typing import Literal

# Flat-topped hexes stand in columns, of which the even or the odd ones are half a hex lower.
# Pointed ones lie in rows, of which the even or the odd ones are half a hex further right.
Layout = Literal["even_columns", "odd_columns", "even_rows", "odd_rows"]

COLUMN = 1000
SIDES = range(6)
_AXIAL_STEPS = {
    True: ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)),
    False: ((1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1)),
}
_COMPASS = {
    True: ("north", "north-east", "south-east", "south", "south-west", "north-west"),
    False: ("north-east", "east", "south-east", "south-west", "west", "north-west"),
}
_NUMBER = re.compile(r"(\d\d)(\d\d)|(\d{3})(\d{3})|(\d{1,3})[.,] ?(\d{1,3})", re.ASCII)


def hex_at(column: int, row: int) -> int:
    return column * COLUMN + row


def column_and_row(at: int) -> tuple[int, int]:
    return divmod(at, COLUMN)


def hex_number(at: int) -> str:
    column, row = column_and_row(at)
    return f"{column:02}{row:02}" if max(column, row) < 100 else f"{column:03}{row:03}"


def numbered(text: str) -> int | None:
    """The hex that is written as 0305, 003005 or 3.5."""
    found = _NUMBER.fullmatch(text.strip())
    return hex_at(*(int(part) for part in found.groups() if part)) if found else None


def in_columns(layout: Layout) -> bool:
    return layout.endswith("columns")


def _shift(layout: Layout, line: int) -> int:
    return (line + layout.startswith("even")) // 2


def _axial(layout: Layout, at: int) -> tuple[int, int]:
    column, row = column_and_row(at)
    return (column, row - _shift(layout, column)) if in_columns(layout) else (column - _shift(layout, row), row)


def neighbour(layout: Layout, at: int, side: int) -> int:
    """Beyond row or column 0 this is a number that no map has."""
    (q, r), (across, down) = _axial(layout, at), _AXIAL_STEPS[in_columns(layout)][side % 6]
    q, r = q + across, r + down
    return hex_at(q, r + _shift(layout, q)) if in_columns(layout) else hex_at(q + _shift(layout, r), r)


def neighbours(layout: Layout, at: int) -> list[int]:
    """By side."""
    return [neighbour(layout, at, side) for side in SIDES]


def side_toward(layout: Layout, at: int, other: int) -> int | None:
    """None unless they touch."""
    around = neighbours(layout, at)
    return around.index(other) if other in around else None


def opposite(side: int) -> int:
    return (side + 3) % 6


def compass(layout: Layout, side: int) -> str:
    return _COMPASS[in_columns(layout)][side % 6]


def hexes_apart(layout: Layout, one: int, other: int) -> int:
    (q, r), (other_q, other_r) = _axial(layout, one), _axial(layout, other)
    return (abs(q - other_q) + abs(r - other_r) + abs(q + r - other_q - other_r)) // 2


def hex_centre(layout: Layout, at: int) -> tuple[float, float]:
    q, r = _axial(layout, at)
    return (q * sqrt(3) / 2, r + q / 2) if in_columns(layout) else (q + r / 2, r * sqrt(3) / 2)


def hex_line(layout: Layout, start: int, end: int) -> list[int]:
    """The straightest way, with both its ends. It keeps within their rows and columns."""
    (x, y), (end_x, end_y) = hex_centre(layout, start), hex_centre(layout, end)
    ends = list(zip(column_and_row(start), column_and_row(end), strict=True))

    def straying(at: int) -> tuple[bool, int, float]:
        within = all(min(pair) <= part <= max(pair) for pair, part in zip(ends, column_and_row(at), strict=True))
        here_x, here_y = hex_centre(layout, at)
        off_line = abs((here_x - x) * (end_y - y) - (here_y - y) * (end_x - x))
        return not within, hexes_apart(layout, at, end), round(off_line, 6)

    line = [start]
    while line[-1] != end:
        line.append(min(neighbours(layout, line[-1]), key=straying))
    return line


def cheapest_way(
    layout: Layout, start: int, is_goal: Callable[[int], bool], cost: Callable[[int, int], float | None]
) -> list[int]:
    """With both its ends, or empty if there is none. `cost` gives None for a step that cannot be taken."""
    came_from, least, waiting = {start: start}, {start: 0.0}, [(0.0, start)]
    while waiting:
        spent, at = heappop(waiting)
        if is_goal(at):
            way = [at]
            while way[-1] != start:
                way.append(came_from[way[-1]])
            return way[::-1]
        for onto in neighbours(layout, at) if spent == least[at] else ():
            if (step := cost(at, onto)) is not None and spent + step < least.get(onto, inf):
                came_from[onto], least[onto] = at, spent + step
                heappush(waiting, (spent + step, onto))
    return []
