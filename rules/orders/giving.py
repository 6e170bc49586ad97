"""Giving orders, and checking them as far as can be done ahead of their turn."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from rules.combat.attacks import Attack
from rules.combat.declarations import Declare
from rules.combat.item_use import UseItem
from rules.combat.movement import Move
from rules.combat.powers import UsePower
from rules.combat.rounds import current_fight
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
    doers,
    is_declared,
    read_order,
    stage_of,
    targets_of,
)
from rules.orders.stored import commands_in, orders_of, standing_orders_of, tell_owner
from rules.orders.wording import order_words, standing_words
from rules.refusal import Refusal
from rules.state import things
from rules.state.creature import PARTY, Creature, Turn
from rules.state.fight import Fight
from rules.state.orders import Fallback, Order, Orders, StandingAction, StandingOrders
from rules.table.command import Command, Id
from rules.table.table import Table
from rules.table.wording import listed

MOST_ORDERS = 8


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


def _check_targets(t: Table, creature: Creature, keys: list[str]) -> None:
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
    _check_targets(t, creature, targets_of(command))
    command.check_allowed(t)
    if isinstance(command, Attack):
        _check_attack(t, creature, command)
    elif isinstance(command, UseItem) and t.actor.gm:
        # Its player would read in the order what the GM knows it to do.
        _check_item(creature, command)
    elif isinstance(command, MoveToken):
        check_known_way(t, creature, command.to)


def _given_before(t: Table, creature: Creature, command: Orderable) -> Order | None:
    """Such an order may have been overtaken by events, which must not stop the others from being changed."""
    steps = given.steps if (given := orders_of(t.game, creature.id)) else ()
    return next((step for step in steps if read_order(step.command) == command), None)


def _check_ahead(t: Table, fight: Fight, creature: Creature, commands: list[Orderable]) -> None:
    """Ask each command as if its turn had come. Like any check, that rests on nothing that the giver may not know."""
    game = things.shallow_copy(t.game)
    game.creatures[creature.id] = creature = replace(creature, turn=Turn())
    game.fight = fight = replace(fight, phase="declare", order=[[creature.side]], turn=0, stage=None, surprised=[])
    ahead, turn = Table(game, t.system, t.actor, t.chance), creature.turn
    if declared := declaration_for(creature.id, commands):
        declared.check_allowed(ahead)
        turn.spell, turn.leaving, turn.defensive = declared.spell, declared.leaving, declared.defensive
    fight.phase = "act"
    for command in commands:
        if isinstance(command, Declare):
            continue
        if turn.action and isinstance(command, Action) and not isinstance(command, UseItem | UsePower):
            raise Refusal(f"{creature.title} has one action in a round.", rule="move-and-act")
        if not _given_before(t, creature, command):
            _check_order(ahead, creature, command)
        turn.moved |= isinstance(command, Moving)
        # An item or a power may cost no action.
        if isinstance(command, Action) and not isinstance(command, UseItem | UsePower):
            turn.action = "cast" if declared and declared.spell else "other"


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
            _check_ahead(t, fight, creature, commands)
            _check_targets(t, creature, [self.second_target] if self.second_target else [])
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
                _given_before(t, creature, each) or Order(msgspec.to_builtins(each), order_words(t, creature, each))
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
