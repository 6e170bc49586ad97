"""An item's magical bonus, which works whether or not it is known."""

from rules.gear.wares import ware_of
from rules.state.book import Book
from rules.state.items import Item, Pack
from rules.table.system import Modifier


def enchantment(item: Item | None) -> list[Modifier]:
    if not item or not item.truth or not item.truth.bonus:
        return []
    return [Modifier(item.truth.name or item.name, item.truth.bonus, secret=not item.truth.identified)]


def charms(book: Book, pack: Pack) -> list[Modifier]:
    """From a ring, a cloak or the like that is worn. It counts for defence and for saves."""
    worn = [(item, ware_of(book, item)) for item in pack.items if item.equipped and item.truth]
    kept = [item for item, ware in worn if ware.kind in ("gear", "treasure") and not ware.damage]
    return [modifier for item in kept for modifier in enchantment(item)]
