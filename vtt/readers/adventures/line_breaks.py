"""Gives each entry a line that begins with its own number, where the author or a converter did not."""

import re
from itertools import pairwise

from vtt.readers.adventures.labels import Label
from vtt.readers.adventures.lines import Line

_RUN_ON = re.compile(r"(?<=[.!?:”\"]) +(?=(?:\*\*)?\(?(\d{1,3})(?:[.):]|\*\*)[* ]+[A-Z])")
_OPENING = re.compile(r"(\*\*|)(\(?)\d{1,4}([.:)]\*\*|\*\*|[.:)] )")
_SHORTEST_ROOM = 50  # characters: a list within a sentence has shorter items


def with_entries_apart(rows: list[str]) -> str:
    return "".join(f"{_broken(row)}\n" for row in _counted(rows))


def _counted(rows: list[str]) -> list[str]:
    """Markdown lets every item of a list be numbered 1."""
    if sum(row.startswith("1. ") for row in rows) < 3 or any(re.match(r"\W*2[.)]", row) for row in rows):
        return rows
    counted, number = [], 0
    for row in rows:
        number = 0 if row.startswith("#") else number + row.startswith("1. ")
        counted.append(f"{number}{row[1:]}" if row.startswith("1. ") else row)
    return counted


def _broken(row: str) -> str:
    """A one-page dungeon may run its rooms together in a paragraph."""
    numbers = [int(each) for each in _RUN_ON.findall(row)]
    counts_up = len(numbers) > 2 and all(after == before + 1 for before, after in pairwise(numbers))
    return _RUN_ON.sub("\n", row) if counts_up and len(row) > _SHORTEST_ROOM * len(numbers) and "|" not in row else row


def with_gaps_filled(source: str, entries: list[Label], lines: list[Line]) -> str:
    """A number that the key skips may be in the middle of a line, where the end of a column joined it on."""
    cuts, known = [], {each.first.number for each in entries}
    for before, after in pairwise(entries):
        opening = _OPENING.match(lines[before.at].raw.lstrip("-+ "))
        if not opening or after.first.number - before.last.number < 2:
            continue
        bold, bracket, stop = map(re.escape, opening.groups())
        # Without bold, only the end of a sentence tells it from a mention of that room.
        alike = re.compile(
            rf"(?<={r'[^ ]' if bold and stop != bold else r'[.!?]'}) {bold}{bracket}(\d{{1,4}}){stop} ?[A-Z]"
        )
        last = before.last.number
        for found in alike.finditer(source, lines[before.at].start + opening.end(), lines[after.at].start):
            if last < int(found[1]) < after.first.number and int(found[1]) not in known:
                cuts.append(found.start())
                last = int(found[1])
    return "\n".join(source[start + 1 : end] for start, end in pairwise([-1, *cuts, len(source)]))
