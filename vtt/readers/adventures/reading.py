"""From an adventure's text to its places."""

import re
from collections import Counter
from itertools import pairwise

from markdown_it import MarkdownIt

from rules.refusal import Refusal
from vtt.readers.adventures import signs
from vtt.readers.adventures.boxed_text import split_boxed
from vtt.readers.adventures.contents import find_tables, read_contents
from vtt.readers.adventures.entries import Key, find_key
from vtt.readers.adventures.found import Adventure, FoundPlace
from vtt.readers.adventures.line_breaks import with_entries_apart, with_gaps_filled
from vtt.readers.adventures.lines import Line, calmed, lines_of
from vtt.readers.adventures.outline import Outline, outline_of
from vtt.readers.adventures.place_text import place_text
from vtt.readers.adventures.recognising import is_keyed_adventure, is_unkeyed_adventure
from vtt.readers.adventures.runs import step
from vtt.readers.adventures.titles import title_of
from vtt.readers.adventures.unkeyed import unkeyed_outline
from vtt.readers.adventures.unpunctuated import with_stops
from vtt.readers.findings import LONGEST_NAME

LONGEST_ADVENTURE = 1_000_000  # characters
MOST_LINES = 40_000
MOST_PLACES = 1000
_MARKDOWN = MarkdownIt("commonmark", {"maxNesting": 3})
_MARKDOWN.normalizeLink = str  # type: ignore[method-assign, assignment]


def read_adventure(text: str, title: str = "") -> Adventure:
    """A text with neither a key nor headings has no places."""
    source, lines, key = _keyed(text)
    return _adventure(source, title, lines, key, outline_of(key, lines) if key.entries else unkeyed_outline(lines))


def recognise_adventure(text: str, title: str = "") -> Adventure | None:
    """None for a text that is more like something else."""
    source, lines, key = _keyed(text)
    if key.entries and is_keyed_adventure(key, lines):
        return _adventure(source, title, lines, key, outline_of(key, lines))
    outline = unkeyed_outline(lines)
    return _adventure(source, title, lines, Key([], []), outline) if is_unkeyed_adventure(outline, lines) else None


def read_place(source: str, start: int, end: int, level: str = "") -> FoundPlace:
    """Any stretch of the source as one place, which is how places are split and joined."""
    return _place(source, lines_of(source[start:end]), start, end, level)


def _keyed(text: str) -> tuple[str, list[Line], Key]:
    if len(text) > LONGEST_ADVENTURE:
        raise Refusal(f"That is too long: an adventure may have {LONGEST_ADVENTURE:,} characters. Bring it in parts.")
    rows = text.removeprefix("\ufeff").splitlines()
    if len(rows) > MOST_LINES:
        raise Refusal(f"That is too long: an adventure may have {MOST_LINES:,} lines. Bring it in parts.")
    source = with_entries_apart(rows)
    lines = lines_of(source)
    key = find_key(lines)
    if (filled := with_gaps_filled(source, key.entries, lines)) != source:
        source, lines = filled, lines_of(filled)
        key = find_key(lines)
    return _punctuated(lines, key) or (source, lines, key)


def _punctuated(lines: list[Line], key: Key) -> tuple[str, list[Line], Key] | None:
    """A run with no stops gives way to a proper key, unless that is a part of it."""
    stopped, had = with_stops(lines), {each.at for each in key.entries}
    if stopped.keys() <= had or (len(had) > 1 and not had < stopped.keys() and is_keyed_adventure(key, lines)):
        return None
    source = "\n".join(stopped.get(at, line.raw) for at, line in enumerate(lines))
    lines = lines_of(source)
    key = find_key(lines)
    return (source, lines, key) if len(key.entries) > len(had) and is_keyed_adventure(key, lines) else None


def _adventure(source: str, title: str, lines: list[Line], key: Key, outline: Outline) -> Adventure:
    if len(outline.openings) > MOST_PLACES:
        raise Refusal(f"One adventure may have {MOST_PLACES:,} places. Bring it in a level at a time.")
    cuts = [*(each.at for each in outline.openings), outline.end]
    starts = [*(line.start for line in lines), len(source)]
    places = [
        _place(source, lines[at:end], starts[at], starts[end], opening.level)
        for opening, (at, end) in zip(outline.openings, pairwise(cuts), strict=True)
    ]
    return Adventure(
        name=_name(lines[: cuts[0]], title),
        source=source,
        before=source[: starts[cuts[0]]],
        after=source[starts[cuts[-1]] :],
        places=places,
        tables=find_tables(source),
        warnings=_warnings(key, places),
    )


def _place(source: str, lines: list[Line], start: int, end: int, level: str) -> FoundPlace:
    key, name, text = place_text(lines, level)
    aloud, notes = split_boxed(text)
    whole = "\n".join(line.raw for line in lines if not line.furniture)
    return FoundPlace(
        key=key,
        name=name or (f"Area {key}" if key else "Unnamed"),
        level=level,
        aloud=aloud,
        notes=notes,
        pictures=_pictures(whole),
        contents=read_contents(whole, source),
        start=start,
        end=end,
    )


def _pictures(text: str) -> list[str]:
    rows = [row[row.index("![") :][:1000] for row in text.split("\n") if "![" in row]
    tokens = [token for row in rows for token in _MARKDOWN.parseInline(row)[0].children or ()]
    linked = [str(token.attrs["src"]) for token in tokens if token.type == "image"]
    return list(dict.fromkeys(linked + re.findall(r"!\[\[([^\[\]|]{1,200})", text)))


def _name(front: list[Line], title: str) -> str:
    """The text's own title is better than its file's."""
    worded = [line for line in front if line.words][:3]
    for line in worded:
        if labelled := re.match(r"(?i)title: *(.+)", line.words):
            return calmed(labelled[1])[:LONGEST_NAME]
        name = re.split(r" (?:[-–—]{1,2}|by) ", line.bold.strip(" :") or title_of(line))[0]
        alone = (
            line.bold == line.words
            or (line.bold.isupper() and line.bold[-1] != ":")
            or (not title and line.words[-1].isalnum())
        )
        if (line.is_title or (alone and line is worded[0])) and len(name) <= LONGEST_NAME and not _is_part(name):
            return calmed(name)
    name = " ".join(title.replace("_", " ").split() if " " in title else re.split(r"[-_]+", title)).strip()
    return (name[:1].upper() + name[1:])[:LONGEST_NAME] or "Adventure"


def _is_part(title: str) -> bool:
    return bool(
        signs.BARE_KEY_TITLE.fullmatch(title.partition("(")[0])
        or signs.DIE.search(title)
        or signs.FRONT_PART.match(title)
    )


def _warnings(key: Key, places: list[FoundPlace]) -> list[str]:
    """A gap in the count is how a missed room shows."""
    present = {(each.first.series, each.first.number) for each in key.entries}
    warnings = [
        f"The key goes from {before.key} to {after.key}. If a room is missing, split it off from {before.key}."
        for before, after in pairwise(key.entries)
        if before.style.alphabet != "hexes"
        and 1 < (step(before, after) or 0) < 10
        and (before.last.series, before.last.number + 1) not in present
    ]
    counts = Counter((place.level, place.key) for place in places if place.key)
    if twice := [str(each) for (_, each), count in counts.items() if count > 1]:
        warnings.append(f"These keys are used more than once on a level: {', '.join(twice[:20])}.")
    if places and not key.entries:
        warnings.append("No numbered key was found, so each heading became a place.")
    return warnings[:20]
