"""Finding the titles of the journal's pages in a line of the log."""

import re
from collections.abc import Iterator
from functools import lru_cache

from rules.state.journal import Journal

_WORD = re.compile(r"\w+")
_Titles = tuple[tuple[str, str], ...]  # each with its page's id


@lru_cache(maxsize=64)
def _index(titles: _Titles) -> dict[str, list[tuple[str, str]]]:
    """By first word, the longest first."""
    index: dict[str, list[tuple[str, str]]] = {}
    for title, page in sorted(titles, key=lambda each: (-len(each[0]), each)):
        if first := _WORD.search(title):
            index.setdefault(first[0].lower(), []).append((title[first.start() :], page))
    return index


def _says(text: str, start: int, title: str) -> bool:
    """A title of one word needs its capital, so that a page on Ash takes in no ash."""
    end = start + len(title)
    is_same = text[start:end].lower() == title.lower() if " " in title else text.startswith(title, start)
    return is_same and not _WORD.match(text, end)


class PageTitles:
    def __init__(self, journal: Journal) -> None:
        self._index = _index(tuple([(page.title, page.id) for page in journal.values() if not page.removed]))

    def __bool__(self) -> bool:
        return bool(self._index)

    def split(self, text: str) -> Iterator[tuple[str, str]]:
        """The text in pieces, each with the id of the page that it names, if any."""
        done = 0
        for word in _WORD.finditer(text) if self._index else ():
            start = word.start()
            for title, page in self._index.get(word[0].lower(), ()) if start >= done else ():
                if _says(text, start, title):
                    yield from ((text[done:start], ""), (text[start : start + len(title)], page))
                    done = start + len(title)
                    break
        yield text[done:], ""
