from rules.health import dying
from rules.health.tick import Tick
from rules.state.afflictions import Fall, Hazard
from rules.state.creature import Creature
from rules.table.system import Check
from rules.table.table import Table

RULE = "bleeding-out"
HAZARD = Hazard("bleeding out", save="death", rule=RULE)


def begin(t: Table, creature: Creature, blow: int, cause: str) -> None:
    creature.fall = Fall("bleeding", cause=cause)
    if dying.is_dying(creature, t.system.level(creature)):
        t.say(f"{creature.title} falls, dying.", kind="fall", rule="dying", about=creature, story=True)
    else:
        t.say(f"{creature.title} falls, bleeding out.", kind="fall", rule=RULE, about=creature, story=True)


def ticks(creature: Creature, level: int) -> list[Tick]:
    bleeding = creature.fall and creature.fall.kind == "bleeding" and not dying.is_dying(creature, level)
    return [Tick("death", "turn", HAZARD, _resolve)] if bleeding else []


def _resolve(t: Table, creature: Creature, check: Check) -> None:
    assert creature.fall
    if check.passed:
        creature.hp, creature.fall.kind = 1, "stabilised"
        t.say(f"{creature.title} stabilises at 1 HP.", kind="heal", rule=RULE, about=creature, check=check)
    else:
        text = f"{creature.title} loses 1 HP to bleeding."
        t.say(text, kind="fall", rule=RULE, about=creature, check=check, hp_change=-1)
        dying.lose_hp(t, creature, 1)


def chance_of_dying(hp: int, level: int, save_chance: float) -> float:
    """Unaided: fail every save down to minus the level, then fail one more before a critical."""
    fail = 1 - save_chance
    fatal = min(fail, 1 - dying.CRITICAL_CHANCE)
    return fail ** max(0, hp + level) * fatal / (fatal + dying.CRITICAL_CHANCE)
