"""The commands that can be orders, and what each of them takes of a turn."""

from typing import Any, get_args

import msgspec

from rules.bx.magic.grimoires import CastScroll
from rules.bx.magic.turning import TurnUndead
from rules.combat.actions import Act, Cast, Rescue
from rules.combat.attacks import Attack, Ready, weapon_of
from rules.combat.declarations import Declare
from rules.combat.dismissing import DismissSpell
from rules.combat.item_use import UseItem
from rules.combat.movement import Move
from rules.combat.powers import UsePower
from rules.exploration.light import LightFlame
from rules.gear.inventory import Equip
from rules.maps.doors import ForceDoor, PickLock, SpikeDoor
from rules.maps.tokens import MoveToken
from rules.refusal import Refusal
from rules.roll_under.checks import SkillCheck
from rules.roll_under.fighting import PushOn
from rules.state.creature import Creature
from rules.state.fight import Stage
from rules.table.command import Command, name_of
from rules.table.table import Table

RULE = "orders"
STAGES: tuple[Stage, ...] = get_args(Stage)

Moving = Move | MoveToken | PushOn
Aimed = Attack | Cast | CastScroll | UseItem | UsePower
Action = Aimed | Rescue | Act | Ready | TurnUndead | ForceDoor | PickLock | SpikeDoor
# Closed by default: each of these is for players, and acts for one creature that it names.
Orderable = Action | Moving | Declare | Equip | DismissSpell | LightFlame | SkillCheck
ORDERABLE: dict[str, type[Orderable]] = {name_of(kind): kind for kind in get_args(Orderable)}


def read_order(written: dict[str, Any]) -> Orderable:
    name = written.get("command")
    if not isinstance(name, str) or name not in ORDERABLE:
        raise Refusal(f"An order is one of these commands: {', '.join(sorted(ORDERABLE))}.", rule=RULE)
    # A script that builds every command in one way gives this one a key too.
    fields = {field: value for field, value in written.items() if field != "key"}
    try:
        command = msgspec.convert(fields, ORDERABLE[name], strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(f"That {name} order cannot be read: {error}.", rule=RULE) from None
    if command.overrule or command.faces or command.real_dice:
        raise Refusal("An order cannot overrule a rule or bring its own dice.", rule=RULE)
    if isinstance(command, Attack):
        if command.readied:
            raise Refusal("The GM says when a readied attack goes off.", rule="readied-attack")
        # It is for whichever moment its turn comes in.
        command.token = ""
    command.real_dice = None
    return command


def doers(command: Orderable) -> list[str]:
    if isinstance(command, Attack):
        return command.attackers
    return [command.helper if isinstance(command, Rescue) else command.creature]


def targets_of(command: Command) -> list[str]:
    if isinstance(command, Rescue):
        return [command.victim]
    if isinstance(command, UseItem) and command.target:
        return [command.target, *command.targets]
    return command.targets if isinstance(command, Aimed) else []


def declaration_for(creature: str, commands: list[Orderable]) -> Declare | None:
    """What has to be said before initiative if these are to be played."""
    declared = Declare(creature)
    for command in commands:
        if isinstance(command, Declare):
            declared.spell, declared.leaving = command.spell or declared.spell, command.leaving or declared.leaving
            declared.defensive |= command.defensive
        elif isinstance(command, Cast):
            declared.spell = command.spell
        elif isinstance(command, Move) and command.gait in ("withdraw", "retreat"):
            declared.leaving = command.gait
    return declared if declared != Declare(creature) else None


def is_declared(creature: Creature, wanted: Declare) -> bool:
    turn = creature.turn
    return (
        wanted.spell in ("", turn.spell) and wanted.leaving in ("", turn.leaving) and wanted.defensive <= turn.defensive
    )


def stage_of(t: Table, creature: Creature, command: Command) -> Stage | None:
    """Its phase in the base game's turn. None for what can be done in any."""
    if isinstance(command, Attack):
        return weapon_of(t, creature, command.weapon).stage
    if isinstance(command, Cast):
        return "spells"
    return "move" if isinstance(command, Moving) else None
