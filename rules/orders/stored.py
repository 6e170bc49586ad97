"""The orders that a game holds: which of them count, and whose they are."""

from itertools import compress

from msgspec.structs import replace

from rules.log import Audience
from rules.orders.kinds import RULE, Orderable, read_order
from rules.state.creature import Creature
from rules.state.game import Game
from rules.state.orders import Orders, StandingOrders
from rules.table.table import Person, Table

_NO_STANDING_ORDERS = StandingOrders()


def orders_of(game: Game, creature: str) -> Orders | None:
    """A player's orders count only while the creature is theirs."""
    orders = game.orders.get(creature)
    return orders if orders and (orders.by_gm or game.owners.get(creature) == orders.seat) else None


def due_orders(game: Game, creature: str) -> Orders | None:
    orders = orders_of(game, creature)
    return orders if orders and game.fight and orders.round <= game.fight.round else None


def standing_orders_of(game: Game, creature: str) -> StandingOrders:
    return game.standing_orders.get(creature, _NO_STANDING_ORDERS)


def commands_in(orders: Orders) -> list[Orderable]:
    return [read_order(step.command) for step in orders.steps]


def keep_only(game: Game, creature: str, kept: list[bool]) -> None:
    """With no steps left, orders still show that this turn has been spoken for."""
    orders = game.orders[creature]
    game.orders[creature] = replace(orders, steps=tuple(compress(orders.steps, kept)))


def giver(t: Table, orders: Orders) -> Person | None:
    """Nobody, if a player has left the table. The GM's orders outlast the GM's seat, as through an export."""
    return Person(orders.seat, "The GM", gm=True) if orders.by_gm else player_at(t, orders.seat)


def player_at(t: Table, seat: str | None) -> Person | None:
    return next((each for each in t.people if each.seat == seat), None)


def tell_owner(t: Table, creature: Creature, text: str, rule: str = RULE) -> None:
    """A line for the GM and whoever plays the creature."""
    owner = t.game.owners.get(creature.id)
    entry = t.say(text, rule=rule, about=creature, to=Audience(gm=True, seats=(owner,) if owner else ()))
    entry.aside = "privately" * (not entry.audience.is_secret)
