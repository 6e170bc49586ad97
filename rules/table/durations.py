"""Lengths of game time, as people write and read them."""

import re

from rules.dice import parse
from rules.refusal import Refusal
from rules.state.book import Book
from rules.state.clock import DAY, HOUR, MINUTE, TURN
from rules.table.table import Table
from rules.table.wording import counted

_UNITS = {"minute": MINUTE, "turn": TURN, "hour": HOUR, "day": DAY, "week": 7 * DAY}
_DURATION = re.compile(r"([\dd+\- ]+?)\s*(round|minute|turn|hour|day|week)s?(?:\s*\+\s*(\d+)/level|(/level))?", re.I)
LONGEST = 3650 * DAY


def is_duration(text: str) -> bool:
    return bool(_DURATION.fullmatch(text.strip()))


def is_no_time(text: str) -> bool:
    """Such as "0 turns" or "-3 turns", which `roll_duration` would round up to one."""
    found = _DURATION.fullmatch(text.strip())
    return found is not None and parse(found[1]).term.bounds()[1] < 1


def roll_duration(t: Table, text: str, *, level: int = 1, secret: bool = False) -> int:
    """Seconds for "3 rounds", "2d4 turns", "6 turns +1/level" or "1 turn/level"."""
    found = _DURATION.fullmatch(text.strip())
    if not found:
        raise Refusal(f"“{text}” is not a length of time. Try “3 rounds” or “2d4 turns”.")
    number = t.roll(parse(found[1]), secret=secret).total
    number = number * level if found[4] else number + int(found[3] or 0) * level
    seconds = max(1, number) * _UNITS.get(found[2].lower(), t.book.round_seconds)
    if seconds > LONGEST:
        raise Refusal("Keep a length of time under ten years.")
    return seconds


def span(book: Book, seconds: int) -> str:
    """Rounded up, in the unit that a table would use."""
    if seconds < TURN:
        return counted(-(-seconds // book.round_seconds), "round")
    if seconds <= 4 * HOUR:
        return counted(-(-seconds // TURN), "turn")
    if seconds < 2 * DAY:
        return counted(-(-seconds // HOUR), "hour")
    return counted(-(-seconds // DAY), "day")
