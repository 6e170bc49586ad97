"""Floor and walls, and which way one can go from each cell."""

from collections.abc import Container, Sequence
from functools import lru_cache

from rules.grid import rays
from rules.grid.areas import Area, area_of, beyond, locate
from rules.grid.cells import ROW, SIDES, STEPS, Shape, border

_DIAGONALS = [(across, down) for across in (1, -1) for down in (ROW, -ROW)]


class Ground:
    """It works things out as they are asked for, and keeps them: a map is far larger than the part in play."""

    def __init__(self, shape: Shape, floor: Area, walls: Sequence[Area]) -> None:
        self.shape, self.floor, self._walls = shape, floor, walls
        self._blocked: dict[int, tuple[int, ...]] = {}
        self._exits: dict[int, dict[int, int]] = {}
        self.view_from = lru_cache(maxsize=64)(self._view_from)
        self.glow_from = lru_cache(maxsize=512)(self._view_from)  # apart, so that lamps do not crowd out eyes
        self.within = lru_cache(maxsize=16)(self._within)

    def blocked(self, patch: int) -> tuple[int, ...]:
        """For each of `STEPS`, the floor from which it meets a wall or rock."""
        if patch not in self._blocked:
            sides = list(zip(SIDES[self.shape], self._walls, strict=False))
            walled = [walls.get(patch, 0) for _, walls in sides] + [
                beyond(walls, patch, -step) for step, walls in sides
            ]
            self._blocked[patch] = tuple(
                self.floor.get(patch, 0) & (wall | ~beyond(self.floor, patch, step))
                for step, wall in zip(STEPS[self.shape], walled, strict=True)
            )
        return self._blocked[patch]

    def exits(self, cell: int) -> dict[int, int]:
        """The border that each possible step crosses. Doors are not counted here."""
        found = self._exits.get(cell)
        if found is None:
            patch, bit = locate(cell)
            ways = zip(STEPS[self.shape], self.blocked(patch), strict=True) if self.floor.get(patch, 0) & bit else ()
            found = self._exits[cell] = {step: border(cell, cell + step) for step, mask in ways if not mask & bit}
        return found

    def is_open(self, cell: int, step: int, shut: Container[int]) -> bool:
        crossed = self.exits(cell).get(step)
        return crossed is not None and crossed not in shut

    def steps(self, cell: int, shut: Container[int], within: Container[int] | None = None) -> dict[int, int]:
        """What each step costs, in half cells. A diagonal needs both ways round its corner, clear and `within`."""
        costs = {step: 2 for step, crossed in self.exits(cell).items() if crossed not in shut}
        for across, down in _DIAGONALS if self.shape == "square" else ():
            if (
                across in costs
                and down in costs
                and (within is None or (cell + across in within and cell + down in within))
                and self.is_open(cell + across, down, shut)
                and self.is_open(cell + down, across, shut)
            ):
                costs[across + down] = 3
        return costs

    def _within(self, cells: frozenset[int], most: int, shut: frozenset[int]) -> frozenset[int]:
        """The cells that are at most that many steps from any of `cells`."""
        met = ring = cells
        for _ in range(most):
            ring = frozenset(cell + step for cell in ring for step in self.steps(cell, shut)) - met
            met |= ring
        return met

    def _view_from(self, cell: int, radius: float, shut: frozenset[int]) -> Area:
        return area_of(rays.reached(self.shape, cell, radius, self.exits, shut))
