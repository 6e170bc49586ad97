"""Finding the runs of labelled fields in a text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from vtt.readers.monsters.labels import LABEL, field_found

_LONGEST_VALUE = 500
_LONGEST_ASIDE = 200
_LABEL = re.compile(LABEL, re.I | re.M)
_STOP = re.compile(
    rf"{LABEL}|(?P<open>[(\[])|(?P<close>[)\]])|(?P<full>\n\n|(?<!\bft)(?<!\bvs)\.(?=\s|\Z))|(?P<wrap>\n)", re.I | re.M
)
_AFTER_LABEL = re.compile(r"[\s:=.]{0,6}")
# A bracket that nothing opened may be a slip in the middle of a block.
_BETWEEN = re.compile(r"(?:[)\]](?=[,;]?\s(?:[A-Z]{2}|(?:Att|Dam|Mv|Sv|Ml|hp) |#A)))?[\s.,;]{0,12}")
_OTHER_LINE = re.compile(r"^(?![^\n]*\b(?:AC|HD)\b)([A-Z][A-Za-z /]{1,24}): ([^\n]{1,300})$", re.M)
_MOST_OTHER_LINES = 4
_ANOTHER_BLOCK = re.compile(r"[^()]{0,60}\bHD\b")
_RUNS_ON = re.compile(r"(?:(?<=[,/+×-])|(?<= or))\n(?![A-Z#\n]|\d{1,3} [A-Z])|\n(?:[(\[]|[a-z]{2}(?![^\n]{0,40}[:(]))")


class Block(NamedTuple):
    start: int
    end: int
    fields: dict[str, str]
    labels: set[str]  # as they were written, which tells the game


def blocks(text: str) -> Iterator[Block]:
    at = 0
    while label := _LABEL.search(text, at):
        block = _block(text, label)
        if _has_body(block.fields) and len(block.fields) > 1:
            yield block
        at = block.end


def stray_fields(text: str) -> dict[str, str]:
    """The labels with a figure that stand in a text which is no block, and how each is written."""
    found = (each for each in _LABEL.finditer(text) if re.match(r":? ?[A-Z]?\d", text[each.end() : each.end() + 4]))
    return {field_found(each): text[each.start() : each.end() + 12].partition("\n")[0] for each in found}


def _has_body(fields: dict[str, str]) -> bool:
    return any(fields.get(field) for field in ("ac", "aac", "hd"))


def _block(text: str, first: re.Match[str]) -> Block:
    fields: dict[str, str] = {}
    labels = set()
    label: re.Match[str] | None = first
    end = first.end()
    while label and (field := field_found(label)) not in fields:
        labels.add(label["label"].lower())
        start = _past(_AFTER_LABEL, text, label.end())
        if "\n" in text[label.end() : start] and _LABEL.match(text, start):
            fields[field], end = "", label.end()
        else:
            fields[field] = "?"
            end = _value_end(text, start, fields)
            fields[field] = " ".join(text[start:end].split()).strip(",; ")
        at = _past(_BETWEEN, text, end)
        if text[label.start() - 1 : label.start()] in ("", "\n"):
            at = _past_other_lines(text, at, fields)
        label = _LABEL.match(text, at)
    return Block(first.start(), end, fields, labels)


def _past_other_lines(text: str, start: int, fields: dict[str, str]) -> int:
    """In a block with a line to each label, one that is not known joins the fields if the block goes on after it."""
    others, at = dict[str, str](), start
    while not (label := _LABEL.match(text, at)):
        if len(others) >= _MOST_OTHER_LINES or not (line := _OTHER_LINE.match(text, at)) or line[1].lower() in others:
            return start
        others[line[1].lower()], at = line[2], _past(_BETWEEN, text, line.end())
    if field_found(label) in fields or others.keys() & {"name", "notes", "count", *fields}:
        return start
    fields |= others
    return at


def _is_closed(text: str, start: int) -> bool:
    depth = 0
    for bracket in re.finditer(r"[()\[\]]", text[start : start + _LONGEST_ASIDE].partition("\n\n")[0]):
        depth += 1 if bracket[0] in "([" else -1
        if not depth:
            return True
    return False


def _past(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def _value_end(text: str, start: int, fields: dict[str, str]) -> int:
    """A value runs to the next label, over wrapped lines. The last one of a block ends with its line or sentence."""
    depth, line_end, limit = 0, 0, min(len(text), start + _LONGEST_VALUE)
    for stop in _STOP.finditer(text, start, limit):
        at = stop.start()
        if stop["label"] and at > start:
            field, before = field_found(stop), text[start:at].rstrip(" ")
            if depth and not before.endswith("\n") and not (field == "ac" and _ANOTHER_BLOCK.match(text, at)):
                continue
            if field in fields or (field == "ac" and (depth or before.endswith((":", "-")))):
                # What stands before the next block is its name.
                marks = "\n;, " if re.search(r"\n[^\W\d][\w ]{0,30}$", before) else ";,\n "
                cut = next((cut for mark in marks if (cut := before.rfind(mark)) > 0), len(before))
                return line_end or start + cut
            return at if _has_body(fields) else line_end or at
        if stop["open"]:
            depth += _is_closed(text, at)
        elif stop["close"]:
            depth -= 1
            if depth < 0:
                return at
        elif stop["full"] and (not depth or stop[0] != "."):
            return line_end or at
        elif stop["wrap"] and not line_end and not depth and not _RUNS_ON.match(text, at):
            line_end = at
            if _OTHER_LINE.match(text, at + 1) and not _LABEL.match(text, at + 1):
                return at
    return line_end or limit
