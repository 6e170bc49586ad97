"""What a character's gear gives against every blow, in either game."""

from collections.abc import Callable

from rules.effects.lasting import Origin, in_play, terms
from rules.gear.arms import hands_are_full, worn
from rules.gear.wares import ware_of
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.effects import Modify
from rules.state.items import Ware
from rules.table.system import Modifier


def is_on_the_sheet(effect: Modify, origin: Origin) -> bool:
    """Whether its defence is part of the sheet's own figure."""
    return bool(origin.item and origin.item.equipped) and not effect.against and not effect.unless


def _on_the_sheet(book: Book, creature: Creature) -> list[tuple[Modify, Origin]]:
    return [each for each in in_play(book, creature) if is_on_the_sheet(*each)]


def from_armour(book: Book, creature: Creature, worth: Callable[[Ware], int], *, shield: bool = True) -> list[Modifier]:
    """Each piece, and then its enchantment."""
    shown, steps = _on_the_sheet(book, creature), []
    for slot in ("armour", "shield") if shield and not hands_are_full(book, creature.pack) else ("armour",):
        if piece := worn(book, creature.pack, slot):
            own = [each for each in shown if each[1].item is piece[0]]
            steps += [Modifier(piece[0].name.lower(), worth(piece[1])), *terms(own, lambda effect: effect.defence)]
    if spoiler := next((origin for effect, origin in in_play(book, creature) if effect.no_armour), None):
        steps += [Modifier(spoiler.label, -each.value, each.secret or spoiler.secret) for each in steps]
    return steps


def from_charms(book: Book, creature: Creature) -> list[Modifier]:
    """Rings, cloaks and the like."""
    if creature.is_plain:
        return []
    others = [
        (effect, origin)
        for effect, origin in _on_the_sheet(book, creature)
        if origin.item and ware_of(book, origin.item).kind not in ("armour", "shield")
    ]
    return terms(others, lambda effect: effect.defence)
