"""Ways over the ground."""

from collections.abc import Container, Iterator
from heapq import heappop, heappush
from itertools import pairwise

from rules.grid.areas import Area, has
from rules.grid.cells import STEPS, distance
from rules.grid.ground import Ground

LONGEST_WALK = 60  # cells


class _Known:
    def __init__(self, area: Area) -> None:
        self.area = area

    def __contains__(self, cell: object) -> bool:
        return isinstance(cell, int) and has(self.area, cell)


def route(ground: Ground, start: int, goal: int, known: Area, shut: Container[int]) -> list[int] | None:
    """The shortest way over known cells, both ends included. One can feel one's way a last step into the dark."""
    within, came_from, costs, waiting = _Known(known), {start: start}, {start: 0}, [(0, start)]
    while waiting:
        cell = heappop(waiting)[1]
        if cell == goal:
            path = [goal]
            while path[-1] != start:
                path.append(came_from[path[-1]])
            return path[::-1]
        for step, cost in ground.steps(cell, shut, within).items():
            onto, total = cell + step, costs[cell] + cost
            may = onto in within or (onto == goal and step in STEPS[ground.shape])
            least = total + 2 * distance(ground.shape, onto, goal)
            if may and least <= 2 * LONGEST_WALK + 1 and total < costs.get(onto, total + 1):
                came_from[onto], costs[onto] = cell, total
                heappush(waiting, (least, onto))
    return None


def length(ground: Ground, path: list[int]) -> int:
    """In half cells."""
    return sum(2 if after - before in STEPS[ground.shape] else 3 for before, after in pairwise(path))


def around(ground: Ground, start: int, shut: Container[int], most: int) -> Iterator[int]:
    """The cells within `most` steps, nearest first."""
    ring, met = [start], {start}
    for _ in range(most + 1):
        yield from ring
        ring = list(dict.fromkeys(c + step for c in ring for step in ground.steps(c, shut) if c + step not in met))
        met.update(ring)
