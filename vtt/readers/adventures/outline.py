"""Where each place begins, which level it is on, and where the key ends."""

from collections import Counter
from itertools import pairwise, takewhile
from typing import NamedTuple

from vtt.readers.adventures import signs
from vtt.readers.adventures.entries import Key
from vtt.readers.adventures.labels import Label, label_of
from vtt.readers.adventures.lines import Line, calmed
from vtt.readers.adventures.runs import step
from vtt.readers.findings import LONGEST_NAME

_NO_HEADING = 7  # the depth of a title that is only bold or in capitals


class Opening(NamedTuple):
    at: int  # its line
    level: str


class Outline(NamedTuple):
    openings: list[Opening]
    end: int  # the line after the last place


def title_of(line: Line) -> str:
    """A lair's title may run into its text."""
    label = None if line.is_title else label_of(line)
    return calmed(line.words[: label.length if label and label.name else None].strip(" :."))


def outline_of(key: Key, lines: list[Line]) -> Outline:
    entries, lairs = key.entries, {each.at for each in key.sections}
    terse = sum(_paragraphs(lines[a.at : b.at]) == 1 for a, b in pairwise(entries)) * 3 >= (len(entries) - 1) * 2
    breaks = [_breaks(before, after, lines, lairs, terse) for before, after in pairwise(entries)]
    sections = [at for each in breaks for at in each if not _is_unkeyed_room(at, entries[0], lines)]
    openings: list[Opening] = []
    level = ""
    for entry, titles in zip(entries, [_first_titles(entries[0], sections, lines, lairs), *breaks], strict=True):
        waiting: int | None = None  # a title with no text of its own goes with what follows
        for at, end in pairwise([*titles, entry.at]):
            title = title_of(lines[at])
            if not _is_unkeyed_room(at, entry, lines) and (at in lairs or _names_a_level(title)):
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


def _paragraphs(lines: list[Line]) -> int:
    return sum(bool(line.words) and not above.words for above, line in pairwise(lines)) + 1


def _depth(line: Line) -> int:
    return line.depth or _NO_HEADING


def _names_a_level(title: str) -> bool:
    if signs.LEVEL.search(title) and not signs.BACK_MATTER.search(title):
        return True
    return not (signs.BARE_KEY_TITLE.fullmatch(title) or _is_aside(title))


def _is_aside(title: str) -> bool:
    listed = signs.LIST_TITLE.search(title) and not signs.PLACE.search(title)
    return bool(listed or signs.BACK_MATTER.search(title) or signs.DIE.search(title))


def _is_unkeyed_room(at: int, entry: Label, lines: list[Line]) -> bool:
    """An entrance is often set like the rooms, and has no number."""
    line = lines[at]
    if not line.is_title:
        return _is_run_in_entrance(line, entry)
    if signs.LEVEL.search(line.words) or not line.depth or line.depth != entry.style.depth:
        return False
    return bool(signs.ENTRANCE.search(line.words) or signs.PLACE.search(line.words)) and not _is_room_part(at, lines)


def _is_run_in_entrance(line: Line, entry: Label) -> bool:
    name = line.bold or line.words.partition(":")[0]
    alike = bool(line.bold) if entry.style.setting == "bold" else entry.style.setting == "capitals" and name.isupper()
    return alike and len(name) < 30 and bool(signs.ENTRANCE.search(name)) and not line.bullet


def _is_room_part(at: int, lines: list[Line]) -> bool:
    """Its treasure, say, or a monster's name over its figures."""
    below = " ".join(line.words for line in takewhile(lambda line: not line.depth, lines[at + 1 : at + 6])).strip()
    title = lines[at].words
    is_part = signs.ROOM_PART.match(title) and len(title.split()) < 3 and not signs.KEY_TITLE.search(title)
    return bool(is_part) or signs.is_stat_block(below) or signs.has_figures(title)


def _breaks(before: Label, after: Label, lines: list[Line], lairs: set[int], terse: bool) -> list[int]:
    """The titles between two entries that are no part of the first."""
    titles = [at for at in range(before.at + 1, after.at) if lines[at].is_title or at in lairs]
    breaks = [at for at in titles if at in lairs or _ends(before, at, lines, terse)]
    if not breaks and not step(before, after):
        # The count begins again, so any title will do, and so will a short line that stands alone.
        alone = [at for at in range(before.at + 1, after.at) if _stands_alone(at, lines)]
        depth = before.style.depth or _NO_HEADING
        breaks = [at for at in titles if not _is_room_part(at, lines) and _depth(lines[at]) <= depth][-1:]
        breaks = breaks or ([] if before.style.depth else alone[-1:])
    if not breaks:
        return [at for at in titles if _is_unkeyed_room(at, before, lines)]
    later = range(breaks[0] + 1, after.at)
    return sorted({*breaks, *(at for at in later if _is_unkeyed_room(at, after, lines))})


