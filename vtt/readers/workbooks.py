"""The sheets of an Excel or OpenDocument workbook, each as CSV. The libraries are imported only in a worker."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from decimal import Decimal
from itertools import islice

from rules.refusal import Refusal
from vtt.readers.documents import zips
from vtt.readers.documents.opening import refusing_damage
from vtt.readers.grid import MOST_COLUMNS

MOST_SHEETS, MOST_ROWS = 50, 2_000
_Sheet = tuple[str, Iterable[Sequence[object]]]


def sheets_of(data: bytes) -> dict[str, str] | None:
    """By name, without the empty ones. None if it is no workbook."""
    is_excel = b"xl/workbook.xml" in data
    if not data.startswith(b"PK") or not (is_excel or b"opendocument.spreadsheet" in data[:200]):
        return None
    with refusing_damage():
        if "xl/workbook.xml" not in zips.opened(data).namelist() and is_excel:
            return None  # a zip with a workbook in it
        sheets = list(islice((_excel if is_excel else _open_document)(data), MOST_SHEETS + 1))
        if len(sheets) > MOST_SHEETS:
            raise Refusal(f"A workbook may have {MOST_SHEETS} sheets.")
        return {name: text for name, rows in sheets if (text := _as_csv(name, rows))}


def _excel(data: bytes) -> Iterator[_Sheet]:
    from openpyxl import load_workbook

    for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        yield sheet.title, sheet.iter_rows(max_row=MOST_ROWS + 1, max_col=MOST_COLUMNS + 1, values_only=True)


def _open_document(data: bytes) -> Iterator[_Sheet]:
    from odfdo import Document

    for table in Document(io.BytesIO(data)).body.tables:
        yield table.name or "", table.iter_values((0, 0, MOST_COLUMNS, MOST_ROWS))


def _as_csv(name: str, rows: Iterable[Sequence[object]]) -> str:
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    for at, row in enumerate(rows):
        cells = list(map(_written, row))
        while cells and not cells[-1]:
            cells.pop()
        if cells and (at >= MOST_ROWS or len(cells) > MOST_COLUMNS):
            raise Refusal(f"The sheet {name} is too large: it may have {MOST_ROWS:,} rows and {MOST_COLUMNS} columns.")
        if cells:
            writer.writerow(cells)
    return text.getvalue()


def _written(value: object) -> str:
    if isinstance(value, date | datetime):
        return f"{value:%Y-%m-%d}"  # which the readers refuse, where a figure should be
    if isinstance(value, float | Decimal):
        return f"{float(value):.12g}"
    return "" if value is None else str(value).strip()
