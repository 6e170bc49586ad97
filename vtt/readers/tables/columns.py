"""Tables set in columns, rewritten with one row to a line."""

import re
from collections.abc import Iterator

from vtt.readers.grid import Grid, grids, refuse_date
from vtt.readers.tables.ranges import DIE, is_range, row_of
from vtt.readers.text import unmarked

_LOW_AND_HIGH = re.compile(r"(?:from|min\w*|low|start) (?:to|max\w*|high|end)", re.I)
_ROLL = re.compile(r"rolls?|range|die(?: roll)?|dice|#", re.I)


def lines_of(text: str) -> list[str]:
    plain = [unmarked(line.strip()) for line in text.split("\n")]
    best = max(grids(text), key=_ranged, default=[])
    # Plain rows may hold commas and figures of their own.
    if _ranged(best) and 2 * _ranged(best) >= sum(bool(row_of(line)) for line in plain):
        return list(_from_cells(best))
    return [line for line in plain if not re.fullmatch(r"[\s,;|=_-]*", line)]


def _ranged(grid: Grid) -> int:
    column = _roll_column(grid)
    return sum(len(row) > max(1, column) and is_range(row[column]) for row in grid)


def _roll_column(grid: Grid) -> int:
    header = next((row for row in grid if len(row) > 1), [""])
    if is_range(header[0]):
        return 0
    return next((at for at, cell in enumerate(header) if _ROLL.fullmatch(cell) or DIE.fullmatch(cell)), 0)


def _from_cells(grid: Grid) -> Iterator[str]:
    header: list[str] = []
    column, weighed = _roll_column(grid), 0
    for cells in grid:
        if len(cells) > column:
            cells = [cells[column], *cells[:column], *cells[column + 1 :]]
        refuse_date(cells[0])
        if not is_range(cells[0]):
            if cells[0] and len(cells) > 1:
                header = cells
            yield "\t".join(filter(None, cells))
            continue
        if _LOW_AND_HIGH.fullmatch(" ".join(header[:2])) and len(cells) > 2:
            cells = [f"{cells[0]}-{cells[1] or cells[0]}", "", *cells[2:]]
        elif header and header[0].lower() == "weight" and cells[0].isdecimal():
            cells, weighed = [f"{weighed + 1}-{weighed + int(cells[0])}", *cells[1:]], weighed + int(cells[0])
        starts = [0, *(at for at, title in enumerate(header[: len(cells)]) if at and title == header[0])]
        for start, end in zip(starts, [*starts[1:], len(cells)], strict=True):
            if cells[start]:
                # The full stop marks a row for certain, whatever its text.
                yield f"{cells[start]}.\t" + ", ".join(cell for cell in cells[start + 1 : end] if cell.strip("-"))