def _stands_alone(at: int, lines: list[Line]) -> bool:
    line, above = lines[at], lines[at - 1].words
    short = 2 < len(line.words) < 40 and line.words[0].isupper() and line.words[-1].isalnum()
    return short and not line.bullet and above[-1:] in ("", ".") and not signs.has_figures(line.words)


def _ends(entry: Label, at: int, lines: list[Line], terse: bool) -> bool:
    line = lines[at]
    if entry.style.depth:
        if _depth(line) != entry.style.depth:
            return _depth(line) < entry.style.depth and not _is_room_part(at, lines)
        return bool(signs.LEVEL.search(line.words) or signs.BACK_MATTER.search(line.words))
    if signs.LEVEL.search(line.words):
        return True
    if _is_room_part(at, lines) or (at == entry.at + 1 and entry.length >= len(lines[entry.at].words)):
        return False
    if line.depth:
        above = next((each.depth for each in reversed(lines[max(0, entry.at - 400) : entry.at]) if each.depth), 0)
        return terse or line.depth <= max(above, 2) or bool(signs.BACK_MATTER.search(line.words))
    return terse or bool(signs.BACK_MATTER.search(line.words))


def _first_titles(entry: Label, sections: list[int], lines: list[Line], lairs: set[int]) -> list[int]:
    """The first level's title, and any unnumbered entrance. What stands above them is the introduction."""
    depths = {_depth(lines[at]) for at in sections if _names_a_level(title_of(lines[at]))}
    first = next((at for at, line in enumerate(lines) if line.words), 0)
    titles: list[int] = []
    depth = _NO_HEADING + 1
    for at in reversed(range(entry.at)):
        line = lines[at]
        near = at != first and entry.at - at < 40 and depth > _NO_HEADING
        if near and signs.ENTRANCE.search(line.words[:40]) and _is_unkeyed_room(at, entry, lines):
            titles.append(at)
            continue
        if not (
            line.is_title or at in lairs or (sections and not lines[sections[0]].is_title and _stands_alone(at, lines))
        ):
            continue
        title = title_of(line)
        is_level = at in lairs or (signs.LEVEL.search(title) and not _is_aside(title))
        if is_level or (
            _depth(line) in depths
            and _names_a_level(title)
            and (at != first or not any(each.words for each in lines[at + 1 : entry.at]))
        ):
            titles.append(at)
            break
        if line.depth and line.depth < min(depths, default=entry.style.depth or _NO_HEADING) - (not depths):
            break
        depth = min(depth, _depth(line))
    return titles[::-1]


def _end(last: Label, lines: list[Line], lairs: set[int], terse: bool) -> int:
    for at in range(last.at + 1, len(lines)):
        if at in lairs or (lines[at].is_title and _ends(last, at, lines, terse)):
            return at
        closing = lines[at].words.startswith(("http", "©")) or signs.BACK_MATTER.match(lines[at].words)
        if closing and terse and not last.style.depth and not lines[at - 1].words:
            return at
    return len(lines)


def unkeyed_outline(lines: list[Line]) -> Outline:
    """With no key, the places are the headings of whichever depth names the most of them."""
    heads = [
        (at, line.depth or _NO_HEADING)
        for at, line in enumerate(lines)
        if line.is_title or (line.bold and not line.indent and not line.quoted)
    ]
    named = Counter(depth for at, depth in heads if signs.PLACE.search(lines[at].bold or lines[at].words))
    counts = Counter(depth for _, depth in heads)
    depth = max(
        counts, key=lambda each: (counts[each] > 1, named[each] * (1 if each == _NO_HEADING else 3), -each), default=0
    )
    openings: list[Opening] = []
    level, waiting = "", None
    for (at, own), (end, _) in pairwise([*heads, (len(lines), 0)]):
        if own > depth or (own == depth and _is_room_part(at, lines) and openings):
            continue
        if own < depth and (openings or own > 1):
            level = title_of(lines[at])[:LONGEST_NAME] if _names_a_level(lines[at].words) else level
        if own == depth or (openings and any(line.words for line in lines[at + 1 : end])):
            openings.append(Opening(at if waiting is None else waiting, level))
            waiting = None
        elif openings and waiting is None:
            waiting = at
    return Outline(openings, len(lines))
