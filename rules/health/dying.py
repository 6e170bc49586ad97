"""At minus their level, the bleeding and the poisoned save each round to stay alive."""

from rules.health.death import slay
from rules.health.tick import Tick
from rules.state.afflictions import Hazard
from rules.state.creature import Creature
from rules.table.system import Check
from rules.table.table import Table

HAZARD = Hazard("dying", save="death", rule="dying")
CRITICAL_CHANCE = 1 / 20


def is_dying(creature: Creature, level: int) -> bool:
    return creature.fall is not None and creature.fall.kind in ("bleeding", "poisoned") and creature.hp <= -level


def ticks(creature: Creature, level: int) -> list[Tick]:
    # It shares the bleeding save's name, so that a round has one or the other.
    return [Tick("death", "turn", HAZARD, _resolve)] if is_dying(creature, level) else []


def _resolve(t: Table, creature: Creature, check: Check) -> None:
    assert creature.fall
    if check.critical:
        creature.hp = 1
        if creature.fall.kind == "bleeding":
            creature.fall.kind = "stabilised"
        t.say(f"{creature.title} rallies to 1 HP.", kind="heal", rule="dying", about=creature, check=check)
    elif check.passed:
        t.say(f"{creature.title} clings to life.", kind="fall", rule="dying", about=creature, check=check)
    else:
        t.say(f"{creature.title} fails the save against death.", kind="fall", rule="dying", about=creature, check=check)
        slay(t, creature, creature.fall.cause, "dying")


def lose_hp(t: Table, creature: Creature, amount: int) -> None:
    level = t.system.level(creature)
    was_dying = is_dying(creature, level)
    creature.hp -= amount
    if not was_dying and is_dying(creature, level):
        t.say(f"{creature.title} is dying.", kind="fall", rule="dying", about=creature)
