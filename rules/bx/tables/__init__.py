"""The base game's figures, with the campaign's own additions laid over them."""

from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from rules.bx.tables.monster_powers import with_their_powers
from rules.data_files import load
from rules.refusal import Refusal
from rules.state.book import Book
from rules.state.bx import Alignment, CharacterClass, Saves, Spell, StatBlock

_LOOKUPS = "bx/tables/lookups.toml"
THIEF_SKILLS = load(_LOOKUPS, list[dict[str, int]], "thief_skills")
TURNING = load(_LOOKUPS, list[list[str]], "turning")
MONSTER_THAC0 = load(_LOOKUPS, list[tuple[int, int]], "monster_thac0")
MONSTER_SAVES = load(_LOOKUPS, list[tuple[int, Saves]], "monster_saves")
MONSTER_XP = load(_LOOKUPS, list[tuple[float, int, int]], "monster_xp")
BASE_CLASSES = {each.key: each for each in load("bx/tables/classes.toml", list[CharacterClass])}
BASE_SPELLS = {each.key: each for each in load("bx/tables/spells.toml", list[Spell])}


class Description(Struct, frozen=True, forbid_unknown_fields=True):
    looks: str  # what anyone sees
    ways: str  # for the GM
    alignments: tuple[Alignment, ...]
    lair: str = ""
    treasure: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return f"{self.looks} {self.ways}"


@cache
def descriptions() -> dict[str, Description]:
    """By `StatBlock.key`. Their words stay here, so that no monster at the table has to store them."""
    return load("bx/tables/descriptions.toml", dict[str, Description])


def _described(key: str, stats: StatBlock) -> StatBlock:
    about = descriptions()[key]
    treasure = about.treasure or stats.treasure
    return replace(stats, key=key, alignments=about.alignments, lair=about.lair, treasure=treasure)


@cache
def stat_blocks() -> dict[str, StatBlock]:
    figures = with_their_powers(load("bx/tables/bestiary.toml", dict[str, StatBlock]))
    return {key: _described(key, stats) for key, stats in figures.items()}


def classes(book: Book) -> dict[str, CharacterClass]:
    return {key: each for key, each in (BASE_CLASSES | book.classes).items() if key not in book.deleted}


def class_named(book: Book, key: str) -> CharacterClass:
    if found := book.classes.get(key) or BASE_CLASSES.get(key):
        return found
    raise Refusal(f"The classes are {', '.join(classes(book))}.")


def spells(book: Book) -> list[Spell]:
    listed = (
        each for each in (spell_named(book, key) for key in BASE_SPELLS | book.spells) if each.key not in book.deleted
    )
    return sorted(listed, key=lambda spell: (spell.list, spell.level, spell.name))


def spell_named(book: Book, key: str) -> Spell:
    """One of the book's that a campaign has changed keeps the book's text and powers, unless it has its own."""
    own, printed = book.spells.get(key), BASE_SPELLS.get(key)
    if own and printed and not (own.text and own.powers):
        return replace(own, text=own.text or printed.text, powers=own.powers or printed.powers)
    if found := own or printed:
        return found
    raise Refusal("There is no such spell.")
