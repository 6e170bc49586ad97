"""Random tables that stand among stat blocks."""

import re

from vtt.readers.findings import RandomTable
from vtt.readers.tables.ranges import DIE
from vtt.readers.tables.typed import read_tables

_FIGURES = re.compile(r"\b(?:A?AC|HD|Armou?r Class|Hit Dice)\b\W{0,6}\d", re.I)
_FIELD = re.compile(r"(?i)\W*(?:att|dam|dmg|no\.|n(?:a|umber)\b|enc\b|treasure\W+\w\b|hp\b)")
_ROW = re.compile(r"[|*\s-]{0,6}\d{1,3}(?:[-+.:)|*\s%]|$)")
_RULE = re.compile(r"[\s|:-]*")
_LONGEST_HEADING = 200


def split_tables(text: str) -> tuple[str, list[RandomTable]]:
    """The text without them, and the tables. Each opens with a line that names its die."""
    lines, tables = text.split("\n"), list[RandomTable]()
    kept: list[str] = []
    at = 0
    while at < len(lines):
        end = _end_of_table(lines, at)
        title = _title_above(kept, lines[at]) if end else len(kept)
        found = read_tables("\n".join([*kept[title:], *lines[at:end]])) if end else []
        if found:
            tables += found
            kept[title:], at = [""], end
        else:
            kept += lines[at : max(end, at + 1)]
            at = max(end, at + 1)
    return "\n".join(kept), tables


def _end_of_table(lines: list[str], at: int) -> int:
    """0 if none opens at that line."""
    line = lines[at]
    if len(line) > _LONGEST_HEADING or not DIE.search(line) or _FIGURES.search(line) or _FIELD.match(line):
        return 0
    below = [place for place in range(at + 1, min(at + 6, len(lines))) if not _RULE.fullmatch(lines[place])]
    if below and lines[below[0]].startswith("|") and not _ROW.match(lines[below[0]]):
        below.pop(0)  # a header
    if not below or not _ROW.match(lines[below[0]]):
        return 0
    end = below[0]
    double_spaced = lines[end + 1 : end + 2] == [""]
    while end < len(lines) and not lines[end].startswith("#") and not _FIGURES.search(lines[end]):
        if not lines[end] and not (double_spaced and end + 1 < len(lines) and _ROW.match(lines[end + 1])):
            break
        end += 1
    if end < len(lines) and _FIGURES.search(lines[end]):
        if _ROW.match(lines[end]):
            return 0  # its rows are stat blocks
        while end > below[0] and not _ROW.match(lines[end - 1]):
            end -= 1  # the next monster's name
    return end


def _title_above(kept: list[str], heading: str) -> int:
    """Where the table's title is, if its first line has none."""
    above = next((at for at in range(len(kept) - 1, max(-1, len(kept) - 3), -1) if kept[at]), None)
    if above is None or not (heading.startswith("|") or DIE.match(heading)):
        return len(kept)
    return above if re.fullmatch(r"#+ .{1,60}|[A-Z][^\d.:,]{1,40}:?", kept[above].strip("*")) else len(kept)
