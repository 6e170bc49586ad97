"""Tables set in columns, rewritten with one row to a line."""

import re
from collections.abc import Iterator
from itertools import pairwise

from vtt.readers.grid import Grid, grids, piped, refuse_date
from vtt.readers.markup import body_of
from vtt.readers.tables.layouts import with_columns_paired, with_plain_ranges, with_sublists_run_in
from vtt.readers.tables.ranges import DIE, is_range, row_of
from vtt.readers.text import unmarked

_LOW_AND_HIGH = re.compile(r"(?:from|min\w*|low|start) (?:to|max\w*|high|end)", re.I)
_ROLL = re.compile(r"rolls?|range|die(?: roll)?|dice|#", re.I)


def lines_of(text: str) -> list[str]:
    # In a row, a name in single brackets is another table or a monster.
    text = with_plain_ranges(body_of(text, link=r"[\1]"))
    plain = [unmarked(line.strip()) for line in with_sublists_run_in(text.split("\n"))]
    cut = list(grids(text))
    for grid in cut:
        if len(grid) > 1 and len(grid[0]) > 1 and len(grid[1]) > 1:
            refuse_date(grid[1][min(_roll_column(grid), len(grid[1]) - 1)])
        if side_by_side := _a_table_to_a_column(grid):
            return side_by_side
    best = max(cut, key=_ranged, default=[])
    # Plain rows may hold commas and figures of their own.
    if _ranged(best) and 2 * _ranged(best) >= sum(bool(row_of(line)) for line in plain):
        return list(_from_cells(best))
    return with_columns_paired([line for line in _without_pipes(plain) if not re.fullmatch(r"[\s,;|=_-]*", line)])


def _without_pipes(lines: list[str]) -> Iterator[str]:
    """A Markdown table with no numbers is a list, and its header is a title."""
    for line, below in zip(lines, [*lines[1:], ""], strict=False):
        cells = ", ".join(filter(None, piped(line))) if line.startswith("|") else line
        yield f"# {cells}" if line.startswith("|") and re.fullmatch(r"\|[ :|]*-[ :|-]*", below) else cells


def _a_table_to_a_column(grid: Grid) -> list[str]:
    """Results down the side, and a column of rolls for each terrain or level."""
    start = next((at for at, row in enumerate(grid) if len(row) > 1), len(grid))
    header, *rows = grid[start:] or [[""]]
    if len(rows) < 2 or any(len(row) < 2 or is_range(row[0]) for row in rows):
        return []
    columns = {
        at: [(row[at], row[0]) for row in rows if len(row) > at and row[at].strip("-")] for at in range(1, len(header))
    }
    rolled = [at for at, cells in columns.items() if _run_on([cell for cell, _ in cells])]
    if not rolled or len(rolled) < len(columns) or is_range(header[0]):
        return []
    title, die = " ".join(cell for row in grid[:start] for cell in row), DIE.search(header[0])
    lines = []
    for at in rolled:
        name = header[at] if len(rolled) > 1 or title or not _is_roll(header[at]) else f"{header[0]} ({header[at]})"
        lines.append(f"# {name} {die[0] if die else ''} {title.strip('# ')}".strip())
        lines += [f"{cell}.\t{text}" for cell, text in columns[at]]
    return lines


def _run_on(cells: list[str]) -> bool:
    """Whether they are ranges that each begin where the last one ended."""
    rows = [row for cell in cells if is_range(cell) and (row := row_of(cell))]
    return len(cells) == len(rows) > 1 and all(
        one.high is not None and one.high + 1 == other.low for one, other in pairwise(rows)
    )


def _is_roll(title: str) -> bool:
    return bool(_ROLL.fullmatch(DIE.sub("", title).strip("() ") or "roll")) and bool(title)


def _ranged(grid: Grid) -> int:
    column = _roll_column(grid)
    return sum(len(row) > max(1, column) and is_range(row[column]) for row in grid)


def _roll_column(grid: Grid) -> int:
    header = next((row for row in grid if len(row) > 1), [""])
    if is_range(header[0]):
        return 0
    return next((at for at, cell in enumerate(header) if _is_roll(cell)), 0)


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
