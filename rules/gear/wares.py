"""The kinds of item: the base list, and the campaign's own."""

from functools import cache

from rules.data_files import load
from rules.state.book import Book
from rules.state.items import Item, Ware


@cache
def _base() -> dict[str, Ware]:
    return {ware.key: ware for ware in load("gear/wares.toml", list[Ware])}


def ware(book: Book, key: str) -> Ware | None:
    return book.wares.get(key) or _base().get(key)


def ware_of(book: Book, item: Item) -> Ware:
    return book.wares.get(item.ware) or _base().get(item.ware) or Ware(key="", name=item.name, kind="gear")


def true_ware_of(book: Book, item: Item) -> Ware:
    return ware(book, item.true_ware) or ware_of(book, item)


def wares(book: Book) -> list[Ware]:
    foreign = () if book.choice("game") == "bx" else ("spellbook",)
    every = ({key: each for key, each in _base().items() if key not in foreign} | book.wares).values()
    return sorted((each for each in every if not each.needs or book.on(each.needs)), key=lambda each: each.name)


def reaches_of(book: Book, ware: Ware | None) -> tuple[int, ...]:
    return (book.on("ranges") and ware.house_ranges) or ware.ranges if ware else ()
