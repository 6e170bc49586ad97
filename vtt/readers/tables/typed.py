"""Random tables as people type them, or copy them from a page."""

import re
from dataclasses import dataclass, field

from msgspec.structs import replace

from rules.dice import parse
from rules.prep.rows import label_of
from rules.prep.tables import MOST_ROWS, faults
from rules.refusal import Refusal
from rules.state.library import Row
from vtt.readers.findings import LONGEST_NAME, MOST_FINDINGS, RandomTable
from vtt.readers.numbers import dice
from vtt.readers.tables.columns import lines_of
from vtt.readers.tables.coverage import table_of
from vtt.readers.tables.ranges import DIE, row_of
from vtt.readers.text import quoted

_LONGEST_HEADING = 100
_COLUMN_TITLE = re.compile(
    r"(?i)(?:\b(?:rolls?|results?|die|dice|range|entry|text|weight|notes?|remarks|from|to|min|max|low|high)\b|[\W\d])*"
)
# Where another row may begin inside a line: after a wide space, or after any space.
_INNER_ROWS = [re.compile(rf"{space}(?=\d{{1,3}}(?:-\d{{1,3}})?[.):]?\s+[^\d\s])") for space in (r"(?:  |\t)", r"\s")]
_RUN_ON = re.compile(r"(?<=[,;:]) (?=\d{1,3}(?:-\d{1,3})?[.):]? )| (?=\d{1,3}(?:-\d{1,3})?[.):] )")


@dataclass
class _Draft:
    headings: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)


def read_tables(text: str) -> list[RandomTable]:
    """The tables whose rows are numbered."""
    lines = lines_of(text)
    if len(lines) == 1:
        lines = [part.strip(",; ") for part in _RUN_ON.split(lines[0])]
    drafts = _drafts(lines)
    if len(drafts) > MOST_FINDINGS:
        raise Refusal(f"One paste may hold {MOST_FINDINGS} tables. Paste it in parts.")
    tables = [_table(draft) for draft in drafts]
    if len(drafts) == 1 and _is_list(drafts[0]) and faults(tables[0].die, tables[0].rows):
        return []
    return tables if any(len(table.rows) > 1 for table in tables) else []


def read_list(text: str) -> RandomTable | None:
    """Entries without numbers, which are equally likely."""
    lines = lines_of(text)
    titled = lines and re.search(r"(?i)^#|:$|^d\d+\b|^1d\d+$|\(1?d\d+\)$|^(?:results?|entry|text)$", lines[0])
    headings = [lines.pop(0)] if titled or (lines and _lowest(lines[0], len(lines) - 1) is not None) else []
    while headings and lines and lines[0].startswith("#"):
        headings.append(lines.pop(0))
    name, die, notes = _heading(headings)
    if len(lines) < 2:
        return None
    if (lowest := _lowest(die, len(lines))) not in (None, 1):
        rows = [Row(at, at, " ".join(line.split())) for at, line in enumerate(lines, lowest or 0)]
        table = table_of(name, die, rows, notes)
        table.warnings.append(f"The lines have no numbers, so they are taken as the totals of {die}, in order.")
        return table
    table = table_of(
        name, f"1d{len(lines)}", [Row(at, at, " ".join(line.split())) for at, line in enumerate(lines, 1)], notes
    )
    if die and not table.die.endswith(die.lower()):
        table.warnings.append(f"The heading names {die}, but there are {len(lines)} lines.")
    table.warnings.append("The lines have no numbers, so each is taken as one equally likely row.")
    return table


def _lowest(heading: str, count: int) -> int | None:
    """The least total of the die that a heading names, if that has `count` totals. "1d4 wolves" is no heading."""
    found = DIE.search(heading)
    if not found or re.match(r" [a-z]", heading[found.end() :]) or not (die := dice(found[0])):
        return None
    low, high = parse(die).term.bounds()
    return int(low) if high - low + 1 == count else None


def write_rows(rows: list[Row]) -> str:
    return "\n".join(f"{label_of(row)}: {row.text}" for row in rows)


def _is_list(draft: _Draft) -> bool:
    """Whether its numbers only count things, as in "2 daggers", among entries that have none."""
    numbered = [line for line in draft.lines if row_of(line)]
    others = [line for line in (*draft.headings[1:], *draft.lines) if line[0].isupper()]
    return bool(others) and all(re.match(r"\d+ [a-z]", line) for line in numbered)


def _drafts(lines: list[str]) -> list[_Draft]:
    """A new table begins where the numbers start again under a heading."""
    drafts, first = [_Draft()], None
    for line in lines:
        draft, row = drafts[-1], row_of(line)
        if row and draft.lines and _restarts(row, first, draft.lines[-1]):
            headings = [draft.lines.pop()]
            if _is_title(draft.lines[-1], above=headings[0]):
                headings.insert(0, draft.lines.pop())
            drafts.append(draft := _Draft(headings))
        if row and not draft.lines:
            first = row
        (draft.lines if row or draft.lines else draft.headings).append(line)
    return [draft for draft in drafts if draft.lines]


