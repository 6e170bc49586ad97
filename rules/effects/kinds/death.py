from rules.effects.registry import Landing, effect_rule
from rules.health.death import slay
from rules.state.effects import Kill
from rules.table.table import Table


@effect_rule(Kill, lambda book, effect: "death")
def death(t: Table, landing: Landing, effect: Kill) -> None:
    slay(t, landing.target, "an unseen cause" if landing.secret else landing.hazard.name, landing.hazard.rule)
