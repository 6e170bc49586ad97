"""A blow's roll, before it is made."""

from msgspec.structs import replace

from rules.bx.characters.numbers import show_thac0
from rules.bx.strike import armour_class, shape
from rules.bx.swing import Swing
from rules.effects.blows import extra_damage
from rules.state.bx import StatBlock
from rules.state.creature import Creature
from rules.table.system import BlowForecast, Weapon
from rules.table.table import Table
from rules.table.wording import signed


def forecast(
    t: Table, attacker: Creature, target: Creature, weapon: Weapon, blow: int, situation: dict[str, int]
) -> BlowForecast:
    gm = t.actor.gm
    if not gm and isinstance(target.sheet, StatBlock):
        # A bonus against its kind would tell that kind.
        target = replace(target, sheet=replace(target.sheet, name="", tags=()))
    swing = shape(t, attacker, target, weapon, blow, situation)
    bonus = sum(each.value for each in swing.damage if gm or not each.secret)
    dice = "+".join([swing.blow.damage, *extra_damage(t.book, attacker, swing.blow).values()])
    damage = dice + signed(bonus) * bool(bonus) + f" ×{swing.times}" * (swing.times > 1)
    skill = "attack" if t.book.choice("ac") == "ascending" else "THAC0"
    return BlowForecast(
        swing.blow.name,
        "better of 2d20" if swing.blow.best_of_two else "d20",
        tuple(each for each in swing.to_hit if each.value and (gm or not each.secret)),
        _needs(t, swing) if gm else f"{skill} {show_thac0(t.book, swing.thac0)}",
        damage if swing.blow.damage else "",
    )


def _needs(t: Table, swing: Swing) -> str:
    """The face of the die, with every modifier counted."""
    ac, _ = armour_class(t, swing)
    if ac is None or (not swing.weapon.missile and swing.target.barred_by("act")):
        return "cannot miss"
    face = max(2, swing.thac0 - ac - sum(each.value for each in swing.to_hit))
    return f"hits on {face}+" if face < 20 else "needs a natural 20"