def _restarts(row: Row, first: Row | None, above: str) -> bool:
    if row_of(above) or len(above) > _LONGEST_HEADING or row.chance or not first:
        return False
    if row.low is None or row.low <= (first.low or 1):
        return not row.text[:1].islower() or bool(DIE.search(above))
    return row.low in (2, 3, 11) and bool(
        re.search(rf"\b{'d66' if row.low == 11 else f'{row.low}d'}\d*\b(?! [a-z])", above)
    )


def _is_title(line: str, above: str) -> bool:
    is_header = "\t" in above or bool(DIE.match(above))
    return line.startswith("#") or (is_header and line[0].isupper() and len(line) < 40 and line[-1] not in ".!?")


def _heading(lines: list[str]) -> tuple[str, str, str]:
    """The name, the die, and whatever else stands above the rows."""
    die = next((found[0] for line in reversed(lines) if (found := DIE.search(line))), "")
    name, notes = "", []
    for line in lines:
        if len(DIE.findall(line)) > 1 and "\t" not in line and re.search(r"\. |, ", line):
            notes.append(line)  # instructions
            continue
        words = [part for part in DIE.split(re.sub(r"(?i)\broll (?=\d?d[\d%])", "", line)) if re.search(r"\w", part)]
        title = (words or [""])[0].strip("#:()[]-,. \t")
        title = ", ".join(cell for cell in title.split("\t") if not _COLUMN_TITLE.fullmatch(cell))
        if not title:
            continue
        if not name and len(title) <= LONGEST_NAME:
            name = title
            if re.search(r"\d", "".join(words[1:])) and "\t" not in line:
                notes.append(line)
        elif "\t" not in line and not DIE.match(line):
            notes.append(line.lstrip("# "))
    return name, die, "\n".join(notes)


def _table(draft: _Draft) -> RandomTable:
    name, die, notes = _heading(draft.headings)
    rows, doubts = _rows(draft.lines)
    if len(rows) > 1 and all(line.startswith("1. ") for line in draft.lines):
        rows = [Row(at, at, row.text) for at, row in enumerate(rows, 1)]  # Markdown does the counting
    elif len(rows) > 1 and (rows[-2].high, rows[-1].low, rows[-1].high) == (9, 0, 0):
        rows[-1] = Row(10, 10, rows[-1].text)  # as a d10 shows it
    if (
        len(rows) > 1
        and re.match(r"\d+- ", draft.lines[0])
        and not any(re.match(r"\d+- ", each) for each in draft.lines[1:])
    ):
        rows[0] = replace(rows[0], low=None)  # 2- is 2 or less, unless every row has the dash
    # A heading may name the die for whether to roll, as well as the table's own.
    named = [each for line in draft.headings[-3:] for found in DIE.findall(line)[:4] if (each := dice(found))]
    if len(set(named)) > 1 and len(rows) <= MOST_ROWS and not any(row.chance for row in rows):
        die = next((each for each in (dice(die), *named) if each and not faults(each, rows)), die)
    table = table_of(name, die, rows, notes)
    # Columns side by side, or rows run together, are believed only if they cover the die exactly.
    for inner in _INNER_ROWS if table.warnings else ():
        parts = [part.strip() for line in draft.lines for part in inner.split(line)]
        apart = [row for part in parts if (row := row_of(part))]
        is_whole = len(rows) < len(apart) == len(parts) <= 200 and all(row.text[:1].isupper() for row in apart)
        if is_whole and not any(row.chance for row in apart):
            other = table_of(name, die, apart, notes)
            if not faults(other.die, other.rows):
                return other
    table.warnings += doubts[:12]
    return table


def _rows(lines: list[str]) -> tuple[list[Row], list[str]]:
    parsed = [row_of(line) for line in lines]
    starts = [row for row in parsed if row]
    following = iter([*starts[1:], None])
    rows: list[Row] = []
    texts: list[list[str]] = []
    doubts = []
    for line, row in zip(lines, parsed, strict=True):
        after = next(following) if row else None
        if row and not (rows and _is_wrapped(line, row, rows[-1], after, has_text=any(texts[-1][:2]))):
            rows.append(row)
            texts.append([row.text])
            continue
        if row and any(texts[-1][:2]):
            doubts.append(f"{quoted(line)} is taken as the rest of row {label_of(rows[-1])}.")
        texts[-1].append(" ".join(line.split()))
    return [replace(row, text=" ".join(text).strip()) for row, text in zip(rows, texts, strict=True)], doubts


def _is_wrapped(line: str, row: Row, last: Row, after: Row | None, has_text: bool) -> bool:
    """Whether a line that opens with a number only carries on the row before: "200 gp for a map"."""
    if not has_text:
        return bool(row.text) and "\t" not in line
    if not re.match(r"[\d-]+%? [a-z]", line) or last.high is None or last.chance:
        return False
    expected = last.high + 1
    if after and after.low == expected:
        return True
    return bool(row.chance) or (row.low != expected and not last.text[:1].islower())
