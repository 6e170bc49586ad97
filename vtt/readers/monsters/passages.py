"""A monster's notes, cut into the pieces that may each tell of a power."""

import re
from typing import NamedTuple

_HEADED = re.compile(r"([A-Z][\w' /-]{1,32}?)(?: \([^()]{1,30}\))?(?::| - ) ?(.*)")
_BULLET = re.compile(r"^(?:[-*+•▶►▸◆·>]\s*)+")
_LISTS = re.compile(r"special(?: attacks| defences)?", re.I)
_SENTENCES = re.compile(r"(?<=[.!?])(?<!\bvs\.)(?<!e\.g\.)(?<!\bft\.) ")
_MOST_HEADING_WORDS = 4


class Passage(NamedTuple):
    """A bare word in a `title` names a power. In the `text`, which may be a room's, it takes more."""

    title: str
    text: str
    sequel: str = ""  # the next sentences, which may hold its figures

    @property
    def whole(self) -> str:
        return f"{self.title}: {self.text}" if self.title and self.title != self.text else self.text


def passages(notes: str) -> list[Passage]:
    """In lower case: each headed paragraph, each item of a list of special abilities, and each other sentence."""
    found = []
    for title, text in _paragraphs(notes):
        if _LISTS.fullmatch(title):
            found += [Passage(each, each) for each in re.split(r"; ?|, (?![^()]*\))(?=.{0,12}[a-z]{5})", text)]
            found.append(Passage("", text))
        elif title:
            found.append(Passage(title, text))
        else:
            said = _SENTENCES.split(text)
            found += [Passage("", each, " ".join(said[at + 1 : at + 3])) for at, each in enumerate(said)]
    return [Passage(*map(str.lower, each)) for each in found if each.whole]


def _paragraphs(notes: str) -> list[tuple[str, str]]:
    paragraphs: list[tuple[str, str]] = []
    for line in (_BULLET.sub("", each.strip()) for each in notes.split("\n")):
        headed = _HEADED.fullmatch(line)
        if headed and len(headed[1].split()) <= _MOST_HEADING_WORDS:
            paragraphs.append((headed[1], headed[2]))
        elif paragraphs and line and _runs_on(*paragraphs[-1], line):
            title, text = paragraphs.pop()
            paragraphs.append((title, f"{text} {line}".strip()))
        else:
            paragraphs.append(("", line))
    return paragraphs


def _runs_on(title: str, text: str, line: str) -> bool:
    """A line that a page's edge has wrapped."""
    return bool(title or text) and (not text or not line[0].isupper() or text.endswith(","))
