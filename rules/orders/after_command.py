"""What any command does to orders: they lapse or are overtaken, and standing orders roll saves."""

from typing import ClassVar

from rules.carrying_out import carry_out
from rules.combat.actions import Cast
from rules.combat.attacks import Attack
from rules.combat.declarations import Declare
from rules.health.saves import owed_saves, roll_save
from rules.orders.kinds import Action, Moving, Orderable, declaration_for, is_declared
from rules.orders.stored import commands_in, due_orders, keep_only, orders_of, standing_orders_of, tell_owner
from rules.state.creature import Creature
from rules.state.fight import SavePrompt
from rules.table.command import Command
from rules.table.table import Table


class _RollStandingSave(Command):
    in_api: ClassVar[bool] = False
    prompt: SavePrompt

    def run(self, t: Table) -> None:
        # A roller's dice are kept, so the save falls the same way if the blow that called for it is played again.
        t.hand.stop_asking()
        t.hand.roller = f"{self.prompt.creature}/save"
        roll_save(t, self.prompt)
        t.hand.roller = ""


def _standing_save(t: Table) -> SavePrompt | None:
    return next((each for each in owed_saves(t.game) if standing_orders_of(t.game, each.creature).roll_saves), None)


def _is_overtaken(creature: Creature, order: Orderable, live: Command) -> bool:
    turn = creature.turn
    if turn.action:
        return True
    if isinstance(live, Moving) and live.creature == creature.id:
        return turn.moved and isinstance(order, Moving)
    if not isinstance(live, Declare) or live.creature != creature.id:
        return False
    if wanted := declaration_for(creature.id, [order]):
        return not is_declared(creature, wanted)
    if isinstance(order, Action) and not isinstance(order, Cast) and (turn.spell or turn.defensive):
        return True
    return isinstance(order, Attack) and turn.leaving == "retreat"


def _let_lapse(t: Table, key: str, live: Command) -> None:
    game, creature = t.game, t.game.creatures.get(key)
    if not (game.fight and creature and orders_of(game, key) and (creature.is_active or creature.turn.last_blow)):
        del game.orders[key]
    elif orders := due_orders(game, key):
        kept = [not _is_overtaken(creature, each, live) for each in commands_in(orders)]
        if not all(kept):
            words = ", then ".join(step.words for step, stays in zip(orders.steps, kept, strict=True) if not stays)
            tell_owner(t, creature, f"What {creature.title} has done takes the place of the order to {words}.")
            keep_only(game, key, kept)
        if not any(kept) and (kept or creature.turn.action or orders.round < game.fight.round):
            del game.orders[key]


def see_to_orders(t: Table, command: Command) -> None:
    game = t.game
    while game.standing_orders and game.prompts and (prompt := _standing_save(t)):
        carry_out(t, _RollStandingSave(prompt))
    for key in list(game.orders):
        _let_lapse(t, key, command)
    if not game.fight:
        game.halt = None
