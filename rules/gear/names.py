"""What an item's name means. Every lookup by name is here, and its words are in names.toml."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from msgspec import Struct

from rules.data_files import load
from rules.gear.wares import ware, wares
from rules.state.book import Book
from rules.state.items import Ware
from rules.table.wording import listed, stem

ARMS = ("weapon", "armour", "shield")
_DICE = re.compile(r"\b\d*d\d+(?: ?[+−–-] ?\d+)?", re.I)
_BONUS = re.compile(r"(?<![\d+])(\+|\+ (?=\d$)|(?<!\w)[−–-])([1-9])(?![\w'’%]|[.,]\d)")
# "Shield (+1 AC)" and "Shield (-1)" only repeat what any shield does.
_SHEET_NOTE = re.compile(
    r"[(\[](?:[−–-]1|(?:(?:AC|armou?r)\b|[+−–-]\d (?:to )?(?:AC|armou?r|hit|dam|dmg))[^()\[\]]*)[)\]]"
    r"|\bAC:? ?[+−–-]?\d+",
    re.I,
)
_LENGTH = re.compile(r"\b\d+[ -]?(?:['’′]|(?:ft|feet|foot)\b\.?)(?: (?:long|length))?", re.I)
_VALUE = re.compile(r"\b(?:worth|valued?)\b.*|\b\d[\d,]* ?[cegps]\.?p\b\.?(?: each)?", re.I)
_LINK = r" (?:with|w/|in|on|from|to|for|vs\.?|against|that|which|containing|holding) "
# A bare figure after a name starts a sheet's columns: "Plate mail 500".
_ASIDE = re.compile(rf"[,;:()\[\]]| [-–—] |(?<=[^\W\d]) +\d+(?![\w-]| handed)| named | called |{_LINK}", re.I)

Words = tuple[str, ...]


class _Vocabulary(Struct):
    measures: str
    containers: str
    books: str
    precious: str
    garments: str
    adjectives: str
    magical: str
    vessels: str
    wonders: list[str]
    powers: list[str]
    spellings: dict[str, str]
    synonyms: dict[str, list[str]]
    shorthand: dict[str, list[str]]
    lookalikes: dict[str, list[str]]
    guises: dict[str, list[str]]


class _Entry(NamedTuple):
    ware: str
    alone: bool = False  # it counts only as a whole name
    lookalike: bool = False


class Meaning(NamedTuple):
    ware: Ware | None
    bonus: int
    exact: bool  # the name says no more than the ware's own does


_VOCABULARY = load("gear/names.toml", _Vocabulary)


def _plain_words(name: str) -> list[str]:
    plain = re.sub(r"['’]s\b|['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    return [_VOCABULARY.spellings.get(word, word) for word in re.findall(r"[^\W_]+", plain.replace("&", " and "))]


@lru_cache(maxsize=4096)
def words_of(name: str) -> Words:
    """Without case, accents, plurals or American spelling."""
    return tuple(map(stem, _plain_words(name)))


@lru_cache(maxsize=1024)
def _spellings(name: str) -> frozenset[str]:
    """With its words apart and run together, as "battle axe" and "battleaxe"."""
    return frozenset({"".join(words_of(name)), stem("".join(_plain_words(name)))})


def is_spelling_of(written: str, name: str) -> bool:
    return "".join(words_of(written)) in _spellings(name)


def says(written: str, name: str) -> bool:
    """Whether "Notched sword" has "sword" in it."""
    return "".join(words_of(name.partition("(")[0])) in "".join(words_of(written))


@cache
def _words(kind: str) -> frozenset[str]:
    return frozenset(words_of(getattr(_VOCABULARY, kind)))


def _last_is(kind: str, name: str) -> bool:
    return not _words(kind).isdisjoint(_head(name)[-1:])


def is_container(name: str) -> bool:
    return _last_is("containers", name)


def is_measure(name: str) -> bool:
    return _last_is("measures", name)


def is_book(name: str) -> bool:
    return _last_is("books", name)


def is_ring(name: str) -> bool:
    return _head(name)[-1:] == ("ring",)


def is_precious(name: str) -> bool:
    return not _words("precious").isdisjoint(words_of(name))


def only_describes(text: str) -> bool:
    """Whether a piece of a list, such as "silk", "50 ft" or "energy drain", is no item by itself."""
    words = _plain_words(_LENGTH.sub("", text))
    return any(is_spelling_of(text, each) for each in _VOCABULARY.powers) or all(
        stem(word) in _words("adjectives")
        or word in ("a", "an", "and", "very")
        or re.fullmatch(r"\w{2,}[^e](?:ed|ly)", word)
        for word in words
    )


def has_value(name: str) -> bool:
    return bool(_VALUE.search(name))


def bonus_in(name: str) -> int:
    """The first, as in "Sword +1, +3 against undead"."""
    found = _BONUS.search(_SHEET_NOTE.sub("", _DICE.sub("", name)))
    return (int(found[2]) if "+" in found[1] else -int(found[2])) if found else 0


def _parts(name: str) -> list[Words]:
    """The name proper, and then each aside: "Rations (iron, 7 days)" has two."""
    for figures in (_DICE, _SHEET_NOTE, _BONUS, _LENGTH, _VALUE):
        name = figures.sub(" ", name)
    return [words for part in _ASIDE.split(name) if (words := words_of(part))] or [()]


def _around_of(words: Words) -> tuple[Words, Words]:
    at = words.index("of") if "of" in words else len(words)
    return words[:at], words[at + 1 :]


def _head(name: str) -> Words:
    return _around_of(_parts(name)[0])[0]


@lru_cache(maxsize=64)
def _index(named: tuple[tuple[str, str], ...]) -> dict[str, _Entry]:
    """Every known spelling. A ware's own name beats the vocabulary, so that homebrew can add a flail."""
    keys = dict(named)
    index: dict[str, _Entry] = {}
    for table, entry in (
        (_VOCABULARY.lookalikes, _Entry("", lookalike=True)),
        (_VOCABULARY.shorthand, _Entry("", alone=True)),
        (_VOCABULARY.synonyms, _Entry("")),
        ({key: [name] for key, name in named}, _Entry("")),
    ):
        for key in (each for each in table if each in keys):
            index |= {each: entry._replace(ware=key) for name in table[key] for each in _spellings(name)}
    return index


