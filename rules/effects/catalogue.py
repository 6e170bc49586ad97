"""The conditions that a campaign knows: the book's, and the GM's own."""

from collections.abc import Mapping
from functools import cache

from rules.data_files import load
from rules.state.afflictions import Condition, ConditionKind
from rules.state.book import Book


@cache
def _printed() -> dict[str, ConditionKind]:
    return load("effects/conditions.toml", dict[str, ConditionKind])


def condition_kinds(book: Book) -> Mapping[str, ConditionKind]:
    return _printed() | book.conditions if book.conditions else _printed()


def new_condition(book: Book, words: str) -> Condition:
    """From a key, or a name as someone typed it. Words that the book lacks make a plain label."""
    wanted = words.strip().casefold()
    for key, kind in reversed(list(condition_kinds(book).items())):
        if wanted in (key, kind.name.casefold(), *kind.also):
            name = kind.name if words == key else words
            return Condition(name, key=key, bars=kind.bars, tags=kind.tags, ends=kind.ends, effects=kind.effects)
    return Condition(words)
