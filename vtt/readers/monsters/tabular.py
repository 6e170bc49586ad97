"""Stat blocks that are set as tables, rewritten as labelled lines."""

from collections.abc import Iterator

from vtt.readers.grid import Grid
from vtt.readers.monsters.labels import field_of

_MOST_ABREAST = 12


def labelled_lines(rows: Grid, heading: str) -> Iterator[str]:
    """`heading` is the line above the table."""
    header = [field_of(cell) or field_of(cell.upper()) for cell in rows[0]] if len(rows) > 1 else []
    if {"ac", "aac", "hd"} & set(header) and 2 * sum(map(bool, header)) > max(len(header), 2):
        return _one_to_a_row(rows, header)
    if header[:1] == ["attacks"] and "damage" in header[1:] and not any(field_of(row[0]) for row in rows[1:]):
        hurt = header.index("damage")
        return iter([f"Attacks: {', '.join(f'{row[0]} ({row[hurt]})' for row in rows[1:] if len(row) > hurt)}"])
    return _one_to_a_column(_joined(rows), heading)


def _one_to_a_row(rows: Grid, header: list[str]) -> Iterator[str]:
    for row in rows[1:]:
        cells = list(zip(rows[0], header, row, strict=False))
        if not header[0]:
            yield f"\n{cells.pop(0)[2]}"
        # Columns that are not known come last, where they are notes.
        yield from (f"{title.upper().rstrip(':')}: {cell}" for title, field, cell in cells if field and cell)
        yield from (f"{title}: {cell}" for title, field, cell in cells if not field and cell)


def _joined(rows: Grid) -> Grid:
    """A row without a label carries on the one above."""
    joined: Grid = []
    for row in rows:
        if joined and not row[0] and field_of(joined[-1][0]) and len(row) == len(joined[-1]):
            joined[-1] = [", ".join(filter(None, pair)) for pair in zip(joined[-1], row, strict=True)]
        else:
            joined.append(row)
    return joined


def _one_to_a_column(rows: Grid, heading: str) -> Iterator[str]:
    """A table with its labels down the side, as one block after another."""
    labelled = [row for row in rows if field_of(row[0])]
    # A stray cell in one row makes no column.
    width = sorted(map(len, labelled))[-2] if len(labelled) > 1 else 0
    if (
        len(labelled) < 3
        or not 2 <= width <= _MOST_ABREAST
        or any(field_of(cell) for row in labelled for cell in row[1:])
    ):
        for row in rows:
            yield " ".join(f"{cell.rstrip(':')}:" if field_of(cell) else cell for cell in row if cell)
        return
    names = [] if field_of(rows[0][0]) else rows.pop(0)
    names = [""] * (width - len(names)) + names
    family = heading.strip("# ")
    if width > 2 and family.isalpha() and family.lower() not in " ".join(names).lower():
        names = [name and f"{family}, {name}" for name in names]
    for column in range(1, width):
        if name := names[column] if names[column] or column == 1 else heading:
            yield f"\n{name}"
        for row in rows:
            # A cell that spans the table holds for every column.
            cells = row[column : column + 1 if column < width - 1 else None] or row[1:][-1:]
            yield f"{row[0].rstrip(':')}: {' '.join(cells)}"