def _index_of(book: Book) -> dict[str, _Entry]:
    return _index(tuple((each.key, each.name) for each in sorted(wares(book), key=lambda each: each.key in book.wares)))


def _find(index: dict[str, _Entry], name: str) -> tuple[_Entry | None, bool]:
    """The entry, and whether it took every word. The most telling reading is tried first."""
    if whole := index.get("".join(words_of(name))) if not bonus_in(name) and not _LENGTH.fullmatch(name) else None:
        return whole, True
    main, *asides = _parts(name)
    head, of = _around_of(main)
    # "Chain (10 ft)" is no armour.
    bare = not _LENGTH.search(name)

    def ending(words: Words, *, alone: bool) -> _Entry | None:
        for start in range(len(words)):
            entry = index.get("".join(words[start:]))
            if entry and (not entry.alone or (alone and bare and (not start or bonus_in(name)))):
                return entry
        return None

    complete = bare and not bonus_in(name) and not has_value(name) and not _DICE.search(name)
    for aside in asides:  # "Axe, battle"
        if entry := index.get("".join(aside + main)):
            return entry, complete and len(asides) == 1
    if of and (entry := index.get("".join(of + head[-1:]))):  # "Potion of healing"
        return entry, complete and not asides and len(head) == 1
    measured = of if of and is_measure(name) else main[1:] if main[0:1] and main[0] in _words("measures") else ()
    if entry := ending(measured, alone=head[-1:] != (stem("piece"),)):  # "Flask of oil"
        return entry, complete and not asides and "".join(measured) in index
    entry = ending(head, alone=not of)
    if not entry or entry.lookalike:  # "Scale mail (chainmail)", "Gyfrith, a war hammer"
        told = (ending(aside, alone=False) or index.get("".join(aside)) for aside in asides if _tells(name))
        entry = next((each for each in told if each and not each.alone), entry)
    return entry, complete and not of and "".join(head) in index and all(_is_filler(each) for each in asides)


