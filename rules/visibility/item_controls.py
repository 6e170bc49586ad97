"""What can be done with an item, going only by what its reader knows of it."""

from rules.effects.choices import use_of
from rules.effects.items import as_known, may_be_tried, usable
from rules.gear.catalogue import looks_usable
from rules.gear.wares import ware_of
from rules.state.book import Book
from rules.state.items import Item
from rules.table.system import Casting, Use
from rules.table.wording import counted

TRY = "Try it"


def item_control(book: Book, item: Item, label: str, *, gm: bool = False) -> Casting | None:
    """Its hint is the button's word. A potion has one only where it asks for more than a drinker."""
    seen = item if gm else as_known(item)
    uses = [use_of(book, power) for power in usable(book, seen)]
    if ware_of(book, item).kind == "potion":
        asking = [Use("", "some" if each.who == "some" else "self", each.asks, each.feet) for each in uses[:1]]
        return Casting(item.id, label, "Drink", uses=asking) if any(u.asks or u.who == "some" for u in asking) else None
    if uses:
        left = f" ({counted(seen.truth.charges, 'charge')})" if seen.truth and seen.truth.charges is not None else ""
        return Casting(item.id, label + left, "Use", uses=uses)
    return Casting(item.id, label, TRY, uses=[Use("", "some")]) if may_be_tried(book, item) else None


def is_at_hand(item: Item, control: Casting) -> bool:
    """The card has no room for everything that might be tried. The sheet has the rest."""
    return control.hint != TRY or item.glows or looks_usable(item.name)
