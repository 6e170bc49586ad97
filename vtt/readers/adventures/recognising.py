"""Whether a text is an adventure, when a table or a bestiary may be numbered in just the same way."""

import re
from itertools import pairwise

from vtt.readers.adventures import signs
from vtt.readers.adventures.entries import Key
from vtt.readers.adventures.lines import Line
from vtt.readers.adventures.outline import Outline
from vtt.readers.adventures.runs import lead_in, openings, share_of_place_names, share_of_places, usual_length

_OCCUPANT = re.compile(r"[\w' ]{3,30}[:(] ?(?:AC|HD)\b")


def is_keyed_adventure(key: Key, lines: list[Line]) -> bool:
    entries = key.entries
    first, count = entries[0], len(entries)
    named = share_of_place_names(entries)
    if count == 1:
        return first.stands_out and bool(named or first.style.word) and len(lines) > 1 and _is_prose(first.at, lines)
    if first.style.word not in ("", "no.", "encounter") or first.style.alphabet == "hexes":
        return True
    if any("watabou" in line.raw for line in lines[-4:]):
        return True
    places, length = share_of_places(entries, lines), usual_length(entries, lines)
    titles = [line.words for line in lead_in(entries, lines) if line.is_title or len(line.words) < 40]
    if sum(_ends_in_a_place(each.name) for each in entries) * 3 < count and _is_bestiary(key, lines, places):
        return False
    if named < 0.4 and _is_rules(key, titles, lines):
        return False
    if any(signs.KEY_TITLE.search(title) or signs.LEVEL.search(title) for title in titles):
        return places > 0 or length > 60
    if count > 3 and sum(bool(signs.STOCK.search(each)) for each in openings(entries, lines)) * 2 > count:
        return not any(map(signs.DIE.search, titles))
    if named < 0.3 and not first.style.depth and count * length < lines[-1].start / 5:
        return False  # a few lists in a book of something else
    if first.style.setting == "heading" or first.first.series or named >= 0.4:
        return length > (15 if first.style.depth else 25)
    if first.first.number == 1 and count in signs.DIE_SIZES and entries[-1].key == str(count):
        return places >= 0.5 and length > 70  # it could be rolled on
    return (length > 30 and places >= 0.3 and count > 2) or (first.stands_out and length > 70)


def _is_rules(key: Key, titles: list[str], lines: list[Line]) -> bool:
    """The steps of a procedure, or the chapters of a rule book, speak of doors and rooms too."""
    heads = [each.name or lines[each.at].words[each.length :] for each in key.entries]
    ruled = sum(bool(signs.RULE_TITLE.match(head)) and not _ends_in_a_place(head) for head in heads)
    return ruled * 2 >= len(heads) or any(map(signs.PROCEDURE.search, titles))


def _is_bestiary(key: Key, lines: list[Line], places: float) -> bool:
    """Every entry has figures, and they are its own: a room's are under the name of whoever is in it."""
    spans = [lines[at:end] for at, end in pairwise([*(each.at for each in key.entries), len(lines)])]
    texts = [" ".join(line.words for line in span) for span in spans]
    occupied = sum(any(_OCCUPANT.match(line.words) for line in span[1:]) for span in spans) * 2 > len(spans)
    return (
        all(map(signs.has_figures, texts)) and not occupied and (places < 0.6 or any(map(signs.is_stat_block, texts)))
    )


def _is_prose(at: int, lines: list[Line]) -> bool:
    return not signs.is_stat_block(" ".join(line.words for line in lines[at : at + 6]))


def is_unkeyed_adventure(outline: Outline, lines: list[Line]) -> bool:
    """Its titles must name places, since nothing else sets it apart from any other notes."""
    starts = [each.at for each in outline.openings]
    named = [
        at
        for at, end in pairwise([*starts, outline.end])
        if signs.PLACE.search(title := lines[at].bold or lines[at].words)
        and not signs.DIE.search(title)
        and not signs.is_stat_block(" ".join(line.words for line in lines[at + 1 : end]).strip())
        and _ends_in_a_place(title)
    ]
    return len(named) >= 3 and len(named) * 5 >= len(starts) * 2


def _ends_in_a_place(title: str) -> bool:
    """A Cave Bear is none, and the Hall of Bears is one."""
    return bool(signs.PLACE.search((title.partition(" of ")[0].split() or [""])[-1]))
