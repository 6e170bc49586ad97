"""A day of the clock, as the campaign's calendar names it."""

from typing import NamedTuple

from rules.state.calendar import Calendar


class Date(NamedTuple):
    year: int
    month: int  # from 0
    day: int  # from 1


def year_length(calendar: Calendar) -> int:
    return sum(month.days for month in calendar.months)


def date_of(calendar: Calendar, day: int) -> Date:
    """For a calendar that has months."""
    year, rest = divmod(calendar.offset + day - 1, year_length(calendar))
    month = 0
    while rest >= calendar.months[month].days:
        rest -= calendar.months[month].days
        month += 1
    return Date(year, month, rest + 1)


def day_of(calendar: Calendar, date: Date) -> int:
    earlier = sum(month.days for month in calendar.months[: date.month])
    return date.year * year_length(calendar) + earlier + date.day - calendar.offset


def weekday_of(calendar: Calendar, day: int) -> int:
    return (calendar.first_weekday + day - 1) % (len(calendar.weekdays) or 7)


def short_date(calendar: Calendar, day: int) -> str:
    if not calendar.months:
        return f"day {day}"
    date = date_of(calendar, day)
    return f"{date.day} {calendar.months[date.month].name}"


def long_date(calendar: Calendar, day: int) -> str:
    weekday = f"{calendar.weekdays[weekday_of(calendar, day)]}, " if calendar.weekdays else ""
    if not calendar.months:
        return f"{weekday}day {day}" if weekday else f"Day {day}"
    return f"{weekday}{short_date(calendar, day)}, year {date_of(calendar, day).year}"
