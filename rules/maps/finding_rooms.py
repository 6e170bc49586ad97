"""Tells the rooms of a map from its passages, where nobody has marked them."""

from itertools import product
from weakref import WeakKeyDictionary

from rules.grid.areas import cells_of, size
from rules.grid.cells import ROW
from rules.grid.ground import Ground
from rules.state.charts import Chart

MOST_FLOOR = 40_000
NARROWEST_FEET = 15
# The list of maps asks this of each whenever it is drawn. A map that is edited gets a new ground.
_FOUND: WeakKeyDictionary[Ground, list[list[int]]] = WeakKeyDictionary()


def find_rooms(chart: Chart) -> list[list[int]]:
    """Stretches of floor that are wider than a passage both ways, with no wall or door across them."""
    if chart.ground not in _FOUND:
        _FOUND[chart.ground] = _wide_stretches(chart)
    return _FOUND[chart.ground]


def _wide_stretches(chart: Chart) -> list[list[int]]:
    if chart.shape != "square" or size(chart.floor) > MOST_FLOOR:
        return []
    floor, side = set(cells_of(chart.floor)), min(max(2, -(-NARROWEST_FEET // chart.feet)), 5)
    east, south = ({cell for cell in floor if chart.ground.is_open(cell, step, chart.doors)} for step in (1, ROW))
    square = list(product(range(side), repeat=2))
    corners = {
        cell
        for cell in east
        if all(cell + y * ROW + x in east and cell + x * ROW + y in south for x, y in square if x < side - 1)
    }
    rooms, taken = [], set[int]()
    for first in sorted(corners):
        if first not in corners:
            continue
        corners.remove(first)
        reached = [first]
        for corner in reached:
            beside = corners & {corner - 1, corner + 1, corner - ROW, corner + ROW}
            corners -= beside
            reached += beside
        cells = {corner + y * ROW + x for corner in reached for x, y in square} - taken
        taken |= cells
        rooms.append(sorted(cells))
    # A picture with no walls traced is all floor, and is no room.
    return [each for each in rooms if each and len(each) < len(floor)]
