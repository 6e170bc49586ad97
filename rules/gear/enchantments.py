"""An item's magical bonus, which works whether or not it is known."""

from rules.gear.names import ARMS, is_charm
from rules.gear.wares import ware, ware_of
from rules.state.book import Book
from rules.state.effects import Power
from rules.state.items import Item, Pack
from rules.table.system import Modifier


def enchantment(item: Item | None) -> list[Modifier]:
    if not item or not item.truth or not item.truth.bonus:
        return []
    return [Modifier(item.truth.name or item.name, item.truth.bonus, secret=not item.truth.identified)]


def charms(book: Book, pack: Pack) -> list[Modifier]:
    """From a ring, a cloak or the like that is worn. It counts for defence and for saves."""
    worn = [item for item in pack.items if item.equipped and item.truth and item.truth.bonus]
    return [modifier for item in worn if _protects(book, item) for modifier in enchantment(item)]


def _protects(book: Book, item: Item) -> bool:
    if kind := ware(book, item.true_ware):
        return kind.kind in ("gear", "treasure") and not kind.damage and ware_of(book, item).kind not in ARMS
    return is_charm(book, (item.truth and item.truth.name) or item.name) and is_charm(book, item.name)


def item_powers(book: Book, item: Item) -> tuple[Power, ...]:
    return item.truth.powers if item.truth else ()
