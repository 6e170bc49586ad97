"""A blow's roll, before it is made."""

from rules.effects.blows import blow_effects, extra_damage
from rules.roll_under import numbers
from rules.roll_under.fighting import attack_terms
from rules.state.creature import Creature
from rules.table.system import BlowForecast, Weapon
from rules.table.table import Table
from rules.table.wording import signed


def forecast(
    t: Table, attacker: Creature, target: Creature, weapon: Weapon, blow: int, situation: dict[str, int]
) -> BlowForecast:
    gm, swung = t.actor.gm, weapon.blows[blow]
    effects = blow_effects(t, attacker, target, weapon, swung)
    terms = attack_terms(t, attacker, target, weapon, swung, situation, effects)
    known = tuple(each for each in terms if each.value and (gm or not each.secret))
    most = sum(each.value for each in known)
    bonus = sum(each.value for each in effects.damage if gm or not each.secret)
    dice = "+".join([swung.damage, *extra_damage(t.book, attacker, swung).values()])
    needs = f"{most} or less ({numbers.percent(most)})" if gm else f"{most} or less, before its defence"
    return BlowForecast(swung.name, "3d6", known, needs, dice + signed(bonus) * bool(bonus))
