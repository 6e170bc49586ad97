"""A key that is marked by nothing but its count, or by a sign of the author's own, is given the usual full stops."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from vtt.readers.adventures import signs
from vtt.readers.adventures.labels import WORD
from vtt.readers.adventures.lines import Line

_OPENING = re.compile(
    rf"(?P<margin>(?:[-*+•] |#{{1,6}} )?(?:\*\*)?)(?P<word>{WORD} #?)?(?P<open>[{{<«=~-]{{0,3}})"
    r"(?P<key>\d{1,3}|[A-Z](?=\W+[A-Z]))(?P<sign> ?[}>»=~/\\,;·•→-]{1,3}|)(?=(?:\*\*)?[ \t]+[^\s\d|])"
)
_SHORTEST_RUN, _WIDEST_GAP = 3, 3


class _Opening(NamedTuple):
    at: int  # its line
    number: int
    stopped: str


def with_stops(lines: list[Line]) -> dict[int, str]:
    """The lines that begin alike and count upward, by their number, each as it is with a stop after its key."""
    alike: dict[tuple[object, ...], list[_Opening]] = defaultdict(list)
    was_opening = False
    for at, (above, line) in enumerate(pairwise([Line(0, ""), *lines])):
        found = _OPENING.match(line.raw)
        is_wrapped = above.raw.rstrip()[-1:].isalpha() and len(above.raw) > 40 and not (was_opening or above.is_title)
        was_opening = bool(found)
        if not found or is_wrapped or (not found["word"] and signs.is_stat_block(line.words)):
            continue
        key, word = found["key"], found["word"] or ""
        stopped = f"{found['margin']}{word}{key}.{line.raw[found.end() :]}"
        shape = (found["margin"], word.lower(), found["open"], found["sign"], key.isalpha())
        alike[shape].append(_Opening(at, ord(key) - 64 if key.isalpha() else int(key), stopped))
    return {each.at: each.stopped for same in alike.values() for run in _rising(same) for each in run}


def _rising(openings: list[_Opening]) -> Iterator[list[_Opening]]:
    """The longest run, and another wherever the count begins again."""
    ending: dict[int, list[_Opening]] = {}
    longest: list[_Opening] = []
    for each in openings:
        if each.number == 1 and len(longest) >= _SHORTEST_RUN:
            yield longest
            ending, longest = {}, []
        run = [*max((ending.get(each.number - gap, []) for gap in range(1, _WIDEST_GAP + 1)), key=len), each]
        ending[each.number] = max(ending.get(each.number, []), run, key=len)
        longest = max(longest, run, key=len)
    if len(longest) >= _SHORTEST_RUN:
        yield longest
