"""What a magic item can do, and who can make it."""

from rules.gear.bonuses import powers_of_plus
from rules.gear.catalogue import kind_of
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.effects import Power
from rules.state.items import Item
from rules.table.table import Table

# Among an item's uses, once what it does on being put on is done.
WORN = "on worn"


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


def powers_in_use(book: Book, item: Item) -> tuple[Power, ...]:
    """With its bonus, which outlasts any charges."""
    own = item_powers(book, item)
    return (*powers_of_plus(book, item, own), *(each for each in own if item.lit or not each.while_lit))
