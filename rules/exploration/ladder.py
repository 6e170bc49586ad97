"""The ladder of tries, shared by searching a place and examining an item."""

from typing import NamedTuple

from rules.state.book import Book
from rules.state.clock import HOUR, TURN
from rules.state.crawl import Tries
from rules.table.table import Table

RULE = "search-again"


class Rung(NamedTuple):
    longest: int
    unit: int = 0  # a find takes 1d6 of these; with none, it takes the longest time too
    barred: str = ""


_RUNGS = (Rung(TURN), Rung(TURN), Rung(HOUR, TURN), Rung(6 * HOUR, HOUR))


def next_rung(book: Book, tries: Tries, kind: str, today: int) -> Rung:
    count, last_day = tries.get(kind, (0, 0))
    rule = book.choice("searching")
    if rule == "once":
        return Rung(TURN, barred="There is one try, and it has been made." if count else "")
    rung = _RUNGS[min(count, len(_RUNGS) - 1)] if rule == "ladder" else Rung(TURN)
    daily = count >= (len(_RUNGS) if rule == "ladder" else 1)
    return rung._replace(
        barred="That can be tried once a day: try again tomorrow." if daily and last_day == today else ""
    )


def time_taken(t: Table, rung: Rung, found: bool) -> int:
    return t.roll("1d6", secret=True).total * rung.unit if found and rung.unit else rung.longest


def tried(tries: Tries, kind: str, today: int) -> Tries:
    return {**tries, kind: (tries.get(kind, (0, 0))[0] + 1, today)}
