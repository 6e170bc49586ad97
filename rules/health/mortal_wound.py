from rules.health.death import slay
from rules.health.tick import Tick, owe_save
from rules.state.afflictions import Fall, Hazard
from rules.state.creature import Creature
from rules.table.system import Check
from rules.table.table import Table

RULE = "mortal-wound"
HAZARD = Hazard("a mortal wound", save="death", rule=RULE)


def begin(t: Table, creature: Creature, blow: int, cause: str) -> None:
    fight = t.game.fight
    acts_this_round = not fight or (fight.still_to_act(creature.side) and not creature.turn.action)
    creature.fall = Fall("mortal", blow=blow, from_second=t.now + (not acts_this_round), cause=cause)
    t.say(f"{creature.title} is mortally wounded.", kind="fall", rule=RULE, about=creature, story=True)
    owe_save(t, creature, HAZARD, RULE)


def ticks(creature: Creature, level: int) -> list[Tick]:
    if not creature.fall or creature.fall.kind != "mortal":
        return []
    return [Tick(RULE, "round", HAZARD, _resolve, creature.fall.from_second, begin=_reopen)]


def _reopen(t: Table, creature: Creature) -> None:
    assert creature.fall
    creature.hp -= creature.fall.blow
    text = f"{creature.title}'s wound deals its {creature.fall.blow} again."
    t.say(text, kind="fall", rule=RULE, about=creature, hp_change=-creature.fall.blow)


def _resolve(t: Table, creature: Creature, check: Check) -> None:
    assert creature.fall
    if check.passed:
        t.say(f"{creature.title} lives for another round.", kind="fall", rule=RULE, about=creature, check=check)
    else:
        t.say(f"{creature.title} fails the health save.", kind="fall", rule=RULE, about=creature, check=check)
        slay(t, creature, creature.fall.cause, RULE)
