"""Giving orders and standing orders."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from rules.combat.declarations import Declare
from rules.combat.movement import Move
from rules.combat.rounds import current_fight
from rules.orders.checking import check_ahead, check_targets, given_before, round_for
from rules.orders.kinds import (
    RULE,
    Action,
    Orderable,
    doers,
    read_order,
)
from rules.orders.stored import commands_in, orders_of, standing_orders_of, tell_owner
from rules.orders.wording import order_words, standing_words
from rules.refusal import Refusal
from rules.state.creature import Creature
from rules.state.orders import Fallback, Order, Orders, StandingAction, StandingOrders
from rules.table.command import Command, Id
from rules.table.table import Table
from rules.table.wording import listed

MOST_ORDERS = 8


def _gives_way(old: Orderable, new: Orderable) -> bool:
    if isinstance(new, Action):
        return isinstance(old, Action) or (isinstance(old, Declare) and bool(old.spell or old.defensive))
    if isinstance(new, Declare) and isinstance(old, Action):
        return new.defensive or new.leaving == "retreat"
    return type(old) is type(new) and not (isinstance(new, Move) and new.gait == "again" and old != new)


class GiveOrders(Command):
    """Say what a creature will do on its next turn. `orders` are commands for it, and none takes its orders back.

    If a foe that they aim at has fallen by then, they go to `second_target`, or else as `fallback` says.
    With `add`, those given before are kept, but for any that the new ones take the place of.
    """

    for_players = True
    creature: Id
    orders: Annotated[list[dict[str, Any]], Meta(max_length=MOST_ORDERS)] = []
    fallback: Fallback | None = None
    second_target: Id | None = None
    add: bool = False

    def commands(self, t: Table, creature: Creature) -> list[Orderable]:
        commands = [read_order(each) for each in self.orders]
        for command in commands:
            if doers(command) != [creature.id]:
                raise Refusal(f"Each of these orders must be for {creature.title} alone.", rule=RULE)
            if command.game not in ("", t.book.choice("game")):
                raise Refusal("That belongs to another game than this campaign's.")
        if self.add and (given := orders_of(t.game, creature.id)):
            commands[:0] = [old for old in commands_in(given) if not any(_gives_way(old, new) for new in commands)]
        if len(commands) > MOST_ORDERS:
            raise Refusal(f"A creature takes at most {MOST_ORDERS} orders for a turn.", rule=RULE)
        return commands

    def check_allowed(self, t: Table) -> None:
        creature, fight = t.controlled(self.creature), current_fight(t)
        if commands := self.commands(t, creature):
            check_ahead(t, fight, creature, commands)
            check_targets(t, creature, [self.second_target] if self.second_target else [])
            if self.second_target == creature.id:
                raise Refusal("Choose someone else as the second target.")

    def run(self, t: Table) -> None:
        creature, fight = t.controlled(self.creature), current_fight(t)
        if not (commands := self.commands(t, creature)):
            if t.game.orders.pop(creature.id, None):
                tell_owner(t, creature, f"{creature.title}'s orders are taken back.")
            return
        was = orders_of(t.game, creature.id) if self.add else None
        # What a player asked for must not gain the GM's powers because the GM adds to it.
        players = was if was and not was.by_gm and any(each in commands for each in commands_in(was)) else None
        t.game.orders[creature.id] = orders = Orders(
            seat=players.seat if players else t.actor.seat,
            by_gm=t.actor.gm and not players,
            round=round_for(t, fight, creature, commands),
            steps=tuple(
                given_before(t, creature, each) or Order(msgspec.to_builtins(each), order_words(t, creature, each))
                for each in commands
            ),
            fallback=self.fallback or (was.fallback if was else "nearest"),
            second_target=(was.second_target if was else "") if self.second_target is None else self.second_target,
            fallen=tuple(each.id for each in t.game.roster() if each.fall and each.is_present and not each.hidden),
        )
        words = ", then ".join(step.words for step in orders.steps)
        tell_owner(t, creature, f"{creature.title}'s orders for round {orders.round}: {words.rstrip('.')}.")
        # They are checked again when played, so undoing a blow need not take them back.
        t.relied_on.intersection_update({"fight"})


class SetStandingOrders(Command):
    """Say what a character does when it has no orders. A field that is left out stays as it was.

    `action` is "attack", "defend" or empty. With `roll_saves`, its saves are rolled as soon as they are owed.
    """

    for_players = True
    creature: Id
    action: StandingAction | None = None
    help_fallen: bool | None = None
    roll_saves: bool | None = None

    def check_allowed(self, t: Table) -> None:
        if not t.controlled(self.creature).is_character:
            raise Refusal("Standing orders are for characters. Monsters attack unless they have orders.", rule=RULE)

    def run(self, t: Table) -> None:
        creature, was = t.controlled(self.creature), standing_orders_of(t.game, self.creature)
        if (standing := replace(was, **self.given(*was.__struct_fields__))) == was:
            return
        t.game.standing_orders[creature.id] = standing
        if standing == StandingOrders():
            del t.game.standing_orders[creature.id]
        words = listed(standing_words(standing)) or "none"
        tell_owner(t, creature, f"{creature.title}'s standing orders: {words}.", rule="standing-orders")
        t.relied_on.clear()
