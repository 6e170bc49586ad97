"""Where each place begins, which level it is on, and where the key ends."""

from itertools import pairwise
from statistics import median
from typing import NamedTuple

from vtt.readers.adventures import signs
from vtt.readers.adventures.entries import Key
from vtt.readers.adventures.labels import Label
from vtt.readers.adventures.lines import Line
from vtt.readers.adventures.runs import step
from vtt.readers.adventures.titles import (
    NO_HEADING,
    depth_of,
    is_aside,
    is_room_part,
    is_unkeyed_room,
    names_a_level,
    stands_alone,
    title_of,
)
from vtt.readers.findings import LONGEST_NAME


class Opening(NamedTuple):
    at: int  # its line
    level: str


class Outline(NamedTuple):
    openings: list[Opening]
    end: int  # the line after the last place


def outline_of(key: Key, lines: list[Line]) -> Outline:
    entries = key.entries
    lairs = {each.at for each in key.sections} | _run_in_levels(entries, lines)
    # Where a room is a line or two, it has no titles of its own.
    lengths = [sum(bool(line.words) for line in lines[a.at : b.at]) for a, b in pairwise(entries)]
    terse = median(lengths or [1]) <= 2
    breaks = [_breaks(before, after, lines, lairs, terse) for before, after in pairwise(entries)]
    sections = [at for each in breaks for at in each if not is_unkeyed_room(at, entries[0], lines)]
    openings: list[Opening] = []
    level = ""
    for entry, titles in zip(entries, [_first_titles(entries[0], sections, lines, lairs), *breaks], strict=True):
        waiting: int | None = None  # a title with no text of its own goes with what follows
        for at, end in pairwise([*titles, entry.at]):
            title = title_of(lines[at])
            if not is_unkeyed_room(at, entry, lines) and (at in lairs or names_a_level(title)):
                storey = waiting is not None and signs.LEVEL.search(level) and title_of(lines[waiting]) == level
                level = (f"{level}: {title}" if storey else title)[:LONGEST_NAME]
            waiting = at if waiting is None else waiting
            runs_in = not lines[at].is_title and (
                len(title) < len(lines[at].words.strip(" :.")) or len(title) > 40 or ":" in title
            )
            if runs_in or any(line.words or "![" in line.raw for line in lines[at + 1 : end]):
                openings.append(Opening(waiting, level))
                waiting = None
        openings.append(Opening(entry.at if waiting is None else waiting, level))
    return Outline(openings, _end(entries[-1], lines, lairs, terse))


def _run_in_levels(entries: list[Label], lines: list[Line]) -> set[int]:
    """Paragraphs just above an entry that begin with a level's name in bold."""
    above = {at for each in entries for at in (each.at - 1, each.at - 2) if at >= 0} - {each.at for each in entries}
    return {
        at for at in above if signs.LEVEL.search(lines[at].bold) and not lines[at].bullet and not lines[at].is_title
    }


def _breaks(before: Label, after: Label, lines: list[Line], lairs: set[int], terse: bool) -> list[int]:
    """The titles between two entries that are no part of the first."""
    titles = [at for at in range(before.at + 1, after.at) if lines[at].is_title or at in lairs]
    breaks = [at for at in titles if at in lairs or _ends(before, at, lines, terse)]
    if not breaks and not step(before, after):
        # The count begins again, so any title will do, and so will a short line that stands alone.
        alone = [at for at in range(before.at + 1, after.at) if stands_alone(at, lines)]
        depth = before.style.depth or NO_HEADING
        breaks = [at for at in titles if not is_room_part(at, lines) and depth_of(lines[at]) <= depth][-1:]
        breaks = breaks or ([] if before.style.depth else alone[-1:])
    if not breaks:
        return [at for at in titles if is_unkeyed_room(at, before, lines)]
    later = range(breaks[0] + 1, after.at)
    return sorted({*breaks, *(at for at in later if is_unkeyed_room(at, after, lines))})


def _ends(entry: Label, at: int, lines: list[Line], terse: bool) -> bool:
    line = lines[at]
    if entry.style.depth:
        if depth_of(line) != entry.style.depth:
            return depth_of(line) < entry.style.depth and not is_room_part(at, lines)
        return bool(signs.LEVEL.search(line.words) or signs.BACK_MATTER.search(line.words))
    if signs.LEVEL.search(line.words):
        return True
    if is_room_part(at, lines) or (at == entry.at + 1 and entry.length >= len(lines[entry.at].words)):
        return False
    if line.depth:
        above = next((each.depth for each in reversed(lines[max(0, entry.at - 400) : entry.at]) if each.depth), 0)
        return terse or line.depth <= max(above, 2) or bool(signs.BACK_MATTER.search(line.words))
    return terse or bool(signs.BACK_MATTER.search(line.words))


def _first_titles(entry: Label, sections: list[int], lines: list[Line], lairs: set[int]) -> list[int]:
    """The first level's title, and any unnumbered entrance. What stands above them is the introduction."""
    depths = {depth_of(lines[at]) for at in sections if names_a_level(title_of(lines[at]))}
    first = next((at for at, line in enumerate(lines) if line.words), 0)
    titles: list[int] = []
    depth = NO_HEADING + 1
    for at in reversed(range(entry.at)):
        line = lines[at]
        near = at != first and entry.at - at < 40 and depth > NO_HEADING
        if near and signs.ENTRANCE.search(line.words[:40]) and is_unkeyed_room(at, entry, lines):
            titles.append(at)
            continue
        if not (
            line.is_title or at in lairs or (sections and not lines[sections[0]].is_title and stands_alone(at, lines))
        ):
            continue
        title = title_of(line)
        is_level = at in lairs or (signs.LEVEL.search(title) and not is_aside(title))
        if is_level or (
            depth_of(line) in depths
            and names_a_level(title)
            and (at != first or not any(each.words for each in lines[at + 1 : entry.at]))
        ):
            titles.append(at)
            break
        if line.depth and line.depth < min(depths, default=entry.style.depth or NO_HEADING) - (not depths):
            break
        depth = min(depth, depth_of(line))
    return titles[::-1]


def _end(last: Label, lines: list[Line], lairs: set[int], terse: bool) -> int:
    for at in range(last.at + 1, len(lines)):
        if at in lairs or (lines[at].is_title and _ends(last, at, lines, terse)):
            return at
        closing = lines[at].words.startswith(("http", "©")) or signs.BACK_MATTER.match(lines[at].words)
        if closing and terse and not last.style.depth and not lines[at - 1].words:
            return at
    return len(lines)
