"""The book's magic items, from every file in magic_items/, and the names that they answer to."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal, NamedTuple

from msgspec import Struct

from rules.data_files import load
from rules.gear.names import ARMS, words_of
from rules.state.book import Book
from rules.state.effects import Power
from rules.state.items import Item
from rules.table.wording import stem

Sort = Literal[
    "potion", "ring", "wand", "staff", "rod", "scroll", "oddment", "weapon", "ammunition", "armour", "shield"
]
MOST_CHARGES = 999
_UNIT = r"(?:charges?|left|levels|wish(?:es)?|uses?)\b(?: (?:left|remaining))?"
_CHARGES = re.compile(rf"(?:\bwith )?(?<![\w+−-])(\d{{1,3}}) {_UNIT}|\bcharges?:? ?(\d{{1,3}})\b", re.I)
_SIGNED = re.compile(r"(\+|(?<!\w)[−–-]) ?(\d)")
_OTHER_SWORD = re.compile(r"(?i)\w[\w -]{0,30}sword (\+\d,.*)")
_IDLE = frozenset(words_of("a an and of the with ft feet"))
_SAME = {"controlling": "control", "vs": "against", "versus": "against", "traveling": "travelling"}


class MagicKind(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Its key is stored, so it is permanent. One whose key is a ware's is what that ware does."""

    name: str
    kind: Sort
    face: str  # what it looks like
    text: str
    also: tuple[str, ...] = ()  # other names
    ware: str = ""
    bonus: int = 0
    cursed: bool = False
    magic: bool = True
    holds_spells: bool = False  # in its writing
    charges: str = ""  # dice
    users: tuple[str, ...] = ()  # the kinds of creature that can work it, if not all
    powers: tuple[Power, ...] = ()


class Named(NamedTuple):
    """What a written name says."""

    key: str
    charges: int | None


@cache
def printed() -> dict[str, MagicKind]:
    found = sorted(each.name for each in files("rules").joinpath("gear/magic_items").iterdir())
    tables = (load(f"gear/magic_items/{name}", dict[str, MagicKind]) for name in found)
    return {key: kind for table in tables for key, kind in table.items()}


def magic_kinds(book: Book) -> Mapping[str, MagicKind]:
    """Their figures are those of B/X."""
    return printed() if book.choice("game") == "bx" else {}


def kind_of(book: Book, item: Item) -> MagicKind | None:
    """What it really is, which may be a secret."""
    return magic_kinds(book).get((item.truth and item.truth.key) or item.true_ware)


@cache
def _usable_faces() -> frozenset[str]:
    worked = (kind for kind in printed().values() if any(power.trigger == "use" for power in kind.powers))
    return frozenset(words_of(kind.face)[-1] for kind in worked if kind.kind not in (*ARMS, "ammunition"))


def looks_usable(face: str) -> bool:
    """Whether it is a wand, a horn or anything else of a sort that may have a power to use."""
    return not _usable_faces().isdisjoint(words_of(face))


def _spellings(name: str) -> tuple[str, ...]:
    """Run together as written, for "fireballs", and in any order, for "animal control potion"."""
    signed = _SIGNED.sub(lambda found: f" {'plus' if found[1] == '+' else 'minus'}{found[2]} ", name)
    same = re.sub(r"[a-z]+", lambda word: _SAME.get(word[0], word[0]), signed.casefold())
    words = [word for word in words_of(same) if word not in _IDLE]
    whole = "".join(word for word in re.findall(r"\w+", same) if stem(word) not in _IDLE)
    return "".join(words), stem(whole), " ".join(sorted(words))


@cache
def _index() -> dict[str, str]:
    named = ((name, key) for key, kind in printed().items() for name in (kind.name, *kind.also))
    return {spelling: key for name, key in named for spelling in _spellings(name)}


@lru_cache(maxsize=1024)
def key_called(name: str) -> str:
    """By the whole name. Arms differ by their bonus, but a ring of protection +2 is a ring of protection."""
    exact, loose = ([_index().get(each, "") for each in _spellings(text)] for text in (name, _SIGNED.sub(" ", name)))
    others = (key for key in loose if key and printed()[key].kind not in (*ARMS, "ammunition"))
    return next(filter(None, (*exact, *others)), "") or _as_a_sword(name)


def _as_a_sword(name: str) -> str:
    """A short sword +1, flaming, has the powers of the book's sword of that sort."""
    found = _OTHER_SWORD.fullmatch(name)
    key = key_called(f"Sword {found[1]}") if found else ""
    return key if key and printed()[key].powers else ""


def without_charges(text: str) -> str:
    if not _CHARGES.search(text):
        return text
    return re.sub(r"\(\s*\)|\[\s*\]|[,;:]\s*(?=[,;:])", "", _CHARGES.sub("", text, count=1)).strip(" ,;:.-–—")


def read_name(written: str) -> Named:
    """Such as "Wand of fire balls: 7 charges". A remark after the name does no harm."""
    name, count = without_charges(written), _CHARGES.search(written)
    cuts = [len(name), *reversed([each.start() for each in re.finditer(r"[:(,\[]| [-–—] ", name[:120])])]
    key = next(filter(None, (key_called(name[:cut]) for cut in cuts)), "")
    return Named(key, int(count[1] or count[2]) if count and key and printed()[key].charges else None)
