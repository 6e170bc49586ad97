"""What an attack will roll, told before it is made."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from rules.combat.attacks import Attack, check_sight, weapon_of
from rules.effects.items import as_known
from rules.refusal import Refusal
from rules.state.creature import Creature
from rules.state.game import Game
from rules.table.barred import Barred
from rules.table.system import BlowForecast
from rules.table.table import Person
from rules.visibility.checker import Checker


class Forecast(Struct):
    blows: dict[BlowForecast, int] = {}  # each with how many are alike
    barred: Barred | None = None
    distance: str = ""


def _as_players_know(creature: Creature) -> Creature:
    """Otherwise, pointing would be a free way to find out what an unknown item or a hidden condition does."""
    return replace(
        creature,
        conditions=[each for each in creature.conditions if not each.hidden],
        pack=replace(creature.pack, items=[as_known(item) for item in creature.pack.items]),
    )


def forecast(game: Game, reader: Person, attack: Attack) -> Forecast:
    """For the first attacker and the first target. What bars one of several attackers may not bar the rest."""
    t = Checker.of(game, reader)
    try:
        attacker, target = t.controlled(attack.attackers[0]), t.creature(attack.targets[0])
        weapon = weapon_of(t, attacker, attack.weapon)
        check_sight(t, attacker, [target] * weapon.missile)
        situation = attack.situation_for(t, attacker, target, weapon)
        if not reader.gm:
            attacker, target = _as_players_know(attacker), _as_players_know(target)
        blows = (t.system.forecast(t, attacker, target, weapon, blow, situation) for blow in range(len(weapon.blows)))
        return Forecast(Counter(blows), distance=t.system.distance(situation["feet"]) if "feet" in situation else "")
    except Refusal as refusal:
        barred = Barred(refusal.message, refusal.rule, refusal.overrulable)
        return Forecast(barred=barred if len(attack.attackers) == 1 else None)
