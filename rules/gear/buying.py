"""Buying one kind of thing from the shop."""

from typing import Annotated

from msgspec import Meta

from rules.gear.funds import Funds, check_can_pay, pay_from
from rules.gear.inventory import acquire, holder
from rules.gear.local_prices import local_book
from rules.gear.packs import price_text
from rules.gear.wares import ware
from rules.refusal import Refusal
from rules.state.creature import Creature
from rules.state.items import Ware
from rules.table.command import Command, Id
from rules.table.table import Table

RULE = "shopping"


class Buy(Command):
    """Buy from the shop. New armour or a first weapon is put on at once."""

    for_players = True
    creature: Id
    ware: Id
    count: Annotated[int, Meta(ge=1, le=99)] = 1

    def order(self, t: Table) -> tuple[Creature, Ware, int]:
        creature, kind = holder(t, self.creature)[1], ware(local_book(t.game), self.ware)
        if not kind or kind.price is None or (kind.needs and not t.book.on(kind.needs)) or not creature:
            raise Refusal("The shop does not sell that.")
        return creature, kind, kind.price * self.count

    def check_allowed(self, t: Table) -> None:
        creature, _, price = self.order(t)
        check_can_pay(t, Funds(creature.id), price, RULE)

    def run(self, t: Table) -> None:
        creature, kind, price = self.order(t)
        pay_from(t, Funds(creature.id), price, RULE)
        acquire(t, creature, kind, self.count)
        number = self.count * kind.bundle
        what = kind.name if number == 1 else f"{kind.name} ×{number}"
        t.note_edit(creature, f"bought {what} for {price_text(t, price)}")
