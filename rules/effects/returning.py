"""Weapons that are thrown and come back."""

from collections.abc import Set

from rules.effects.lasting import matches
from rules.gear.enchantments import item_powers
from rules.gear.wares import ware_of
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.effects import Hurl
from rules.table.system import Blow, Weapon


def returning_weapons(book: Book, creature: Creature, kinds: Set[str]) -> list[Weapon]:
    """Only of items that are identified, since a button would give the rest away."""
    found = []
    for item in creature.pack.items:
        if item.truth and item.truth.identified and (kind := ware_of(book, item)).damage:
            for effect in (effect for power in item_powers(book, item) for effect in power.effects):
                if isinstance(effect, Hurl) and (not effect.by or matches(effect.by, kinds)):
                    blows, name = [Blow(item.known_name.lower(), kind.damage, item.id)], f"{item.known_name}, hurled"
                    reaches = (0, effect.feet, effect.feet)
                    found.append(
                        Weapon(f"{item.id}:hurl", name, blows, True, ware=kind.key, hint=kind.damage, reaches=reaches)
                    )
    return found
