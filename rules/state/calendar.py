"""The GM's names for the clock's days, and what is set for them."""

from msgspec import Struct


class Month(Struct, frozen=True):
    name: str
    days: int


class Calendar(Struct, frozen=True, omit_defaults=True):
    """With no months, days go by their numbers."""

    months: tuple[Month, ...] = ()
    weekdays: tuple[str, ...] = ()
    offset: int = 0  # the days from the start of year 0 to the clock's first day
    first_weekday: int = 0


class CalendarEvent(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    text: str
    day: int
    every: int = 0  # days
    secret: bool = False


class Activity(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a character is doing with their downtime."""

    text: str
    ends: int
    cost: int = 0  # in copper
