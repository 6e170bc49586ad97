"""Checking orders ahead of their turn, and finding the round that they are in time for."""

from msgspec.structs import replace

from rules.combat.attacks import Attack
from rules.combat.declarations import Declare
from rules.combat.item_use import UseItem
from rules.combat.movement import Move
from rules.combat.powers import UsePower
from rules.effects.items import is_unknown
from rules.gear.packs import find_item
from rules.maps.tokens import MoveToken, check_known_way
from rules.orders.kinds import (
    RULE,
    STAGES,
    Action,
    Moving,
    Orderable,
    declaration_for,
    is_declared,
    read_order,
    stage_of,
    targets_of,
)
from rules.orders.stored import orders_of
from rules.refusal import Refusal
from rules.state import things
from rules.state.creature import PARTY, Creature, Turn
from rules.state.fight import Fight
from rules.state.orders import Order
from rules.table.table import Table


def round_for(t: Table, fight: Fight, creature: Creature, commands: list[Orderable]) -> int:
    """This round, unless it is too late for them in it."""
    turn, wanted = creature.turn, declaration_for(creature.id, commands)
    is_late = bool(turn.action) or not (fight.still_to_act(creature.side) or (creature.hidden and fight.phase == "act"))
    if fight.phase != "declare":
        # Only a character in a contested round has to declare a spell.
        if wanted and not (creature.is_character and fight.had_declarations):
            wanted = replace(wanted, spell="")
        is_late |= bool(wanted and not is_declared(creature, wanted))
        is_late |= turn.moved and any(isinstance(each, Move) and each.gait != "again" for each in commands)
        is_late |= (turn.defensive or turn.leaving == "retreat") and any(isinstance(each, Attack) for each in commands)
    if fight.stage and creature.side == PARTY:
        is_late |= any(stage_of(t, creature, each) in STAGES[: STAGES.index(fight.stage)] for each in commands)
    return fight.round + is_late


def check_targets(t: Table, creature: Creature, keys: list[str]) -> None:
    for target in t.creatures(keys):
        # Its owner reads a character's orders, whoever gave them.
        if target.hidden and creature.is_character:
            raise Refusal("A character's orders cannot name someone who is hidden.", rule=RULE)
        if not target.is_present:
            raise Refusal(f"{target.title} is no longer in the fight.")


def _check_attack(t: Table, creature: Creature, attack: Attack) -> None:
    if not attack.targets:
        raise Refusal("Choose a target.")
    if creature.id in attack.targets:
        raise Refusal("Choose someone else to attack.")
    if dead := next((each for each in t.creatures(attack.targets) if each.is_dead), None):
        raise Refusal(f"{dead.title} is no longer in the fight.")


def _check_item(creature: Creature, order: UseItem) -> None:
    is_aimed = order.use or order.choice or order.aim is not None
    if is_aimed and creature.is_character and is_unknown(item := find_item(creature.pack, order.item)):
        raise Refusal(f"{item.known_name} is not identified, so an order can only try it on targets.", rule=RULE)


def _check_order(t: Table, creature: Creature, command: Orderable) -> None:
    check_targets(t, creature, targets_of(command))
    command.check_allowed(t)
    if isinstance(command, Attack):
        _check_attack(t, creature, command)
    elif isinstance(command, UseItem) and t.actor.gm:
        # Its player would read in the order what the GM knows it to do.
        _check_item(creature, command)
    elif isinstance(command, MoveToken):
        check_known_way(t, creature, command.to)


def given_before(t: Table, creature: Creature, command: Orderable) -> Order | None:
    """Such an order may have been overtaken by events, which must not stop the others from being changed."""
    steps = given.steps if (given := orders_of(t.game, creature.id)) else ()
    return next((step for step in steps if read_order(step.command) == command), None)


def check_ahead(t: Table, fight: Fight, creature: Creature, commands: list[Orderable]) -> None:
    """Ask each command as if its turn had come. Like any check, that rests on nothing that the giver may not know."""
    game = things.shallow_copy(t.game)
    game.creatures[creature.id] = creature = replace(creature, turn=Turn())
    game.fight = fight = replace(fight, phase="declare", order=[[creature.side]], turn=0, stage=None, surprised=[])
    # Overruling lets an order be given. It is checked again when it is played, by when the obstacle may have gone.
    ahead, turn = Table(game, t.system, t.actor, t.chance, overrule=t.overrule), creature.turn
    if declared := declaration_for(creature.id, commands):
        declared.check_allowed(ahead)
        turn.spell, turn.leaving, turn.defensive = declared.spell, declared.leaving, declared.defensive
    fight.phase = "act"
    for command in commands:
        if isinstance(command, Declare):
            continue
        if turn.action and isinstance(command, Action) and not isinstance(command, UseItem | UsePower):
            raise Refusal(f"{creature.title} has one action in a round.", rule="move-and-act")
        if not given_before(t, creature, command):
            _check_order(ahead, creature, command)
        turn.moved |= isinstance(command, Moving)
        # An item or a power may cost no action.
        if isinstance(command, Action) and not isinstance(command, UseItem | UsePower):
            turn.action = "cast" if declared and declared.spell else "other"