def _tells(name: str) -> bool:
    """Brackets and commas can say what a thing is. "Statue with a spear" does not."""
    return not re.search(_LINK, name, re.I)


def _is_filler(words: Words) -> bool:
    return all(word in _words("measures") or word == "standard" for word in words)


def meaning(book: Book, name: str) -> Meaning:
    """What "Longsword +1", "Rations (iron)", "flask of oil" or "notched sword" works as."""
    (entry, exact), bonus = _find(_index_of(book), name), bonus_in(name)
    if not entry or entry.lookalike:
        return Meaning(None, bonus, False)
    # Nobody enchants the one that drives spikes.
    return Meaning(ware(book, "war_hammer" if entry.ware == "hammer" and bonus else entry.ware), bonus, exact)


def guise(book: Book, face: str) -> Ware | None:
    """What a find passes for: a "murky vial" may be drunk, whatever is in it."""
    last = _head(face)[-1:]
    return next((ware(book, key) for key, names in _VOCABULARY.guises.items() if last in map(words_of, names)), None)


def nearest(book: Book, name: str) -> Ware | None:
    """For a name that means nothing here: the ware that it is most like, or most nearly spells."""
    index = _index_of(book)
    entry = _find(index, name)[0]
    if not entry:
        head = _head(name)
        tails = ("".join(head[start:]) for start in range(max(0, len(head) - 3), len(head)))
        close = next(filter(None, (_nearly(tail, tuple(index)) for tail in tails)), "")
        entry = index.get(close)
    return ware(book, entry.ware) if entry else None


@lru_cache(maxsize=1024)
def _nearly(written: str, known: tuple[str, ...]) -> str:
    """A slip of the finger seldom changes the first letter or the length."""
    alike = [each for each in known if each[:1] == written[:1] and abs(len(each) - len(written)) < 3]
    close = difflib.get_close_matches(written, alike, 1, 0.8) if len(written) > 4 and written not in known else []
    return next(iter(close), "")


def no_effect(book: Book, unknown: Iterable[str]) -> str:
    likes = {name: nearest(book, name) for name in unknown}
    told = (f"{name} (the nearest is {like.name.lower()})" if like else name for name, like in likes.items())
    return f"No effect in the rules: {listed(told)}."


def is_charm(book: Book, name: str) -> bool:
    """Whether a bonus on a thing that works as no ware protects its wearer. On an unknown weapon it must not."""
    if _last_is("garments", name):
        return True
    like = nearest(book, name)
    if like and like.kind in (*ARMS, "ammunition", "treasure"):
        return like.kind == "treasure"
    return not bonus_in(name) or "protection" in words_of(name)


def is_magical(book: Book, true_name: str) -> bool:
    """A guess, which the GM is shown and can change."""
    found, words = meaning(book, true_name), words_of(true_name)
    kind = found.ware.kind if found.ware else ""
    if found.bonus or kind == "potion" or not _words("magical").isdisjoint(words):
        return not re.search(r"\b(?:non-?|not )magic", true_name, re.I)
    if any("".join(words_of(each)) in "".join(words) for each in _VOCABULARY.wonders):
        return True
    vessel = kind in ARMS or bool(found.ware and found.ware.key == "jewellery") or _last_is("garments", true_name)
    power = _around_of(_parts(true_name)[0])[1]
    material = _words("adjectives").issuperset(power)
    return (vessel or _last_is("vessels", true_name)) and not material and not has_value(true_name)


def answers_to(book: Book, name: str, wanted: str) -> bool:
    """Whether an item would do for one asked for by name, as "Giant bat wings" would for "wing of bat"."""
    asked = meaning(book, wanted)
    if asked.ware and asked.exact and asked.ware.kind != "treasure":
        return meaning(book, name).ware == asked.ware
    words = set(words_of(wanted)) - {"of", "a", "an", "the"}
    return bool(words) and (words - _words("measures") or words) <= set(words_of(name))
