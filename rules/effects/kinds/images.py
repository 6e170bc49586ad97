from msgspec.structs import replace

from rules.combat.attacks import INTERCEPTS
from rules.effects.kinds.condition import carry
from rules.effects.registry import Landing, effect_rule
from rules.effects.throwing import throw
from rules.health.conditions import lift
from rules.state.afflictions import Condition
from rules.state.creature import Creature
from rules.state.effects import Images
from rules.table.system import Weapon
from rules.table.table import Table


def _name(count: int) -> str:
    return f"Images ×{count}"


def _carrier(creature: Creature) -> tuple[Condition, Images] | None:
    found = ((each, effect) for each in creature.conditions for effect in each.effects if isinstance(effect, Images))
    return next((pair for pair in found if pair[1].dice.isdecimal()), None)


@effect_rule(Images, lambda book, effect: f"{effect.dice} images, each of which draws off one attack")
def images(t: Table, landing: Landing, effect: Images) -> None:
    count = max(1, throw(t, landing.hazard, "images", effect.dice).total)
    if earlier := _carrier(landing.target):
        lift(t, landing.target, earlier[0])
    carry(t, landing, Images(str(count)), name=_name(count))


def _intercept(t: Table, attacker: Creature, target: Creature, weapon: Weapon) -> bool:
    if not (found := _carrier(target)):
        return False
    condition, effect = found
    name, left = "Something unseen" if attacker.hidden else attacker.title, int(effect.dice) - 1
    t.say(
        f"{name} strikes an image of {target.title}, which vanishes.", kind="miss", rule="spell-effects", about=target
    )
    if left > 0:
        condition.name, condition.effects = _name(left), (replace(effect, dice=str(left)),)
    else:
        lift(t, target, condition)
    return True


INTERCEPTS.append(_intercept)
