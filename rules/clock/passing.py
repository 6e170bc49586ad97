"""Time passes from one alarm to the next, and stops at the first that needs the table."""

from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import NamedTuple

from rules.effects import triggers
from rules.health.saves import call_ticks, owed_saves, roll_owed_saves, ticking
from rules.refusal import Refusal
from rules.table.command import Command, Id, Words
from rules.table.durations import is_no_time, roll_duration, span
from rules.table.table import STALE, Table

MOST_ROUNDS_PLAYED = 100


class Interruption(IntEnum):
    """How much has happened. A skip stops for a notice, a search for an event, and sleep only for danger."""

    NOTHING = 0
    NOTICE = 1
    EVENT = 2
    DANGER = 3


class Alarm(NamedTuple):
    times: Callable[[Table], Iterable[int]]
    ring: Callable[[Table], Interruption]  # does whatever is due now
    sleeps: bool = False  # it is silent while the party rests


def _ends_of_conditions(t: Table) -> Iterable[int]:
    return (each.until for creature in t.game.roster() for each in creature.conditions if each.until is not None)


def _end_conditions(t: Table) -> Interruption:
    """One that players cannot see must not stop the clock, which they can."""
    written = len(t.entries)
    triggers.expire_conditions(t)
    return (
        Interruption.NOTICE if any(entry.audience.everyone for entry in t.entries[written:]) else Interruption.NOTHING
    )


def _venom_ticks(t: Table) -> Iterable[int]:
    return (venom.due for creature in t.game.active() for venom in creature.venoms)


def _tick_venom(t: Table) -> Interruption:
    """A hidden poison stops time only when it shows."""
    party = t.game.party()
    before = [(each.hp, each.is_dead) for each in party]
    call_ticks(t, [each for each in t.game.active() if each.venoms], "round")
    shows = owed_saves(t.game) or before != [(each.hp, each.is_dead) for each in party]
    return Interruption.DANGER if shows else Interruption.NOTHING


def _next_round(t: Table) -> Iterable[int]:
    """Outside a fight, what happens each round is played for as long as it could matter, up to a limit."""
    if len(t.rounds_played) > MOST_ROUNDS_PLAYED or not triggers.something_recurs(t):
        return ()
    return (t.rounds_played[-1] + t.book.round_seconds,)


def _play_round(t: Table) -> Interruption:
    if not any(time <= t.now for time in _next_round(t)):
        return Interruption.NOTHING
    t.rounds_played.append(t.now)
    standing = [each for each in t.game.party() if not each.fall]
    triggers.play_recurring(t)
    return Interruption.DANGER if owed_saves(t.game) or any(each.fall for each in standing) else Interruption.NOTHING


# Later layers add their own.
ALARMS = [
    Alarm(_next_round, _play_round),
    Alarm(_ends_of_conditions, _end_conditions),
    Alarm(_venom_ticks, _tick_venom),
]


def check_time_can_pass(t: Table, token: str) -> None:
    if token != t.game.clock.token:
        raise Refusal(STALE)
    if t.game.fight:
        raise Refusal("End the fight first.", rule="time")


def pass_time(t: Table, seconds: int, stop_for: Interruption = Interruption.EVENT) -> bool:
    """Move the clock on. False if something stopped it, with the remainder left owing."""
    clock = t.game.clock
    clock.token, end = t.token(), clock.now + seconds
    t.rounds_played = t.rounds_played or [clock.now]
    t.rely_on_everyone()
    roll_owed_saves(t)
    for creature in t.game.creatures.values():
        creature.wounded = False
    stopped = bool(ticking(t.game))
    alarms = [alarm for alarm in ALARMS if not (alarm.sleeps and stop_for is Interruption.DANGER)]
    while not stopped:
        stopped = max(alarm.ring(t) for alarm in alarms) >= stop_for
        if stopped or clock.now == end:
            break
        times = [time for alarm in alarms for time in alarm.times(t)]
        t.effort.spend(10 + 2 * len(t.game.creatures) + len(times))
        clock.now = min([end, *(time for time in times if time > clock.now)])
    clock.owed = end - clock.now
    return not clock.owed


def spend_time(t: Table, seconds: int, stop_for: Interruption) -> bool:
    """`pass_time`, with a line ahead of whatever happens that says how long it really was."""
    start, place = t.now, len(t.entries)
    finished = pass_time(t, seconds, stop_for)
    if t.now > start:
        t.say(f"Time passes: {span(t.book, t.now - start)}.", kind="round", rule="time")
        t.entries.insert(place, t.entries.pop())
    return finished


class PassTime(Command):
    """Let time pass: "1 turn", "3 hours", or with no duration, what is still owed. `token` is the clock's."""

    token: Id
    duration: Words = ""

    def check_allowed(self, t: Table) -> None:
        check_time_can_pass(t, self.token)

    def run(self, t: Table) -> None:
        if is_no_time(self.duration):
            raise Refusal(f"“{self.duration}” is no time at all. Wait 1 round or more.")
        seconds = roll_duration(t, self.duration) if self.duration else t.game.clock.owed
        if not seconds:
            raise Refusal("Say how much time passes.")
        spend_time(t, seconds, Interruption.NOTICE)
