"""Naming the months, and marking days."""

import re
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.clock.dates import Date, day_of, long_date, short_date
from rules.clock.passing import ALARMS, Alarm, Interruption
from rules.log import EVERYONE, GM_ONLY
from rules.refusal import Refusal
from rules.state.calendar import Calendar, CalendarEvent, Month
from rules.state.clock import DAY
from rules.table.command import Command, Id, Prose, Words
from rules.table.table import STALE, Table
from rules.table.wording import counted

RULE = "calendar"
USUAL_MONTH, LONGEST_MONTH, MOST_NAMES, LONGEST_NAME, MOST_EVENTS = 30, 400, 40, 30, 200
Days = Annotated[int, Meta(ge=0, le=36_500)]
# "Frostmoon", "Frostmoon 28", "Frostmoon: 28 days" or "Frostmoon (28)".
_MONTH = re.compile(r"(.*?)(?:[\s:(]+(\d{1,9})(?: days?)?\)?)?", re.I)


def _names(text: str) -> list[str]:
    """A comma before a number leads to a month's length, and not to the next name."""
    parts = re.split(r"[\n;]|,(?! ?\d+(?: days?)? *(?:$|[\r\n;,]))", text)
    names = [" ".join(part.replace(",", " ").split()) for part in parts]
    names = [name for name in names if name]
    if len(names) > MOST_NAMES or any(len(name) > 2 * LONGEST_NAME for name in names):
        raise Refusal(f"Give {MOST_NAMES} names at most, each short, with commas or new lines between.", rule=RULE)
    return names


def _month(text: str) -> Month:
    found = _MONTH.fullmatch(text)
    assert found
    month = Month(found[1], int(found[2] or USUAL_MONTH))
    if not 0 < len(month.name) <= LONGEST_NAME or not 0 < month.days <= LONGEST_MONTH:
        limits = f"a name of up to {LONGEST_NAME} letters, and 1 to {LONGEST_MONTH} days"
        raise Refusal(f"“{text}” is not a month. It needs {limits}.", rule=RULE)
    return month


def _place(names: list[str], name: str, what: str) -> int:
    folded = [each.casefold() for each in names]
    if name and names and name.strip().casefold() not in folded:
        raise Refusal(f"There is no {what} called “{name}”.", rule=RULE)
    return folded.index(name.strip().casefold()) if name and names else 0


def _day_at(calendar: Calendar, year: int, month: int, day: int) -> int:
    name, days = calendar.months[month].name, calendar.months[month].days
    if day > days:
        raise Refusal(f"{name} has {counted(days, 'day')}.", rule=RULE)
    return day_of(calendar, Date(year, month, day))


class SetCalendar(Command):
    """Name the months, as in "Thaw 30, Seedtime 28", and the weekdays. The other fields give today's date."""

    months: Prose = ""
    weekdays: Prose = ""
    day: Annotated[int, Meta(ge=1, le=LONGEST_MONTH)] = 1
    month: Words = ""
    year: Annotated[int, Meta(ge=0, le=999_999)] = 1
    weekday: Words = ""

    def run(self, t: Table) -> None:
        today, weekdays = t.game.clock.day, _names(self.weekdays)
        calendar = Calendar(tuple(map(_month, _names(self.months))), tuple(weekdays))
        t.relied_on.add("clock")
        if calendar.months:
            month = _place([each.name for each in calendar.months], self.month, "month")
            calendar = replace(calendar, offset=_day_at(calendar, self.year, month, self.day) - today)
        if weekdays:
            first = (_place(weekdays, self.weekday, "weekday") - today + 1) % len(weekdays)
            calendar = replace(calendar, first_weekday=first)
        t.game.calendar = calendar
        t.say(f"The calendar is set. Today: {long_date(calendar, today)}.", kind="edit", rule=RULE)


class AddCalendarEvent(Command):
    """Mark a `day` of the clock. It comes again after `every` so many days. A `secret` one is the GM's alone."""

    text: Words
    day: Annotated[int, Meta(ge=1, le=10_000_000)]
    every: Days = 0
    secret: bool = False

    def run(self, t: Table) -> None:
        if not self.text.strip():
            raise Refusal("Say what happens.")
        if self.day <= t.game.clock.day:
            raise Refusal("Choose a day that is still to come.", rule=RULE)
        if len(t.game.calendar_events) >= MOST_EVENTS:
            raise Refusal(f"The calendar holds {MOST_EVENTS} events. Remove one first.")
        event = CalendarEvent(
            id=t.token(self.secret), text=self.text.strip(), day=self.day, every=self.every, secret=self.secret
        )
        t.game.calendar_events[event.id] = event
        _tell(t, event, f"On the calendar for {short_date(t.game.calendar, event.day)}")


class RemoveCalendarEvent(Command):
    """Take an event off the calendar."""

    event: Id

    def run(self, t: Table) -> None:
        if not (event := t.game.calendar_events.pop(self.event, None)):
            raise Refusal(STALE)
        _tell(t, event, "Off the calendar")


def _tell(t: Table, event: CalendarEvent, lead: str) -> None:
    t.say(f"{lead}: {event.text}", rule=RULE, to=GM_ONLY if event.secret else EVERYONE)


def _dawns(t: Table) -> Iterable[int]:
    return ((event.day - 1) * DAY for event in t.game.calendar_events.values())


def _fall_due(t: Table) -> Interruption:
    """A secret event must not stop the clock, which players can see."""
    today = t.game.clock.day
    due = sorted((each for each in t.game.calendar_events.values() if each.day <= today), key=lambda each: each.text)
    for event in due:
        _tell(t, event, f"Today, {short_date(t.game.calendar, today)}")
        if event.every:
            times = (today - event.day) // event.every + 1
            t.game.calendar_events[event.id] = replace(event, day=event.day + times * event.every)
        else:
            del t.game.calendar_events[event.id]
    return Interruption.NOTHING if all(each.secret for each in due) else Interruption.NOTICE


ALARMS.append(Alarm(_dawns, _fall_due))
