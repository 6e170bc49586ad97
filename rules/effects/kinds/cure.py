from rules.effects.lasting import matches
from rules.effects.registry import Landing, effect_rule
from rules.gear.curses import free_from_curse
from rules.health.conditions import lift
from rules.health.poison import cure_poison
from rules.state.effects import Cure
from rules.table.table import Table
from rules.table.wording import listed


@effect_rule(Cure, lambda book, effect: f"cures {listed(effect.of)}")
def cure(t: Table, landing: Landing, effect: Cure) -> None:
    """It says nothing when there was nothing to cure, just as when what it cured was hidden."""
    target = landing.target
    if "poison" in effect.of:
        cure_poison(t, target)
    if "curse" in effect.of:
        free_from_curse(t, target)
    for condition in list(target.conditions):
        if matches(effect.of, {condition.key, *condition.tags}):
            lift(t, target, condition)
