"""Time passes from one alarm to the next, and stops at the first that needs the table."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from rules.health import conditions
from rules.health.saves import call_ticks, owed_saves, roll_owed_saves, ticking
from rules.refusal import Refusal
from rules.table.command import Command, Id, Words
from rules.table.durations import roll_duration, span
from rules.table.table import STALE, Table


class Alarm(NamedTuple):
    times: Callable[[Table], Iterable[int]]
    # Does whatever is due now, and says whether time should stop there.
    ring: Callable[[Table], bool]


def _ends_of_conditions(t: Table) -> Iterable[int]:
    return (each.until for creature in t.game.roster() for each in creature.conditions if each.until is not None)


def _end_conditions(t: Table) -> bool:
    conditions.expire(t)
    return False


def _venom_ticks(t: Table) -> Iterable[int]:
    return (venom.due for creature in t.game.active() for venom in creature.venoms)


def _tick_venom(t: Table) -> bool:
    """A hidden poison stops time only when it shows."""
    party = t.game.party()
    before = [(each.hp, each.is_dead) for each in party]
    call_ticks(t, [each for each in t.game.active() if each.venoms], "round")
    return bool(owed_saves(t.game)) or before != [(each.hp, each.is_dead) for each in party]


ALARMS = [Alarm(_ends_of_conditions, _end_conditions), Alarm(_venom_ticks, _tick_venom)]


def check_time_can_pass(t: Table, token: str) -> None:
    if token != t.game.clock.token:
        raise Refusal(STALE)
    if t.game.fight:
        raise Refusal("End the fight first.", rule="time")


def pass_time(t: Table, seconds: int) -> bool:
    """Move the clock on. False if something stopped it, with the remainder left owing."""
    clock = t.game.clock
    clock.token, end = t.token(), clock.now + seconds
    t.rely_on_everyone()
    roll_owed_saves(t)
    for creature in t.game.creatures.values():
        creature.wounded = False
    stopped = bool(ticking(t.game))
    while not stopped:
        # Every alarm is rung, even after one has called a halt.
        stopped = any([alarm.ring(t) for alarm in ALARMS])  # noqa: C419
        if stopped or clock.now == end:
            break
        clock.now = min([end, *(time for alarm in ALARMS for time in alarm.times(t) if time > clock.now)])
    clock.owed = end - clock.now
    return not clock.owed


class PassTime(Command):
    """Let time pass: "1 turn", "3 hours", or with no duration, what is still owed. `token` is the clock's."""

    token: Id
    duration: Words = ""

    def run(self, t: Table) -> None:
        check_time_can_pass(t, self.token)
        seconds = roll_duration(t, self.duration) if self.duration else t.game.clock.owed
        if not seconds:
            raise Refusal("Say how much time passes.")
        start, place = t.now, len(t.entries)
        pass_time(t, seconds)
        if t.now > start:
            t.say(f"Time passes: {span(t.book, t.now - start)}.", kind="round", rule="time")
            t.entries.insert(place, t.entries.pop())
