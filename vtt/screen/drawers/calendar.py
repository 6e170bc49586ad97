"""The calendar: this month, and what falls due."""

from itertools import pairwise
from typing import NamedTuple

from rules.clock import dates
from rules.engine import system_of
from rules.gear.values import money
from rules.state.calendar import Calendar, CalendarEvent
from rules.state.clock import DAY
from rules.town import wages
from rules.visibility.hirelings import HirelingsView, hirelings_view
from rules.visibility.view import View
from vtt.screen.drawers.registry import Context, Opened, drawer

DAYS_AHEAD, WEEK, WIDEST_WEEK, PLAIN_MONTH = 400, 7, 10, 28


class Due(NamedTuple):
    day: int
    words: str
    every: int = 0  # days
    event: CalendarEvent | None = None

    def falls_on(self, day: int) -> bool:
        return day == self.day or bool(self.every and day > self.day and (day - self.day) % self.every == 0)


class Square(NamedTuple):
    number: int
    is_today: bool
    due: str


def falling_due(view: View, known: HirelingsView) -> list[Due]:
    system, names = system_of(view.book), {row.id: row.name for row in view.sides[0].rows}
    due = [Due(it.ends // DAY + 1, f"{names.get(key, '')}: {it.text} ends") for key, it in known.activities.items()]
    due += [Due(day, f"{names.get(key, '')}: a project ends") for key, day in known.project_ends]
    for terms in (each.terms for each in known.employees if each.serving and view.book.on("wages")):
        if terms.kind != "retainer":
            words = f"Wages of {wages.title(terms)}, {money(system, wages.bill(terms))}"
            due.append(Due(max(view.clock.day, terms.charged_through + 1), words, wages.MONTH))
    due += [Due(each.day, each.text, each.every, each) for each in known.events]
    return sorted(due, key=lambda each: (each.day, each.words))


def month_of(calendar: Calendar, today: int, due: list[Due]) -> tuple[tuple[str, ...], list[list[Square | None]]]:
    """The heads of its columns, and its weeks. With no months, it is four weeks of the clock's days."""
    if calendar.months:
        date = dates.date_of(calendar, today)
        first, length, number = today - date.day + 1, calendar.months[date.month].days, 1
    else:
        first = number = today - (today - 1) % PLAIN_MONTH
        length = PLAIN_MONTH
    heads = calendar.weekdays if len(calendar.weekdays) <= WIDEST_WEEK else ()
    squares: list[Square | None] = [None] * (dates.weekday_of(calendar, first) if heads else 0)
    for place, day in enumerate(range(first, first + length)):
        squares.append(Square(number + place, day == today, "; ".join(it.words for it in due if it.falls_on(day))))
    width = len(heads) or WEEK
    return heads, [squares[start:end] for start, end in pairwise(range(0, len(squares) + width, width))]


@drawer("calendar")
def calendar(opened: Opened) -> Context:
    view, known = opened.scene.view, opened.known(hirelings_view)
    own, today, due = known.calendar, view.clock.day, falling_due(view, known)
    heads, weeks = month_of(own, today, due)
    return {
        "known": known,
        "date": lambda day: dates.long_date(own, day),
        "today": dates.date_of(own, today) if own.months else None,
        "weekday": own.weekdays[dates.weekday_of(own, today)] if own.weekdays else "",
        "months": ", ".join(f"{each.name} {each.days}" for each in own.months),
        "days": [(day, dates.long_date(own, day)) for day in range(today + 1, today + DAYS_AHEAD + 1) if view.gm],
        "due": due,
        "heads": heads,
        "weeks": weeks,
    }
