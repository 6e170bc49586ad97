"""A night's sleep, a day in bed, and the daily ration."""

from collections.abc import Callable
from typing import Annotated, NamedTuple

from msgspec import Meta

from rules.clock.passing import Interruption, check_time_can_pass, pass_time
from rules.effects.resistance import mended_by_rest
from rules.exploration.going import call_off_search
from rules.exploration.light import douse_all
from rules.exploration.weariness import catch_breath
from rules.gear.packs import take
from rules.health.damage import heal
from rules.refusal import Refusal
from rules.state.book import Book
from rules.state.clock import DAY, HOUR, TURN, Clock
from rules.state.creature import Creature
from rules.table.command import Command, Id, Ids
from rules.table.system import Profile
from rules.table.table import Table
from rules.table.wording import counted

NIGHT = 8 * HOUR
RATION = "ration"
# Later layers add what so many days of downtime cost.
AFTER_DOWNTIME: list[Callable[[Table, int], None]] = []
# Later layers add what a whole day of rest does for them.
AFTER_A_WHOLE_DAY: list[Callable[[Table], None]] = []
# And what they require before so many days of downtime.
BEFORE_DOWNTIME: list[Callable[[Table, int], None]] = []


class Night(NamedTuple):
    hit_die: str
    level: int
    whole_day: bool
    seconds: int


# For each choice of rest: its rule, and the dice that it heals.
RESTS: dict[str, tuple[str, Callable[[Night], str]]] = {
    "hit-die": ("rest-hit-die", lambda night: night.hit_die),
    "level": ("rest-by-level", lambda night: str(night.level * (2 if night.whole_day else 1))),
    "d3": ("rest", lambda night: "1d3" if night.whole_day else ""),
    "hours": ("recovery", lambda night: str(night.seconds // NIGHT)),
}


def until_morning(clock: Clock, whole_day: bool) -> int:
    """To the next dawn, and a full night at least. A whole day ends at the first dawn after a day and a night."""
    if whole_day:
        return -(-(clock.now + 2 * NIGHT) // DAY) * DAY - clock.now
    return max(NIGHT, DAY - clock.now % DAY)


def _recover(t: Table, sleeper: Creature, dice: str, rule: str, cause: str) -> None:
    if dice and sleeper.needs_healing:
        roll = t.roll(dice, own=True, name=f"{sleeper.title}: healing {cause}")
        gained = heal(t, sleeper, mended_by_rest(t.book, sleeper, roll.total, t.game.clock.day))
        working = [] if dice.isdigit() else [str(roll)]
        text = f"{sleeper.title} regains {gained} HP {cause}."
        t.say(text, kind="heal", rule=rule, about=sleeper, working=working, hp_change=gained)


class Rest(Command):
    """Sleep until dawn, and 8 hours at least. A broken night heals nobody and restores no spells.

    `token` is the clock's.
    """

    token: Id
    whole_day: bool = False
    broken: bool = False

    def check_allowed(self, t: Table) -> None:
        check_time_can_pass(t, self.token)

    def run(self, t: Table) -> None:
        rule = RESTS[t.book.choice("rest")][0]
        t.say(
            f"The party rests {'all day and ' * self.whole_day}through the night.", kind="round", rule=rule, story=True
        )
        seconds = until_morning(t.game.clock, self.whole_day)
        if sleep(t, seconds):
            if self.broken:
                t.say("The night is broken, and nobody is the better for it.", rule=rule)
            else:
                wake(t, self.whole_day, seconds)


class PassDays(Command):
    """Let days of downtime go by for everyone, each a day of rest. `token` is the clock's."""

    token: Id
    days: Annotated[int, Meta(ge=1, le=366)]

    def check_allowed(self, t: Table) -> None:
        check_time_can_pass(t, self.token)
        for check in BEFORE_DOWNTIME:
            check(t, self.days)

    def run(self, t: Table) -> None:
        t.say(f"Downtime: {counted(self.days, 'day')}.", kind="round", rule="time", story=True)
        t.hand.stop_asking()
        began = t.now
        for _ in range(self.days):
            if not sleep(t, DAY):
                break
            wake(t, whole_day=True, seconds=DAY)
        for charge in AFTER_DOWNTIME:
            charge(t, (t.now - began) // DAY)


def sleep(t: Table, seconds: int) -> bool:
    call_off_search(t)
    douse_all(t)
    slept = pass_time(t, seconds, Interruption.DANGER)
    t.game.clock.owed = 0
    catch_breath(t)
    if not slept:
        t.say("The rest is cut short.", rule="time")
    return slept


def wake(t: Table, whole_day: bool, seconds: int) -> None:
    rule, dice = RESTS[t.book.choice("rest")]
    for sleeper in t.game.roster():
        if sleeper.is_character and not sleeper.is_dead and not sleeper.buried:
            healing = dice(Night(t.profile(sleeper).hit_die, t.system.level(sleeper), whole_day, seconds))
            _recover(t, sleeper, healing, rule, "from rest")
            t.system.wake(t, sleeper)
    for follow in AFTER_A_WHOLE_DAY if whole_day else ():
        follow(t)


def why_no_ration(book: Book, eater: Creature, profile: Profile, today: int) -> str:
    if book.choice("rest") != "hit-die":
        return "Rations heal nothing in this campaign."
    if not profile.hit_die:
        return f"{eater.title} has no level to heal by."
    if eater.times_today(RATION, today):
        return f"{eater.title} has had today's healing ration."
    if not eater.pack.find(RATION) and not eater.pack.find("iron_ration"):
        return f"{eater.title} has no rations."
    return ""


class TakeBreather(Command):
    """Rest for one turn. Those in `eaters` eat a ration, which heals once a day. `token` is the clock's."""

    token: Id
    eaters: Ids = []

    def check_allowed(self, t: Table) -> None:
        check_time_can_pass(t, self.token)

    def run(self, t: Table) -> None:
        t.say("The party rests for a turn.", kind="round", rule="time")
        for eater in t.creatures(self.eaters):
            if not eater.is_character or not eater.is_active:
                raise Refusal(f"{eater.title} is not at the meal.")
            profile = t.profile(eater)
            reason = why_no_ration(t.book, eater, profile, t.game.clock.day)
            t.require(not reason, RATION, reason)
            if ration := eater.pack.find(RATION) or eater.pack.find("iron_ration"):
                take(t, eater.pack, ration)
            eater.count_today(RATION, t.game.clock.day)
            _recover(t, eater, profile.hit_die, RATION, "from a ration")
        catch_breath(t, after=TURN)
        pass_time(t, TURN)
