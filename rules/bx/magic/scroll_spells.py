"""The spells that a character could cast from scrolls."""

from rules.bx.characters.numbers import character_class
from rules.bx.magic.casting import as_casting
from rules.bx.magic.grimoires import CastScroll
from rules.bx.tables import BASE_SPELLS, spell_named
from rules.state.book import Book
from rules.state.bx import Adventurer
from rules.state.creature import Creature
from rules.table.command import Offer
from rules.table.system import Casting


def scroll_spells(book: Book, reader: Creature) -> list[tuple[Offer, Casting]]:
    """Each spell once, from the first scroll that has it."""
    found: dict[str, tuple[Offer, Casting]] = {}
    for item in reader.pack.items:
        if item.ware != "scroll" or not item.writing or not item.writing.opened:
            continue
        # One of the campaign's own spells may have been deleted since it was written.
        keys = (key for key in item.writing.spells if key in book.spells or key in BASE_SPELLS)
        for spell in (spell_named(book, key) for key in keys if key not in found):
            if isinstance(reader.sheet, Adventurer) and spell.list == character_class(book, reader.sheet).spell_list:
                offer = Offer(spell.name, CastScroll(reader.id, item.id, spell.key), "scroll")
                found[spell.key] = offer, as_casting(book, spell)
    return list(found.values())
