"""Splitting and joining an adventure's places, by saying on which lines of the source they begin."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate, pairwise

from msgspec.structs import replace

from vtt.readers.adventures.found import Adventure, FoundPlace
from vtt.readers.adventures.reading import read_adventure, read_place


def _line_starts(source: str) -> list[int]:
    return [0, *(min(each, len(source)) for each in accumulate(len(line) + 1 for line in source.split("\n")))]


def cuts_of(adventure: Adventure) -> list[int]:
    """The line on which each place begins, from 0, and last the one on which the key ends."""
    starts, places = _line_starts(adventure.source), adventure.places
    offsets = [*(each.start for each in places), places[-1].end if places else len(adventure.source)]
    return [bisect_left(starts, each) for each in offsets]


def recut(source: str, name: str, cuts: Iterable[int]) -> Adventure:
    """What the cuts leave whole stays as it was first read."""
    first, starts = read_adventure(source, name), _line_starts(source)
    offsets = sorted({starts[min(each, len(starts) - 1)] for each in cuts}) or [len(source)]
    places = [_place(first, start, end) for start, end in pairwise(offsets)]
    was = (first.places[0].start, first.places[-1].end) if first.places else (len(source), len(source))
    before = first.before if offsets[0] == was[0] else source[: offsets[0]]
    after = first.after if offsets[-1] == was[1] else source[offsets[-1] :]
    return replace(first, places=places, before=before, after=after, name=name)


def _place(first: Adventure, start: int, end: int) -> FoundPlace:
    if not first.places:
        return read_place(first.source, start, end)
    near = first.places[max(0, bisect_right(first.places, start, key=lambda each: each.start) - 1)]
    if (near.start, near.end) == (start, end):
        return near
    place = read_place(first.source, start, end, near.level)
    # A heading is best read among its fellows.
    return replace(place, key=near.key, name=near.name) if near.start == start else place
