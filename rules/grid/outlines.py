"""The cells that a circle, square, cone or line covers, as far as walls let it.

static/js/map/outlines.js repeats it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, hypot
from typing import NamedTuple

from rules.grid.cells import HEX_ROW_HEIGHT, ROW, STEPS, Shape, offset, place

# Whether a step from a cell is free of walls.
IsOpen = Callable[[int, int], bool]

LONGEST = 60  # cells
# A centre that lies just on an edge is inside on one side only, so that 20 ft is four cells and not five.
_HAIR = 1e-6


class Outline(NamedTuple):
    """In feet. `size` is a circle's radius, and the length of anything else. With no range, it starts at its user."""

    shape: str = ""
    size: int = 0
    width: int = 0
    range: int = 0

    @property
    def has_direction(self) -> bool:
        return self.shape in ("cone", "line", "wall")


def _legs(grid: Shape, away: int) -> tuple[int, int, int, int]:
    """The two steps that lead that way, and how many of each it takes."""
    columns, rows = offset(away)
    for one, other in pairwise((*STEPS[grid], STEPS[grid][0])):
        (x, y), (other_x, other_y) = offset(one), offset(other)
        ones, others = columns * other_y - rows * other_x, rows * x - columns * y
        if ones >= 0 and others >= 0:
            break
    return one, other, ones, others


def flight(grid: Shape, is_open: IsOpen, start: int, goal: int) -> int:
    """The last cell that a straight line reaches. It passes a corner if either way round that is open."""
    one, other, ones, others = _legs(grid, goal - start)
    cell, taken, others_taken = start, 0, 0
    while cell != goal:
        lead = (2 * taken + 1) * others - (2 * others_taken + 1) * ones
        if lead < 0 and is_open(cell, one):
            taken += 1
        elif lead > 0 and is_open(cell, other):
            others_taken += 1
        elif not lead and any(is_open(cell, a) and is_open(cell + a, b) for a, b in ((one, other), (other, one))):
            taken, others_taken = taken + 1, others_taken + 1
        else:
            break
        cell = start + taken * one + others_taken * other
    return cell


@dataclass(frozen=True, slots=True)
class Blast:
    """An outline laid on a map, by a user at `start` who aims at the cell `aim`."""

    outline: Outline
    grid: Shape
    feet: int  # in a cell
    is_open: IsOpen
    start: int
    aim: int
    origin: int

    @classmethod
    def aimed(cls, outline: Outline, grid: Shape, feet: int, is_open: IsOpen, start: int, aim: int) -> "Blast":
        """One with a range goes off where it is aimed, or at the first wall on the way."""
        origin = flight(grid, is_open, start, aim) if outline.range else start
        return cls(outline, grid, feet, is_open, start, aim, origin)

    def _in_cells(self, feet: int) -> float:
        return min(LONGEST, feet / self.feet)

    def _encloses(self, cell: int) -> bool:
        shape, size = self.outline.shape, self._in_cells(self.outline.size)
        x, y = place(self.grid, *offset(cell - self.origin))
        if shape == "circle":
            return hypot(x, y) <= size + 0.25 + _HAIR
        size = max(1, size)
        if shape == "square":
            return all(-size / 2 <= each + _HAIR < size / 2 for each in (x, y))
        to_x, to_y = place(self.grid, *offset(self.aim - self.start))
        length = hypot(to_x, to_y)
        # One that starts away from its user takes in its first cell.
        along = (x * to_x + y * to_y) / length + (self.origin != self.start)
        across = (x * to_y - y * to_x) / length
        half = max(1, self._in_cells(self.outline.width) or (size if shape == "cone" else 1)) / 2
        if shape == "cone":
            half = 0.5 + (half - 0.5) * along / size
        return _HAIR < along <= size + _HAIR and -half <= across + _HAIR < half

    def covers(self, cell: int) -> bool:
        return self._encloses(cell) and flight(self.grid, self.is_open, self.origin, cell) == cell

    def cells(self) -> Iterator[int]:
        reach = hypot(self._in_cells(self.outline.size), self._in_cells(self.outline.width))
        most = ceil(reach / HEX_ROW_HEIGHT) + 1
        around = range(-most, most + 1)
        return filter(self.covers, (self.origin + row * ROW + column for row in around for column in around))
