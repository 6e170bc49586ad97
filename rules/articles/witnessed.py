"""Spells and monsters that the party has seen, going by the log, since they may have left the table."""

import re
from collections.abc import Iterable

from rules.articles.article import Article
from rules.articles.monsters import as_seen, unnumbered
from rules.articles.spells import spell_article
from rules.bx.tables import BASE_SPELLS, spells, stat_blocks
from rules.state.book import Book
from rules.visibility import View
from rules.visibility.lines import Line

_ARRIVAL = re.compile(r" appears?\.$")


def names_witnessed(book: Book, text: str) -> list[str]:
    if book.choice("game") != "bx":
        return []
    if cast := text.partition(" casts ")[2]:
        names = (each.name for each in (BASE_SPELLS | book.spells).values())
        return [name for name in names if cast.startswith((f"{name} on ", f"{name} from ", f"{name}."))]
    return [each.name for each in stat_blocks().values() if each.name in text] if _ARRIVAL.search(text) else []


def witnessed(view: View, name: str, lines: Iterable[Line]) -> list[Article]:
    name, told = unnumbered(name), (line.text for line in lines if line.kind == "event" and not line.undone)
    if not any(name in names_witnessed(view.book, text) for text in told):
        return []
    return [spell_article(view, each.key) for each in spells(view.book) if each.name == name] or [as_seen(view, name)]
