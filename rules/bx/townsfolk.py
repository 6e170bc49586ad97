"""A temple's spells and a mercenary's figures, in this game's terms."""

from msgspec.structs import replace

from rules.bx.magic.casting import powers_of_spell
from rules.bx.tables import spell_named
from rules.state.book import Book
from rules.state.bx import NaturalAttack, StatBlock
from rules.state.effects import Power
from rules.state.hirelings import Trade
from rules.state.items import Ware


def temple_spell(book: Book, key: str) -> Power | None:
    if key in book.deleted:
        return None
    spell = spell_named(book, key)
    return replace(powers_of_spell(spell)[0], name=spell.name)


def soldier(trade: Trade, arms: list[Ware]) -> StatBlock:
    """One with no arms is a normal human."""
    routines = tuple((NaturalAttack(each.name.lower(), each.damage),) for each in arms)
    block = StatBlock(name=trade.name, ac=trade.ac, routines=routines, morale=trade.morale, tags=("person",))
    if arms:
        return block
    fists = ((NaturalAttack("fists", "1d2"),),)
    return replace(block, hd="1/2", hp="1d4", thac0=20, saves=(14, 15, 16, 17, 18), xp=5, routines=fists)
