"""Potions and scrolls that can help someone who has fallen."""

from rules.bx.characters.numbers import adventurer, character_class
from rules.bx.magic.casting import as_casting
from rules.bx.magic.grimoires import CastScroll
from rules.bx.tables import spell_named
from rules.combat.item_use import UseItem
from rules.state.book import Book
from rules.state.creature import Creature
from rules.table.command import Offer


def remedies(book: Book, helper: Creature, victim: Creature, poisoned: bool) -> list[Offer]:
    offers, own_list = [], character_class(book, adventurer(helper)).spell_list
    for item in helper.pack.items:
        keys = item.writing.spells if item.writing and item.writing.opened else []
        for spell in (spell_named(book, key) for key in (keys[:1] if item.ware == "potion" else keys)):
            does = as_casting(book, spell)
            if not (does.heals or (poisoned and does.cures_poison)):
                continue
            if item.ware == "potion":
                offers.append(Offer(item.known_name, UseItem(helper.id, item.id, victim.id)))
            elif item.ware == "scroll" and spell.list == own_list:
                reading = CastScroll(helper.id, item.id, spell.key, [victim.id])
                offers.append(Offer(f"{spell.name}, from a scroll", reading))
    return offers
