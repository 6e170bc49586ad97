"""Selling treasure and gear."""

from collections.abc import Mapping

from rules.gear.curses import check_may_part, holds_fast
from rules.gear.funds import Funds, owner_name, pay_into, read_sum, require_settlement
from rules.gear.inventory import amount_of, holder
from rules.gear.packs import find_item, price_text, take
from rules.gear.values import in_all, known_worth, looks_valuable, note_sale, true_worth
from rules.gear.wares import ware_of
from rules.refusal import Forbidden, Refusal
from rules.settlements import price_in
from rules.state.book import Book
from rules.state.items import Item
from rules.state.settlements import Settlement
from rules.table.command import Amount, Command, Count, Id, Words
from rules.table.table import Table

RULE = "selling"


def expected_price(book: Book, here: Settlement, item: Item, count: int, rates: Mapping[str, int]) -> int | None:
    """As far as players can tell. None for a valuable of unknown worth."""
    if looks_valuable(book, item, rates):
        known = known_worth(item, rates)
        return None if known is None else in_all(known, count) * here.treasure_rate // 100
    ware = ware_of(book, item)
    price = price_in(here, f"ware:{ware.key}", ware.price)
    return ((ware.price or 0) if price is None else price) * count * here.gear_rate // (100 * ware.bundle)


class SellItem(Command):
    """Sell an item, or a `count` of it. The GM may name the whole price, in `copper` or as a `price` such as "2 gp"."""

    for_players = True
    holder: Id
    item: Id
    count: Count | None = None
    copper: Amount | None = None
    price: Words = ""

    def named(self, t: Table) -> int | None:
        return read_sum(t, self.price) if self.copper is None else self.copper

    def check_allowed(self, t: Table) -> None:
        pack, seller = holder(t, self.holder)
        here, item = require_settlement(t), find_item(pack, self.item)
        check_may_part(t, seller, [item])
        if self.named(t) is not None and not t.actor.gm:
            raise Forbidden("Only the GM names a price.")
        expected = expected_price(t.book, here, item, self.count or item.count, t.system.coins)
        if self.named(t) is None and expected == 0:
            raise Refusal("Nobody here pays for that. The GM can name a price.", rule=RULE)

    def offered(self, t: Table, item: Item, count: int) -> tuple[int, str]:
        here, rates = require_settlement(t), t.system.coins
        if (named := self.named(t)) is not None:
            return named, "The GM's price"
        if not looks_valuable(t.book, item, rates):
            return expected_price(t.book, here, item, count, rates) or 0, f"{here.gear_rate}% of its price"
        whole = in_all(true_worth(item, rates), count)
        return whole * here.treasure_rate // 100, f"{here.treasure_rate}% of {price_text(t, whole)}"

    def run(self, t: Table) -> None:
        pack, seller = holder(t, self.holder)
        item = find_item(pack, self.item)
        if holds_fast(t, seller, [item]):
            return
        copper, working = self.offered(t, item, self.count or item.count)
        if not copper and self.named(t) is None:
            t.say(f"Nobody makes an offer for {item.known_name}. The GM can name a price.", rule=RULE, about=seller)
            return
        sold = take(t, pack, item, self.count or item.count)
        note_sale(t.game, sold, t.system.coins)
        pay_into(t, Funds(self.holder), copper)
        text = f"{owner_name(t, self.holder)} sells {amount_of(sold)} for {price_text(t, copper)}."
        truly = [f"It was {sold.true_name}"] * (sold.true_name != sold.known_name)
        t.say(text, rule=RULE, about=seller, working=[working], secret=truly)
