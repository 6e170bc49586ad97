"""Joins wrapped lines. Whether a hyphen at the end of one is the word's own is learnt from the rest of the document."""

import re

from vtt.readers.documents.markup import Span
from vtt.readers.documents.pdf.page import Piece

_BROKEN = re.compile(r"(\w{1,40})-\n(\w+)")


class Joiner:
    def __init__(self, lines: list[str]) -> None:
        text = "\n".join(lines).lower()
        self._words = set(re.findall(r"\w+(?:-\w+)*", _BROKEN.sub(" ", text)))
        # Many documents never break a word, and in those every such hyphen is meant.
        self._breaks_words = any(start + end in self._words for start, end in _BROKEN.findall(text))

    def joined(self, pieces: list[Piece]) -> list[Span]:
        spans = list(pieces[0].spans)
        for piece in pieces[1:]:
            last = spans[-1]
            start, end = (
                re.search(r"(\w+)[-–—/]$", "".join(each.text for each in spans[-2:])[-40:]),
                re.match(r"\w+", piece.text),
            )
            in_address = "://" in last.text.rpartition(" ")[2]
            if not (start and end):
                spans.append(Span(" "))
            elif last.text.endswith("-") and not in_address and self._is_one_word(start[1], end[0]):
                spans[-1] = last._replace(text=last.text[:-1])
            spans += piece.spans
        return spans

    def _is_one_word(self, start: str, end: str) -> bool:
        if not (start + end).isalpha() or (end[0].isupper() and not start.isupper()):
            return False
        start, end = start.lower(), end.lower()
        if f"{start}-{end}" in self._words:
            return False
        if start + end in self._words:
            return True
        known = [part in self._words and len(part) > 2 for part in (start, end)]
        return not all(known) if self._breaks_words else not any(known)
