"""A table's rows as the GM types and edits them, one to a line."""

import re

from rules.dice.printed import dice_for_range
from rules.refusal import Refusal
from rules.state.library import RandomTable, Row

_NUMBER = r"-?\d{1,6}"
_LINE = re.compile(
    rf"(?:(?P<any>any)|(?P<low>{_NUMBER})(?:(?P<chance>%)|(?P<up>\+| or more)|(?P<down> or less)"
    rf"| ?[-–—] ?(?P<high>{_NUMBER}))?)[.:)]?(?:\s+(?P<text>.*))?"
)


def span_of(low: int | None, high: int | None) -> str:
    if low is None:
        return "any" if high is None else f"{high} or less"
    return f"{low}+" if high is None else str(low) if low == high else f"{low}–{high}"


def label_of(row: Row) -> str:
    return f"{row.chance}%" if row.chance else span_of(row.low, row.high)


def written(table: RandomTable) -> str:
    return "\n".join(f"{label_of(row)} {row.text}" for row in table.rows)


def read_rows(die: str, text: str) -> tuple[str, list[Row]]:
    """The die, worked out from the rows if none is given, and the rows."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    found = [_LINE.fullmatch(line) for line in lines]
    if not any(found):
        return die or f"1d{len(lines)}", [Row(place, place, line) for place, line in enumerate(lines, 1)]
    if not all(found):
        raise Refusal(f"“{lines[found.index(None)][:40]}” has no number before it. Number every row, or none.")
    rows = [_row(each) for each in found if each]
    if not any(each["chance"] for each in found if each):
        return die or _die_for(rows), rows
    if die:
        raise Refusal("Rows with their own percentages take no die. Leave the die empty.")
    return "", rows


def _row(found: re.Match[str]) -> Row:
    text = found["text"] or ""
    if found["any"] or found["chance"]:
        return Row(None, None, text, int(found["low"] or 0))
    low, high = (100 if each == "00" else int(each) for each in (found["low"], found["high"] or found["low"]))
    return Row(None if found["down"] else low, None if found["up"] else high, text)


def _die_for(rows: list[Row]) -> str:
    ends = [end for row in rows for end in (row.low, row.high) if end is not None]
    if not ends or min(ends) < 1 or any(None in (row.low, row.high) for row in rows):
        raise Refusal("Name the die for these rows, such as 2d6.")
    return "d66" if (min(ends), max(ends)) == (11, 66) else dice_for_range(min(ends), max(ends))
