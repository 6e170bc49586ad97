"""Gives each entry a line that begins with its own number, where the author or a converter did not."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from vtt.readers.adventures.labels import Label
from vtt.readers.adventures.lines import Line

_RUN_ON = re.compile(r"(?<=[.!?:”\"]) +(?=(?:\*\*)?\(?(\d{1,3})(?:[.):]|\*\*)[* ]+[A-Z])")
# With no end of a sentence before it, the number needs a stop of its own.
_UNSTOPPED = re.compile(
    r"(?i:(?<!room)(?<!area)(?<!level)(?<!see)(?<! to))(?: +|(?<=[a-z]\.)|(?<=[a-z]{3}))(?=(\d{1,3})[.)] +[A-Z\d])"
)
_CELLS = re.compile(r"(?:^|\|) *(\d{1,3}) *(?=\|)")
_OPENING = re.compile(r"(\*\*|)(\(?)\d{1,4}([.:)]\*\*|\*\*|[.:)] )")
_SHORTEST_ROOM = 40  # characters: a list within a sentence has shorter items


def with_entries_apart(rows: list[str]) -> str:
    return "".join(f"{_broken(row)}\n" for row in _out_of_cells(_counted(rows)))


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
    if "|" in row:
        return row
    best: list[re.Match[str]] = []
    for pattern, least in ((_RUN_ON, 3), (_UNSTOPPED, 4)):
        chain = _counting_up(pattern, row)
        spread = chain and len(row) - chain[0].start() > _SHORTEST_ROOM * (len(chain) - 1)
        if len(chain) >= max(least, len(best) + 1) and spread and len(row) > _SHORTEST_ROOM * len(chain):
            best = chain
    edges = [0, *(edge for found in best for edge in found.span()), len(row)]
    return "\n".join(row[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def _counting_up(pattern: re.Pattern[str], row: str) -> list[re.Match[str]]:
    """The longest chain of matches in which each number is the next."""
    chains: dict[int, list[re.Match[str]]] = {}
    longest: list[re.Match[str]] = []
    for found in pattern.finditer(row):
        chain = chains.pop(int(found[1]) - 1, [])
        chain.append(found)
        if len(chain) > len(chains.get(int(found[1]), ())):
            chains[int(found[1])] = chain
        longest = max(longest, chain, key=len)
    return longest


def _out_of_cells(rows: list[str]) -> Iterator[str]:
    """A generator's page may set its rooms three abreast, in a table that counts across."""
    for is_table, run in groupby(rows, lambda row: "|" in row):
        table = list(run)
        numbers = [int(each) for row in table for each in _CELLS.findall(row)] if is_table else []
        abreast = len(numbers) > max(8, len(table) * 1.5) and numbers == list(range(1, len(numbers) + 1))
        if not abreast or sum(map(len, table)) < _SHORTEST_ROOM * len(numbers):
            yield from table
            continue
        for row in table:
            before, *cells = _CELLS.split(row)
            yield from [before] * bool(before.strip("|-: "))
            yield from (f"{key}. {text.strip('| ')}" for key, text in zip(cells[::2], cells[1::2], strict=True))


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
