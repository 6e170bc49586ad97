"""A creature's orders as the screens list them, and why a round that was run has stopped."""

from typing import NamedTuple

from msgspec import Struct

from rules.orders.giving import GiveOrders
from rules.orders.kinds import Aimed, read_order, targets_of
from rules.orders.running import RULE, RunRound
from rules.orders.wording import FALLBACKS
from rules.table.command import Offer
from rules.visibility import View
from rules.visibility.alerts import Alert
from rules.visibility.orders import OrdersView

_WHAT_TO_PRESS = {
    "orders": "Run the round again once orders are in, or give them yourself.",
    "choice": "Act for it, or run the round again to have it attack.",
    "end": "End the fight, or run the round again to play on.",
    "more": "Run the round again for the rest.",
}
_SETTLE_IT = "Settle it below, and run the round again."


class Step(NamedTuple):
    words: str
    without: GiveOrders  # takes this one back


class OrderList(Struct, frozen=True):
    given: OrdersView
    foes: frozenset[str]  # among its targets

    @property
    def steps(self) -> list[Step]:
        given = self.given
        rests = ([*given.commands[:at], *given.commands[at + 1 :]] for at in range(len(given.commands)))
        return [
            Step(words, GiveOrders(given.creature, rest, given.fallback, self._second_target))
            for words, rest in zip(given.words, rests, strict=True)
        ]

    @property
    def _second_target(self) -> str | None:
        return self.given.second_target if self.given.second_target in self.foes else None

    @property
    def targets(self) -> list[str]:
        return _targets(self.given)

    @property
    def cells(self) -> list[int]:
        """Where on the map it is to go, or to aim."""
        found = (each.get("to", each.get("aim")) for each in self.given.commands)
        return [cell for cell in found if isinstance(cell, int)]

    @property
    def fallbacks(self) -> list[tuple[str, str]]:
        """None, unless an order is aimed at a foe."""
        is_aimed = any(isinstance(read_order(each), Aimed) for each in self.given.commands)
        return list(FALLBACKS.items()) if is_aimed and self.foes.intersection(self.targets) else []


def _targets(given: OrdersView) -> list[str]:
    return [key for each in given.commands for key in targets_of(read_order(each))]


def order_list(view: View, creature: str) -> OrderList:
    row = view.row(creature)
    assert row
    if not (given := view.orders.get(creature)):
        return OrderList(OrdersView(creature=creature, name=row.name), frozenset())
    named = {*_targets(given), given.second_target}
    return OrderList(given, frozenset(each.id for each in view.targets if each.id in named and each.side != row.side))


def stop_alerts(view: View) -> list[Alert]:
    """Why the round that the GM ran has stopped."""
    if not view.stops or not view.fight:
        return []
    reasons = " ".join(f"{each.words.rstrip('.')}." for each in view.stops)
    advice = " ".join(dict.fromkeys(_WHAT_TO_PRESS.get(each.kind, _SETTLE_IT) for each in view.stops))
    skip = Offer("Go on without them", RunRound(view.fight.token, skip_absent=True))
    alert = Alert(
        id="stopped",
        kind="stop",
        title="The round has stopped",
        text=f"{reasons} {advice}",
        rule=RULE,
        gm_only=True,
        offers=[skip] * any(each.kind == "orders" for each in view.stops),
    )
    return [alert]
