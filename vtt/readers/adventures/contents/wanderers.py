"""Tables of wandering monsters: their chance, the monsters in their rows, and the places that they serve."""

import re
from collections.abc import Sequence
from typing import Protocol

from msgspec.structs import replace

from rules.prep.tables import MOST_TURNS_APART
from vtt.readers.adventures.contents.creatures import spelling
from vtt.readers.adventures.contents.found import FoundTable
from vtt.readers.adventures.contents.mentions import mentions
from vtt.readers.adventures.contents.prose import Paragraph
from vtt.readers.adventures.contents.stat_lines import split_stat_lines
from vtt.readers.adventures.contents.words import NUMBERS

_WANDERING = re.compile(r"\bwander(?:ing|ers)\b|\bencounters?\b|\brandom (?:monsters?|creatures?)|\bpatrols\b", re.I)
_CHANCE = re.compile(
    r"\b(?:1 ?(?:-|or|to) ?)?(\d)[ -]?(?:chances? )?(?:on|in|:|/)[ -]?(?:an? )?(?:1?d)?(6|8|10|12)\b|\b(\d\d?) ?%"
    r"|\bon a (?:roll of )?(?:1 ?(?:-|or) ?)?(\d)\b",
    re.I,
)
_EVERY = re.compile(r"\b(?:every|each|per) (?:(\w+) )??(?:dungeon |exploration )?(turn|hour|minute)s?\b", re.I)
_GAPS = {**NUMBERS, "other": 2, "second": 2, "third": 3, "fourth": 4, "sixth": 6, "half": 0.5}
_MINUTES = {"minute": 1, "turn": 10, "hour": 60}
_ROOMS = re.compile(r"\b(?:rooms|areas|hexes) #?(\d{1,4}) ?(?:-|to|through) ?#?(\d{1,4})", re.I)
_LEVELS = re.compile(
    r"\b(?:levels?|lvl|floors?) (\d\d?)(?: ?(?:-|to|and|&) ?(\d\d?))?|\b(\d\d?)(?:st|nd|rd|th) (?:level|floor)"
)
_ORDINALS = {"first": "1st", "second": "2nd", "third": "3rd", "fourth": "4th", "fifth": "5th"}
_COMMON = frozenset(map(spelling, ("wandering", "monster", "random", "encounter", "table", "the", "of", "in", "level")))


class Placed(Protocol):
    key: str | None
    level: str
    start: int
    end: int


def is_wandering(heading: str) -> bool:
    return bool(_WANDERING.search(heading)) and not re.search(r"(?i)\brumou?r|\breaction", heading)


def chance_in(heading: str) -> int | None:
    """In 6, to the nearest."""
    if not (found := _CHANCE.search(heading)):
        return None
    odds = int(found[3]) / 100 if found[3] else int(found[1] or found[4]) / int(found[2] or 6)
    return min(6, max(1, round(6 * odds)))


def turns_in(heading: str) -> int | None:
    """From one check to the next."""
    if not (found := _EVERY.search(heading)):
        return None
    word = (found[1] or "").lower()
    number = int(figure[0]) if (figure := re.match(r"\d{1,3}", word)) else _GAPS.get(word, 1)
    return min(MOST_TURNS_APART, max(1, round(number * _MINUTES[found[2].lower()] / _MINUTES["turn"])))


def with_monsters(found: FoundTable) -> FoundTable:
    """A row's dice are rolled with it, so its stat line moves to `monsters`. Counts are put in figures."""
    rows = []
    for row in found.table.rows:
        lines, prose = split_stat_lines([Paragraph(row.text)])
        text = row.text
        if lines and all(each.name for each in lines):
            found.monsters += [each.sheet() for each in lines if each.name not in {had.name for had in found.monsters}]
            text = re.sub(r"(?:\. ?){2,}", ". ", " ".join(each.text for each in prose)).strip(" .")
        own = {spelling(each.name): each for each in lines}
        if found.wandering and any(each.count for each in mentions(text, own)):
            text = re.sub(
                r"^[A-Za-z]+(?= (?!of\b|dozen))", lambda word: str(NUMBERS.get(word[0].lower(), word[0])), text
            )
        rows.append(replace(row, text=text))
    found.table.rows = rows
    return found


def wanderers_of(places: Sequence[Placed], tables: Sequence[FoundTable]) -> list[int | None]:
    """For each place, the index of its table: the one that names its number or its level, or else the nearest."""
    wandering = {at: each for at, each in enumerate(tables) if each.wandering}
    named = {at: _named_by(each, places) for at, each in wandering.items()}
    general = {at: each for at, each in wandering.items() if not named[at]}
    # An author puts each table before its rooms, or each after them.
    key_starts = next((each.start for each in places if each.key), 0)
    come_first = any(each.start < key_starts for each in general.values())
    found: list[int | None] = []
    for number, place in enumerate(places):
        before = [at for at, each in general.items() if each.start < (place.start if place.key else place.end)]
        after = [at for at, each in general.items() if each.start >= place.start]
        # Of several that stand together, as for day and night, the first is the usual one.
        while len(before) > 1 and not any(
            general[before[-2]].start < each.start < general[before[-1]].start for each in places
        ):
            before.pop()
        nearest = before[-1:] + after[:1] if come_first else after[:1] + before[-1:]
        found.append(next(iter([at for at, served in named.items() if number in served] + nearest), None))
    return found


def _named_by(found: FoundTable, places: Sequence[Placed]) -> set[int]:
    said = f"{found.table.name} {found.table.notes}"
    if span := _ROOMS.search(said):
        numbers = (re.match(r"\d+", each.key or "") for each in places)
        return {at for at, key in enumerate(numbers) if key and int(span[1]) <= int(key[0]) <= int(span[2])}
    if re.search(r"(?i)\bthis (?:room|hex|cave|chamber)\b", said):
        return {at for at, each in enumerate(places) if each.start <= found.start < each.end}
    levels, words = _levels(found.table.name) or _levels(found.table.notes), _words(found.table.name)
    titles = {each.level for each in places}
    served = {each for each in titles if levels & _levels(each) or (words and not levels and words <= _words(each))}
    return {at for at, each in enumerate(places) if each.level in served}


def _levels(text: str) -> set[int]:
    text = re.sub(r"[a-z]+", lambda word: str(_ORDINALS.get(word[0]) or NUMBERS.get(word[0], word[0])), text.lower())
    found = _LEVELS.search(text)
    return set(range(int(found[1] or found[3]), int(found[2] or found[1] or found[3]) + 1)) if found else set()


def _words(name: str) -> set[str]:
    return {spelling(word) for word in name.split()} - _COMMON - {""}
