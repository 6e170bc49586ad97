from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from msgspec import Struct

from rules.effects.describing import Played, power_words
from rules.state.book import Book
from rules.state.effects import Power

Kind = Literal["spell", "monster", "item", "gear", "condition"]


class Heading(NamedTuple):
    """An entry in the book's contents. It is cheap to make, and its article is written only when it is opened."""

    kind: Kind
    key: str
    name: str
    text: str
    brief: str = ""

    @property
    def subject(self) -> str:
        return f"{self.kind}.{self.key}"


class PowerLine(NamedTuple):
    name: str
    text: str
    figures: str


class Article(Struct, kw_only=True):
    kind: Kind
    name: str
    brief: str  # what sort of thing it is
    text: str = ""
    figures: dict[str, str] = {}
    powers: list[PowerLine] = []
    played: Played | None = None
    rule: str = ""
    secret: bool = False  # players cannot read this


def stated(figures: Mapping[str, object]) -> dict[str, str]:
    """Without the blanks."""
    return {label: str(value) for label, value in figures.items() if value}


def power_lines(book: Book, powers: Iterable[Power]) -> list[PowerLine]:
    lines = (PowerLine(each.name, each.text, power_words(book, each)) for each in powers)
    return list(dict.fromkeys(filter(any, lines)))


def in_words(tags: Iterable[str], joint: str = ", ") -> str:
    return joint.join(tags).replace("_", " ")
