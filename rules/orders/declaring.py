"""Declaring, just before initiative, whatever this round's orders need."""

from dataclasses import replace as with_fields

from rules.combat import rounds
from rules.combat.attacks import Attack
from rules.combat.declarations import Declare
from rules.orders.kinds import Action, Orderable, declaration_for
from rules.orders.stored import commands_in, due_orders, giver, keep_only, tell_owner
from rules.refusal import Refusal
from rules.state.creature import Creature
from rules.table.table import Table


def _over_what_was_said(creature: Creature, commands: list[Orderable]) -> Declare:
    """A declaration that was made before the orders stands where it does not get in their way."""
    wanted, turn = declaration_for(creature.id, commands) or Declare(creature.id), creature.turn
    if not (wanted.spell or wanted.defensive or any(isinstance(each, Action) for each in commands)):
        wanted.spell, wanted.defensive = turn.spell, turn.defensive
    if not (turn.leaving == "retreat" and any(isinstance(each, Attack) for each in commands)):
        wanted.leaving = wanted.leaving or turn.leaving
    return wanted


def _declare_orders(t: Table) -> None:
    for creature in t.game.roster() if t.game.orders else ():
        if not (orders := due_orders(t.game, creature.id)) or not (actor := giver(t, orders)):
            continue
        commands, turn = commands_in(orders), creature.turn
        declare = _over_what_was_said(creature, commands)
        if (declare.spell, declare.leaving, declare.defensive) == (turn.spell, turn.leaving, turn.defensive):
            continue
        theirs = with_fields(t, actor=actor, overrule=False)
        try:
            declare.check_allowed(theirs)
        except Refusal as refusal:
            tell_owner(t, creature, f"{creature.title} cannot declare as ordered. {refusal.message}")
            keep_only(t.game, creature.id, [not declaration_for(creature.id, [each]) for each in commands])
        else:
            declare.run(theirs)


rounds.BEFORE_INITIATIVE.append(_declare_orders)
