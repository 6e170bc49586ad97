from rules.effects.registry import Landing, effect_rule
from rules.health.death import slay
from rules.state.effects import Banish
from rules.table.table import Table


@effect_rule(Banish, lambda book, effect: "banishment")
def banish(t: Table, landing: Landing, effect: Banish) -> None:
    """A character has no other plane to be sent to."""
    target, hazard = landing.target, landing.hazard
    if target.is_character:
        slay(t, target, hazard.name, hazard.rule)
    else:
        target.fled = True
        t.say(f"{target.title} is banished.", kind="fall", rule=hazard.rule, about=target, story=True)
