"""Finding, in a line of the log, the names that its reader can look up."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from rules.articles.items import carried
from rules.articles.monsters import monsters_seen, unnumbered
from rules.articles.page_titles import PageTitles
from rules.articles.spells import knacks, readable_spells
from rules.articles.witnessed import names_witnessed
from rules.bx.tables import BASE_CLASSES, BASE_SPELLS
from rules.effects.catalogue import condition_kinds
from rules.engine import system_of
from rules.gear.catalogue import magic_kinds
from rules.state.book import Book
from rules.visibility import View

_WORD = re.compile(r"\w+")
_ENDING = re.compile(r"(?:e?s)?(?!\w)")
_Index = dict[str, list[str]]  # by first word


def _index(names: Iterable[str]) -> _Index:
    index: _Index = {}
    for name in set(names):
        if first := _WORD.match(name):
            index.setdefault(first[0], []).append(name)
    return index


@cache
def _printed(preset: str, gm: bool) -> _Index:
    book = Book(preset)
    names = [each.name for each in condition_kinds(book).values()]
    if gm:
        names += [each.name for each in system_of(book).bestiary({}).values()]
        names += [each.name for each in magic_kinds(book).values()]
        names += [each.name for each in BASE_SPELLS.values() if book.choice("game") == "bx"]
    # "Elf" in the log is far more often a class than a monster.
    return _index({*names} - {each.name for each in BASE_CLASSES.values()})


class Mentions:
    """The book's names count only with their capitals, so that "a light" is no spell. Those at the table need none."""

    def __init__(self, view: View) -> None:
        self._view = view

    def __eq__(self, other: object) -> bool:
        """Equal if they know the same names, so that one index can serve step after step."""
        return isinstance(other, Mentions) and self._sources == other._sources

    @cached_property
    def _sources(self) -> tuple[object, ...]:
        view = self._view
        rows = [(row.name, row.is_character, row.marks) for side in view.sides for row in side.rows]
        return view.gm, view.book, view.sheets, view.stash, rows, view.journal

    @cached_property
    def pages(self) -> PageTitles:
        return PageTitles(self._view.journal)

    @cached_property
    def _characters(self) -> set[str]:
        return {row.name for side in self._view.sides for row in side.rows if row.is_character}

    @cached_property
    def _own(self) -> _Index:
        view = self._view
        things = {name for item in carried(view) for name in (item.name, item.truth.name if item.truth else "")}
        things |= {mark.name for side in view.sides for row in side.rows for mark in row.marks}
        names = {name for row in monsters_seen(view) for name in (row.name, unnumbered(row.name))}
        names |= {each.name for each in (view.book.spells.values() if view.gm else readable_spells(view))}
        names |= {each.name for each in knacks(view)}
        return _index({*things, *map(str.lower, things), *names, *self._characters})

    @staticmethod
    def _at(text: str, word: re.Match[str], indexes: Iterable[_Index]) -> tuple[int, str] | None:
        """The longest name that begins at a word, and where it ends."""
        firsts = {word[0], word[0].removesuffix("s"), word[0].removesuffix("es")}
        if not (names := [name for index in indexes for first in firsts if first in index for name in index[first]]):
            return None
        found = ((name, word.start() + len(name)) for name in names if text.startswith(name, word.start()))
        ends = [(end, name) for name, end in found if _ENDING.match(text, end)]
        if not ends:
            return None
        end, name = max(ends)
        rest = _WORD.match(text, end)
        return rest.end() if rest else end, name

    def split(self, text: str) -> Iterator[tuple[str, str]]:
        """The text in pieces, each with the name that it says, if any."""
        book, done, searched = self._view.book, 0, 0
        indexes = self._own, _printed(book.preset, self._view.gm), _index(names_witnessed(book, text))
        for word in _WORD.finditer(text):
            if word.start() >= searched and (found := self._at(text, word, indexes)):
                searched, name = found
                if name not in self._characters:
                    yield from ((text[done : word.start()], ""), (text[word.start() : searched], name))
                    done = searched
        yield text[done:], ""
