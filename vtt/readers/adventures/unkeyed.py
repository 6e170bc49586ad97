"""An adventure with no numbers, whose places have only titles."""

from collections import Counter
from itertools import pairwise

from vtt.readers.adventures import signs
from vtt.readers.adventures.lines import Line
from vtt.readers.adventures.outline import Opening, Outline
from vtt.readers.adventures.titles import NO_HEADING, depth_of, is_aside, is_room_part, names_a_level, title_of
from vtt.readers.findings import LONGEST_NAME


def unkeyed_outline(lines: list[Line]) -> Outline:
    """The places are the titles of whichever depth names the most of them."""
    heads = [(at, depth) for at, line in enumerate(lines) if (depth := _depth(line))]
    named = Counter(depth for at, depth in heads if signs.PLACE.search(title_of(lines[at])))
    counts = Counter(depth for _, depth in heads)
    worth = {depth: named[depth] * (3 if depth < NO_HEADING else 1) for depth in counts}
    depth = max(counts, key=lambda each: (counts[each] > 1, worth[each], -each), default=0)
    openings: list[Opening] = []
    level, waiting = "", None
    for (at, own), (end, _) in pairwise([*heads, (len(lines), 0)]):
        title = title_of(lines[at])
        if own > depth or (own < depth and not lines[at].is_title):
            continue
        if not openings and (signs.FRONT_PART.match(title) or is_aside(title)):
            continue
        if own == depth and openings and is_room_part(at, lines):
            continue
        if own < depth and (openings or (at and own > 1)) and names_a_level(title):
            level = title[:LONGEST_NAME]
        if own == depth or (openings and any(line.words for line in lines[at + 1 : end])):
            openings.append(Opening(at if waiting is None else waiting, level))
            waiting = None
        elif openings and waiting is None:
            waiting = at
    return Outline(openings, len(lines))


def _depth(line: Line) -> int:
    """A title that runs into its text ranks below any other, and lower still after a bullet."""
    if line.is_title:
        return depth_of(line)
    return NO_HEADING + 1 + line.bullet if line.bold and not line.indent and not line.quoted else 0
