"""What a reader may know of orders: those of the creatures that they play, and for the GM, why a round has stopped."""

from typing import Any

from msgspec import Struct

from rules.orders.stops import all_stops
from rules.orders.stored import orders_of
from rules.orders.wording import standing_words
from rules.state.creature import Creature
from rules.state.game import Game
from rules.state.orders import Fallback, StandingOrders, Stop
from rules.table.table import ANY_GM, Person
from rules.visibility.checker import Checker


class OrdersView(Struct, kw_only=True):
    creature: str
    name: str
    round: int = 0  # that they are for, or 0 with none given
    words: list[str] = []
    commands: list[dict[str, Any]] = []
    fallback: Fallback = "nearest"
    second_target: str = ""
    standing: StandingOrders = StandingOrders()
    standing_words: list[str] = []


def orders_view(game: Game, reader: Person) -> dict[str, OrdersView]:
    """By creature, for those that have orders or standing orders."""
    keys = sorted(key for key in {*game.orders, *game.standing_orders} if key in game.creatures)
    known = (each for key in keys if reader.controls(game, each := game.creatures[key]))
    return {each.id: _of(game, each) for each in known if reader.gm or not each.hidden}


def _of(game: Game, creature: Creature) -> OrdersView:
    standing = game.standing_orders.get(creature.id, StandingOrders())
    view = OrdersView(
        creature=creature.id, name=creature.title, standing=standing, standing_words=standing_words(standing)
    )
    if game.fight and (orders := orders_of(game, creature.id)) and orders.steps:
        view.round, view.fallback = max(orders.round, game.fight.round), orders.fallback
        view.words, view.commands = [step.words for step in orders.steps], [step.command for step in orders.steps]
        view.second_target = orders.second_target
    return view


def stops_view(game: Game) -> list[Stop]:
    """What the round that was last run still waits for."""
    halt, fight = game.halt, game.fight
    if not (halt and halt.stops and fight):
        return []
    current = {fight.token, *(each.key for each in all_stops(Checker.of(game, ANY_GM)))}
    return [each for each in halt.stops if each.key in current]
