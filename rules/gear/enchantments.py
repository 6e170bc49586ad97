"""An item's magical bonus, which works whether or not it is known."""

from rules.gear.catalogue import kind_of
from rules.gear.names import ARMS, is_charm
from rules.gear.wares import ware, ware_of
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.effects import Power
from rules.state.items import Item, Pack
from rules.table.system import Modifier
from rules.table.table import Table

# Among an item's uses, once what it does on being put on is done.
WORN = "on worn"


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
    """Those that still work. The last charge takes them all with it."""
    truth, kind = item.truth, kind_of(book, item)
    if truth and truth.charges == 0:
        return ()
    return (truth and truth.powers) or (kind.powers if kind else ())


def users_of(book: Book, item: Item) -> tuple[str, ...]:
    """The kinds of creature that can work it. None means all."""
    kind = kind_of(book, item)
    return (item.truth and item.truth.users) or (kind.users if kind else ())


def can_work(t: Table, creature: Creature, item: Item) -> bool:
    users = users_of(t.book, item)
    return not users or not t.system.kinds(t.book, creature).isdisjoint(users)


def spend_charge(t: Table, item: Item) -> None:
    truth, kind = item.truth, kind_of(t.book, item)
    if truth and truth.charges is None and kind and kind.charges:
        truth.charges = t.roll(kind.charges, secret=True).total
    if truth and truth.charges:
        truth.charges -= 1
