"""Everything that has powers to copy."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.bx.magic.casting import powers_of_spell
from rules.bx.tables import spells
from rules.engine import system_of
from rules.gear.catalogue import magic_kinds
from rules.state.book import Book
from rules.state.bx import Spell
from rules.state.effects import Power
from rules.state.library import Library, MagicItem

Source = tuple[str, tuple[Power, ...]]


def sources(book: Book, library: Library) -> dict[str, tuple[Power, ...]]:
    """By a label that tells namesakes of different kinds apart."""
    return {label: powers for label, powers in _everything(book, library) if powers}


def _everything(book: Book, library: Library) -> Iterator[Source]:
    for spell in spells(book) if book.choice("game") == "bx" else ():
        yield f"{spell.name} ({'cleric' if spell.list == 'cleric' else 'arcane'} spell)", _spell_powers(spell)
    for entry in system_of(book).bestiary(library).values():
        yield f"{entry.name} ({'your ' * entry.own}monster)", entry.sheet.powers
    for kind in magic_kinds(book).values():
        yield f"{kind.name} (item)", _named(kind.powers, kind.name)
    for own in library.values():
        if isinstance(own, MagicItem):
            yield f"{own.name} (your item)", _named(own.powers, own.name)


def _named(powers: tuple[Power, ...], name: str) -> tuple[Power, ...]:
    return tuple(replace(each, name=each.name or name) for each in powers)


def _spell_powers(spell: Spell) -> tuple[Power, ...]:
    """Away from their spell, they need its name and its duration."""
    return tuple(
        replace(each, name=each.name or spell.name, tags=tuple(dict.fromkeys((*each.tags, "magic"))))
        for each in powers_of_spell(spell)
    )
