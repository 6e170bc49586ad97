"""Cells and the borders between them, as plain numbers.

A cell is `row * 4096 + column`. Hexes point up and use axial coordinates, so each row starts half a hex further right.
A border is `cell * 4 + side`, named from the lower of its two cells. Neighbouring centres are one unit apart.
"""

from math import cos, hypot, pi, sin, sqrt
from typing import Literal

Shape = Literal["square", "hex"]
Point = tuple[float, float]

ROW = 4096
# East, south and, for hexes, south-west. The steps back follow in the same order.
SIDES: dict[Shape, tuple[int, ...]] = {"square": (1, ROW), "hex": (1, ROW, ROW - 1)}
STEPS = {shape: (*sides, *(-side for side in sides)) for shape, sides in SIDES.items()}
HEX_ROW_HEIGHT = sqrt(3) / 2


def offset(step: int) -> tuple[int, int]:
    """The columns and rows in the difference between two cells."""
    rows, columns = divmod(step + ROW // 2, ROW)
    return columns - ROW // 2, rows


def place(shape: Shape, column: int, row: int) -> Point:
    return (column, row) if shape == "square" else (column + row / 2, row * HEX_ROW_HEIGHT)


def centre(shape: Shape, cell: int) -> Point:
    return place(shape, cell % ROW, cell // ROW)


def corners(shape: Shape, cell: int) -> list[Point]:
    x, y = centre(shape, cell)
    if shape == "square":
        return [(x - 0.5, y - 0.5), (x + 0.5, y - 0.5), (x + 0.5, y + 0.5), (x - 0.5, y + 0.5)]
    return [(x + sin(turn * pi / 3) / sqrt(3), y - cos(turn * pi / 3) / sqrt(3)) for turn in range(6)]


def border(one: int, other: int) -> int:
    return min(one, other) * 4 + SIDES["hex"].index(abs(one - other))


def either_side(between: int) -> tuple[int, int]:
    cell, side = divmod(between, 4)
    return cell, cell + SIDES["hex"][side]


def distance(shape: Shape, one: int, other: int) -> int:
    """In cells. On squares, every second diagonal counts double."""
    columns, rows = offset(other - one)
    if shape == "hex":
        return (abs(columns) + abs(rows) + abs(columns + rows)) // 2
    return max(abs(columns), abs(rows)) + min(abs(columns), abs(rows)) // 2


def lies_between(shape: Shape, cell: int, one: int, other: int) -> bool:
    """Whether a line from centre to centre passes through the circle that fills `cell`."""
    if cell in (one, other) or one == other:
        return False
    (x, y), (across, down) = place(shape, *offset(cell - one)), place(shape, *offset(other - one))
    length = hypot(across, down)
    return 0 < (x * across + y * down) / length < length and abs(x * down - y * across) / length < 0.49
