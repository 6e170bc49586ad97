"""Exactly 0 HP is a coma, and anything less is death."""

from rules.health.death import slay
from rules.state.afflictions import Fall
from rules.state.clock import TURN
from rules.state.creature import Creature
from rules.table.table import Table

RULE = "coma"


def begin(t: Table, creature: Creature, blow: int, cause: str) -> None:
    if creature.hp < 0:
        slay(t, creature, cause, RULE)
        return
    deadline = (t.game.fight.began if t.game.fight else t.now) + TURN
    creature.fall, creature.mending = Fall("coma", from_second=deadline, cause=cause), []
    t.say(f"{creature.title} falls into a coma.", kind="fall", rule=RULE, about=creature, story=True)


def needs_care(creature: Creature) -> bool:
    return creature.fall is not None and creature.fall.kind == "coma" and not creature.mending
