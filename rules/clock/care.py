"""Care after a fight, which heals over an hour and is all that saves someone in a coma."""

from collections.abc import Iterable

from rules.clock.passing import ALARMS, Alarm, Interruption
from rules.health import coma
from rules.health.damage import heal
from rules.health.death import slay
from rules.state.clock import HOUR
from rules.state.creature import Creature
from rules.table.table import Table

RULE = "recovery"


def begin_care(t: Table, patient: Creature) -> None:
    roll = t.roll("1d6", own=True, name=f"{patient.title}: care")
    points = (roll.total + 1) // 2
    patient.wounded = False
    # What is still due from earlier care is kept.
    patient.mending = sorted([*patient.mending, *(t.now + HOUR * n // points for n in range(1, points + 1))])
    text = f"{patient.title} is cared for, and will regain {points} HP over the next hour."
    t.say(text, kind="heal", rule=RULE, about=patient, working=[f"{roll}, halved and rounded up"])


def _times(t: Table) -> Iterable[int]:
    for creature in t.game.active():
        yield from creature.mending
        if creature.fall and coma.needs_care(creature):
            yield creature.fall.from_second


def _mend(t: Table) -> Interruption:
    interruption = Interruption.NOTHING
    for creature in list(t.game.active()):
        if due := sum(time <= t.now for time in creature.mending):
            woke, creature.mending = bool(creature.fall), creature.mending[due:]
            if gained := heal(t, creature, due):
                text = f"{creature.title} regains {gained} HP{', and wakes' * woke}."
                t.say(text, kind="heal", rule=RULE, about=creature, story=woke, hp_change=gained)
        elif creature.fall and coma.needs_care(creature) and creature.fall.from_second <= t.now:
            slay(t, creature, creature.fall.cause, coma.RULE)
            interruption = interruption if creature.hidden else Interruption.DANGER
    return interruption


ALARMS.append(Alarm(_times, _mend))
