"""Every spell, monster and magic item that comes with Rushlight, and how much of it the table plays."""

from typing import NotRequired, TypedDict

from rules.articles.monsters import monster_text
from rules.bx.tables import spells, stat_blocks
from rules.effects.describing import Played, played
from rules.effects.items import item_played
from rules.gear.catalogue import magic_kinds
from rules.state.book import Book


class PrintedEntry(TypedDict):
    kind: str
    key: str
    name: str
    text: str
    stars: NotRequired[int]
    played: Played


def printed_entries() -> list[PrintedEntry]:
    book = Book("classic")
    entries = [
        PrintedEntry(kind="spell", key=it.key, name=it.name, text=it.text, played=played(book, it.powers))
        for it in spells(book)
    ]
    entries += [
        PrintedEntry(
            kind="monster", key=key, name=it.name, text=monster_text(it), stars=it.stars, played=played(book, it.powers)
        )
        for key, it in stat_blocks().items()
    ]
    entries += [
        PrintedEntry(kind="item", key=key, name=it.name, text=it.text, played=item_played(book, it))
        for key, it in magic_kinds(book).items()
    ]
    return entries
