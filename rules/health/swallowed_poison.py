from rules.health import dying
from rules.health.death import slay
from rules.health.tick import Tick
from rules.state.afflictions import Fall, Hazard
from rules.state.creature import Creature
from rules.table.system import Check
from rules.table.table import Table

RULE = "swallowed-poison"
HAZARD = Hazard("swallowed poison", save="poison", rule=RULE)


def begin(t: Table, creature: Creature, cause: str) -> None:
    creature.hp = min(creature.hp, 0)
    if not creature.is_character and not creature.falls:
        slay(t, creature, cause)
        return
    creature.fall = Fall("poisoned", cause=cause)
    t.say(f"{creature.title} collapses, poisoned.", kind="fall", rule=RULE, about=creature, story=True)


def ticks(creature: Creature, level: int) -> list[Tick]:
    poisoned = creature.fall and creature.fall.kind == "poisoned"
    return [Tick(RULE, "turn", HAZARD, _resolve)] if poisoned else []


def _resolve(t: Table, creature: Creature, check: Check) -> None:
    outcome = "holds out against the poison" if check.passed else "loses 1 HP to the poison"
    line = t.say(f"{creature.title} {outcome}.", kind="fall", rule=RULE, about=creature, check=check)
    if not check.passed:
        line.hp_change = -1
        dying.lose_hp(t, creature, 1)


def cure(creature: Creature) -> None:
    if creature.fall and creature.fall.kind == "poisoned":
        creature.hp = max(creature.hp, 0)
        creature.fall = None if creature.hp else Fall("stable", cause=creature.fall.cause)
