from msgspec.structs import replace

from rules.effects.registry import Landing, effect_rule
from rules.health.conditions import impose
from rules.health.damage import set_hp
from rules.state.afflictions import Condition
from rules.state.effects import Rise
from rules.table.table import Table


@effect_rule(Rise, lambda book, effect: f"gets up again with {effect.hp} HP")
def rise(t: Table, landing: Landing, effect: Rise) -> None:
    """With a duration, a hidden condition brings it round again when that is over."""
    hazard, target = landing.hazard, landing.target
    if hazard.until is not None:
        later = (replace(effect, when="at_end"),)
        impose(t, target, Condition("Rising again", until=hazard.until, hidden=True, tags=("rising",), effects=later))
    elif target.hp <= 0 and target.is_present:
        set_hp(t, target, min(effect.hp, target.max_hp))
        t.say(f"{target.title} gets up again.", kind="heal", rule=hazard.rule, about=target, story=True)
