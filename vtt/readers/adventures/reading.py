"""From an adventure's text to its places."""

import re

from vtt.readers.adventures.contents import read_contents
from vtt.readers.adventures.found import Adventure, FoundPlace

_KEYED = re.compile(r"(?m)^[#* ]*(\d+)[.:)] +([^\n.:*]*)")


def read_adventure(text: str, title: str = "") -> Adventure:
    """A text without a key has no places."""
    starts = [each.start() for each in _KEYED.finditer(text)]
    places = [read_place(text, start, end) for start, end in zip(starts, [*starts[1:], len(text)], strict=False)]
    return Adventure(name=title, source=text, before=text[: starts[0]] if starts else text, places=places)


def read_place(source: str, start: int, end: int, level: str = "") -> FoundPlace:
    """Any stretch of the source as one place, which is how places are split and joined."""
    text = source[start:end]
    keyed = _KEYED.match(text)
    key, name = (keyed[1], keyed[2]) if keyed else (None, "")
    return FoundPlace(key=key, name=name, level=level, notes=text, contents=read_contents(text), start=start, end=end)
