"""The kinds of work that can be hired, and their usual pay."""

from functools import cache

from rules.data_files import load
from rules.refusal import Refusal
from rules.state.book import Book
from rules.state.hirelings import Trade
from rules.table.system import System

STANDARD_WAGE, HALF_SHARE = 100, 50
SHARES = {0: "no share", 25: "a quarter share", 50: "a half share", 100: "a full share"}


@cache
def listed_trades() -> dict[str, Trade]:
    return {trade.key: trade for trade in load("town/trades.toml", list[Trade])}


def adventuring_trades(system: System, book: Book) -> dict[str, Trade]:
    """They bring whatever their own starting money buys."""
    return {
        key: Trade(key=key, name=name, kind="retainer", wage=STANDARD_WAGE, share=HALF_SHARE)
        for key, name in system.recruitable_classes(book).items()
    }


def trades(system: System, book: Book) -> dict[str, Trade]:
    return adventuring_trades(system, book) | listed_trades()


def trades_on_offer(system: System, book: Book) -> dict[str, Trade]:
    """Elves and dwarves are peoples of B/X alone."""
    foreign = () if book.choice("game") == "bx" else ("_elf", "_dwarf")
    return {key: trade for key, trade in trades(system, book).items() if not key.endswith(foreign)}


def trade_named(system: System, book: Book, key: str) -> Trade:
    if not (trade := trades(system, book).get(key)):
        raise Refusal("There is no such trade.")
    return trade


def period(kind: str) -> str:
    return "day" if kind == "retainer" else "month"
