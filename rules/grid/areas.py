"""Sets of cells as bit masks, one for each patch of 8 by 8. A patch is named by its first cell.

They are small to store and to send, and quick to combine. No function here changes the area that it is given.
"""

from collections.abc import Iterable, Iterator

from rules.grid.cells import ROW, offset

Area = dict[int, int]

PATCH = 8
_WHOLE = 2**64 - 1
_FIRST_COLUMN = 0x0101010101010101
_LAST_COLUMN = _FIRST_COLUMN << 7
_WITHIN = 7 * ROW + 7


def locate(cell: int) -> tuple[int, int]:
    """A cell's patch, and its bit there."""
    return cell & ~_WITHIN, 1 << ((cell >> 9 & 56) | (cell & 7))


def has(area: Area, cell: int) -> bool:
    patch, bit = locate(cell)
    return bool(area.get(patch, 0) & bit)


def area_of(cells: Iterable[int]) -> Area:
    area: Area = {}
    for cell in cells:
        patch, bit = locate(cell)
        area[patch] = area.get(patch, 0) | bit
    return area


def cells_of(area: Area) -> Iterator[int]:
    for patch in sorted(area):
        yield from (patch + bit // PATCH * ROW + bit % PATCH for bit in range(64) if area[patch] >> bit & 1)


def size(area: Area) -> int:
    return sum(mask.bit_count() for mask in area.values())


def union(*areas: Area) -> Area:
    whole = dict(areas[0]) if areas else {}
    for area in areas[1:]:
        for patch, mask in area.items():
            whole[patch] = whole.get(patch, 0) | mask
    return whole


def overlap(one: Area, other: Area) -> Area:
    return {patch: both for patch, mask in one.items() if (both := mask & other.get(patch, 0))}


def without(area: Area, other: Area) -> Area:
    return {patch: left for patch, mask in area.items() if (left := mask & ~other.get(patch, 0))}


def beyond(area: Area, patch: int, step: int) -> int:
    """The mask of a patch's cells from which one `step` leads into `area`."""
    columns, rows = offset(step)

    def sideways(start: int) -> int:
        mask, next_door = area.get(start, 0), area.get(start + columns * PATCH, 0)
        if columns > 0:
            return (mask >> 1 & ~_LAST_COLUMN) | (next_door << 7 & _LAST_COLUMN)
        return (mask << 1 & ~_FIRST_COLUMN) | (next_door >> 7 & _FIRST_COLUMN) if columns else mask

    mask, next_door = sideways(patch) & _WHOLE, sideways(patch + rows * PATCH * ROW) & _WHOLE
    if rows > 0:
        return (mask >> 8 | next_door << 56) & _WHOLE
    return (mask << 8 | next_door >> 56) & _WHOLE if rows else mask
