"""Rows of cells, from CSV, a spreadsheet's clipboard or a Markdown table."""

import csv
import io
import re
from collections.abc import Iterator

from rules.refusal import Refusal
from vtt.readers.text import quoted, unmarked

MOST_COLUMNS = 100
_RULE = re.compile(r"[\s|:-]*")
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_DATE = re.compile(
    rf"\d\d?[-./ ]{{1,2}}{_MONTH}(?:[- ]\d{{2,4}})?|{_MONTH}[- ]\d\d?|\d\d?[/.]\d\d?[/.]\d{{2,4}}|\d{{4}}-\d\d-\d\d",
    re.I,
)
Grid = list[list[str]]


def piped(line: str) -> list[str]:
    """The cells of a line of a Markdown table; none for the rule under its header."""
    if _RULE.fullmatch(line):
        return []
    cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|"), maxsplit=MOST_COLUMNS)
    cells = [re.sub(r"(?<![,;:./]) ?<br ?/?> ?(?=\S)", "; ", cell) for cell in cells]
    return [unmarked(cell.strip()).replace("\\|", "|") for cell in cells]


def grids(text: str) -> Iterator[Grid]:
    """The text cut at each separator that it holds, without empty rows. The caller knows which makes sense."""
    text = re.sub(r'\A"?sep=."?\n', "", text)
    if "|" in text:
        yield _trimmed([piped(line) for line in text.split("\n")])
    for separator in "\t;,":
        if separator in text:
            try:
                rows = list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))
            except csv.Error:
                continue
            yield _trimmed([[" ".join(cell.split()) for cell in row] for row in rows])


def _trimmed(rows: Grid) -> Grid:
    rows = [row[: max(at for at, cell in enumerate(row) if cell) + 1] for row in rows if any(row)]
    margin = min((next(at for at, cell in enumerate(row) if cell) for row in rows if len(row) > 1), default=0)
    return [row[margin:] or row for row in rows]


def refuse_date(cell: str) -> None:
    if _DATE.fullmatch(cell):
        raise Refusal(
            f"{quoted(cell)} is a date: a spreadsheet has changed a figure such as 1-2. "
            "Format that column as text and type the figure again."
        )
