"""Orders in words."""

from rules.bx.magic.grimoires import CastScroll
from rules.bx.tables import spell_named
from rules.combat.actions import Act, Cast, Rescue
from rules.combat.attacks import Attack, Ready, weapon_of
from rules.combat.declarations import Declare, declared
from rules.combat.item_use import UseItem
from rules.combat.movement import Move
from rules.combat.powers import UsePower
from rules.gear.inventory import Equip
from rules.gear.packs import find_item
from rules.maps.tokens import MoveToken
from rules.orders.kinds import Orderable, targets_of
from rules.roll_under.fighting import PushOn
from rules.state.creature import Creature, Turn
from rules.state.orders import Fallback, StandingOrders
from rules.table.command import name_of
from rules.table.table import Table
from rules.table.wording import counted, listed

FALLBACKS: dict[Fallback, str] = {"nearest": "the nearest foe", "next": "the next foe", "hold": "hold"}
_PLAIN = {
    "dismiss_spell": "end a spell",
    "force_door": "force the door",
    "light_flame": "make a light",
    "pick_lock": "pick the lock",
    "skill_check": "make a check",
    "spike_door": "spike the door",
    "turn_undead": "turn the undead",
}


def order_words(t: Table, creature: Creature, command: Orderable) -> str:
    whom = listed(each.title for each in t.creatures(targets_of(command)))
    on = f" on {whom}" if whom else " at a spot on the map" * (getattr(command, "aim", None) is not None)
    match command:
        case Attack():
            return f"attack {whom} ({weapon_of(t, creature, command.weapon).name.lower()})"
        case Cast():
            names = (each.name for each in t.profile(creature).spells if each.key == command.spell)
            return f"cast {next(names, 'a spell')}{on}"
        case CastScroll():
            return f"read {spell_named(t.book, command.spell).name} from a scroll{on}"
        case UseItem():
            return f"use {find_item(creature.pack, command.item).known_name}{on}"
        case UsePower():
            return f"use {command.power.lower()}{on}"
        case Equip():
            return f"{'take up' if command.on else 'put away'} {find_item(creature.pack, command.item).known_name}"
        case Rescue():
            return f"give first aid to {whom}"
        case Act():
            return command.what or "hold back"
        case Ready():
            return f"ready an attack: {command.trigger}"
        case Declare():
            turn = Turn(spell=command.spell, leaving=command.leaving, defensive=command.defensive)
            return f"declare {listed(declared(turn, t.profile(creature))) or 'nothing'}"
        case Move():
            return "move again" if command.gait == "again" else command.gait
        case MoveToken():
            return "move to a spot on the map"
        case PushOn():
            return f"go {counted(command.hexes, 'hex')} further"
    return _PLAIN[name_of(type(command))]


def standing_words(standing: StandingOrders) -> list[str]:
    parts = {
        "keep attacking": standing.action == "attack",
        "defend": standing.action == "defend",
        "help whoever falls": standing.help_fallen,
        "roll my saves": standing.roll_saves,
    }
    return [words for words, is_set in parts.items() if is_set]
