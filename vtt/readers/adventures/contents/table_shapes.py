"""The rows that follow a table's heading, in each shape that books print."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from rules.state.library import Row
from vtt.readers.monsters.labels import field_of
from vtt.readers.tables.ranges import DIE, is_range, row_of

_RANGE = r"\d{1,3}(?: ?- ?\d{1,3})?"
# Where another row may begin inside a line, from the surest sign to the least sure.
_INNER_ROWS = [
    re.compile(rf"{before}(?=\(?{_RANGE}{after})")
    for before, after in (
        (r"(?: ?\| ?|\t|  )", r"[.):]? +\S"),
        (r"[,;.:]? (?:(?:or|and) )?", r"(?:[.):]| [-=]) "),
        (r"[,;.:] ", r" \S"),
        (r" ", r" (?:[A-Z]|\d?d\d)"),
    )
]
_DASHED = re.compile(r"(\d) - (?=\d+ [A-Za-z])")  # "2 - 3 wolves" may be the second row
_COUNT_TITLE = re.compile(r"(?i)#|no\.?|n[ao]|num(?:ber)?|qty|quantity|count|(?:#|no\.?|number) ?(?:app|enc)\w*\.?")
_OWN_TABLE = re.compile(
    r"(?i).*\b(?:level|lvl|floor|day(?:time)?|night(?:time)?|forest|woods|hills|mountains?|swamp|marsh|plains|desert"
    r"|road"
    r"|river|coast|upper|lower)\b.*"
)
_INNER_NUMBER = re.compile(r"[\s|]\(?\d{1,3}\W")
_MOST_WRAPPED, _MOST_RUN_TOGETHER = 8, 52


class Line(NamedTuple):
    text: str  # plain
    start: int
    end: int
    is_heading: bool = False
    is_bullet: bool = False
    is_indented: bool = False


class Rows(NamedTuple):
    rows: list[Row]
    used: int  # lines
    column: str = ""  # its title, where each column is a table


def cells_of(line: Line) -> list[str]:
    parts = line.text.strip("|").split("|") if "|" in line.text else line.text.split("\t")
    return [cell.strip() for cell in parts]


def is_rule(line: Line) -> bool:
    return bool(line.text) and not line.text.strip("|:-= ")


def in_columns(header: list[str], lines: Sequence[Line]) -> list[Rows]:
    """Cells that are parted by bars or tabs. The roll may come again further along, for a second run of rows."""
    used = list(
        takewhile(lambda each: is_rule(each) or (len(cells := cells_of(each)) > 1 and is_range(cells[0])), lines)
    )
    body = [cells_of(each) for each in used if not is_rule(each)]
    if len(body) < 2:
        return []
    titles = [*header, *[""] * len(body[0])][: len(body[0])]
    if len(titles) > 2 and all(_OWN_TABLE.fullmatch(title) for title in titles[1:]):
        return [
            Rows([row for cells in body for row in _row([cells[0], *cells[at : at + 1]], ["", ""])], len(used), title)
            for at, title in enumerate(titles[1:], 1)
        ]
    again = [at for at, title in enumerate(titles) if not at or (title and title == titles[0]) or _goes_on(body, at)]
    runs = list(zip(again, [*again[1:], None], strict=True))
    return [
        Rows(
            [row for start, end in runs for cells in body for row in _row(cells[start:end], titles[start:end])],
            len(used),
        )
    ]


def _goes_on(body: list[list[str]], column: int) -> bool:
    last, top = row_of(body[-1][0]), row_of(body[0][column])
    is_inner = column < len(body[0]) - 1 and is_range(body[0][column])
    return bool(is_inner and last and top and last.high and top.low == last.high + 1)


def _row(cells: list[str], titles: list[str]) -> Iterator[Row]:
    """Columns of figures become a stat line, and a column of numbers goes before the name."""
    if not cells or not (row := row_of(cells[0])):
        return
    titled = [
        (title, cell)
        for title, cell in zip([*titles, *[""] * len(cells)][1:], cells[1:], strict=False)
        if cell.strip("-")
    ]
    counts = [cell for title, cell in titled if _COUNT_TITLE.fullmatch(title)]
    rest = [(title, cell) for title, cell in titled if not _COUNT_TITLE.fullmatch(title)]
    figures = [f"{title} {cell}" for title, cell in rest if field_of(title)]
    words = [cell for title, cell in rest if not field_of(title)] or [""]
    first = " ".join([*counts[:1], words[0]]) + f" ({', '.join(figures)})" * bool(figures)
    yield replace(row, text=", ".join([first, *words[1:]]))


def in_a_list(lines: Sequence[Line], highest: int | None) -> Rows:
    """A row to a line, each number following on from the last. Other lines carry a row on, up to a blank one."""
    rows: list[Row] = []
    used = wrapped = 0
    for at, line in enumerate(lines):
        row, last = row_of(line.text), rows[-1].high if rows else None
        is_full = bool(rows) and (last is None or (highest is not None and last >= highest))
        if line.is_heading or wrapped > _MOST_WRAPPED:
            break
        if not line.text:
            continue
        is_renumbered = at == used and line.text.startswith("1. ") and lines[used - 1].text.startswith("1. ")
        if (
            "-" in line.text
            and rows
            and _DASHED.match(line.text)
            and re.match(r"\d+ - \D", lines[0].text.replace("1d", "d"))
        ):
            row = row_of(_DASHED.sub(r"\1: ", line.text, count=1))
        if row and last and is_renumbered:  # Markdown does the counting
            row = Row(last + 1, last + 1, row.text)
        if row and not is_full and (not rows or (last is not None and row.low == last + 1)):
            rows.append(row)
            used, wrapped = at + 1, 0
        elif rows and (at == used or not rows[-1].text) and _carries_on(line, rows[-1], is_full):
            rows[-1] = replace(rows[-1], text=f"{rows[-1].text} {line.text}".strip())
            used, wrapped = at + 1, wrapped + 1
        else:
            break
    return Rows(rows, used)


def _carries_on(line: Line, row: Row, is_last: bool) -> bool:
    if line.is_indented or not row.text:
        return True
    if re.match(rf"{_RANGE}[.):] ", line.text):
        return False
    return not is_last or line.text[0].islower() or row.text.endswith((",", ":")) or bool(re.match(r"HP \d", line.text))


def run_together(lines: Sequence[Line]) -> Iterator[Rows]:
    """Several rows to a line, or all in one sentence. These are guesses, for the caller to hold against the die."""
    block = list(takewhile(lambda each: each.text and not each.is_heading, lines[:_MOST_RUN_TOGETHER]))
    if not any(_INNER_NUMBER.search(each.text) for each in block):
        return
    numbered = list(takewhile(lambda each: row_of(each.text.lstrip("| ")) or is_rule(each), block))
    for used in dict.fromkeys((len(numbered), len(block))):
        texts = [each.text.strip("| ") for each in block[:used] if not is_rule(each)]
        for inner in _INNER_ROWS:
            for joined in (
                [_DASHED.sub(r"\1: ", each) for each in texts],
                texts,
                [_DASHED.sub(r"\1: ", " ".join(texts))],
                [" ".join(texts)],
            ):
                rows = [row_of(part.strip(" ,;.")) for text in joined for part in inner.split(text)]
                if len(rows) > used and all(row and row.text and row.low is not None for row in rows):
                    yield Rows(sorted(filter(None, rows), key=lambda row: row.low or 0), used)


def in_bullets(lines: Sequence[Line]) -> Rows:
    """Entries without numbers, which are equally likely."""
    used = list(takewhile(lambda each: each.is_bullet or (each.text and each.is_indented), lines))
    texts: list[str] = []
    for line in used:
        if texts and line.is_indented and not used[0].is_indented:
            texts[-1] += f" {line.text}"
        else:
            texts.append(line.text)
    return Rows([Row(at, at, text) for at, text in enumerate(texts, 1)], len(used))


def has_die(cell: str) -> bool:
    return bool(DIE.search(cell.replace("dice:", "")) or re.match(r"(?i)(?:die |dice )?roll|die$|dice$", cell))
