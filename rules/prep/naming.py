"""Finding the monsters that a table's entry names, and how many of each."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from rules.combat.foes import MOST_MONSTERS
from rules.table.system import BestiaryEntry
from rules.table.wording import stem

_WORD = re.compile(r"\d+(?:,\d{3})*%?|[^\W\d_]+|[.;!?\[\]]")
_LONGEST_NAME, _MOST_ADJECTIVES = 6, 2
# A number beside one of these counts something else.
_OTHER_THINGS = re.compile(r"[cespgxh]p|hd|ac|ft|feet|(yard|mile|round|turn|hour|day|level|gem|coin)s?")
_LINKS = ("and", "or", "of", "in", "on", "with", "by", "from", "to", "for", "at", "the")

Names = Mapping[tuple[str, ...], str]


class Named(NamedTuple):
    monster: str
    number: int | None  # none for its usual number


def _key(words: list[str]) -> tuple[str, ...]:
    """In no order, since books print "Beetle, Fire"."""
    return tuple(sorted(map(stem, words)))


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def names_of(bestiary: Mapping[str, BestiaryEntry]) -> Names:
    """A full name beats a shortened one ("Wolf" for "Normal Wolf"), and the GM's own beats the bestiary's."""
    ranked = sorted(bestiary.items(), key=lambda pair: (pair[1].own, pair[0] if pair[1].own else ""))
    short = {_keys_of(each.name)[1]: key for key, each in reversed(ranked)}
    return short | {_keys_of(each.name)[0]: key for key, each in ranked}


@lru_cache(maxsize=8_192)
def _keys_of(name: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """In full, and shortened. Every roll on a table needs them for every monster."""
    return _key(_words(name)), _key(_words(re.sub(r"^Normal |\(.*", "", name)))


def is_monster(names: Names, name: str) -> bool:
    return _key(_words(name)) in names


def monster_called(names: Names, name: str) -> str:
    return names.get(_key(_words(name)), "")


def monsters_in(names: Names, text: str) -> list[Named]:
    """A name counts if it has a number, is in square brackets or opens the entry: not so "in the shadows"."""
    words, found, at, free = _words(text), [], 0, 0
    while at < len(words):
        ends = range(min(len(words), at + _LONGEST_NAME), at, -1)
        end = next((end for end in ends if _key(words[at:end]) in names), None)
        if end is None:
            at += 1
            continue
        before, after = _count_before(words[free:at]), _count_after(words[end : end + 3])
        if before or after or not at or words[at - 1] == "[":
            found.append(Named(names[_key(words[at:end])], before or after))
        at, free = end, end + bool(after and not before)
    return found


def _number(word: str) -> int | None:
    return int(word) if word.isdecimal() and len(word) < 4 and 1 <= int(word) <= MOST_MONSTERS else None


def _count_before(words: list[str]) -> int | None:
    for word in reversed([each for each in words[-_MOST_ADJECTIVES - 2 :] if each != "["][-_MOST_ADJECTIVES - 1 :]):
        if word in ("a", "an", "one"):
            return 1
        if not word.isalpha() or word in _LINKS or _OTHER_THINGS.fullmatch(word):
            return _number(word)
    return None


def _count_after(words: list[str]) -> int | None:
    number, following, *_ = [*(each for each in words if each not in ("]", "x")), "", ""]
    return None if _OTHER_THINGS.fullmatch(following) else _number(number)
