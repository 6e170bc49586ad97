"""Every drawer. Defining one registers it, so this imports them all."""

from vtt.screen.drawers import (
    book,
    bx,
    crawl,
    doors_and_traps,
    editing,
    encounters,
    fights,
    find,
    imports,
    languages,
    library,
    people,
    roll_under,
    rulebook,
    sheets,
    shop,
)

__all__ = [
    "book",
    "bx",
    "crawl",
    "doors_and_traps",
    "editing",
    "encounters",
    "fights",
    "find",
    "imports",
    "languages",
    "library",
    "people",
    "roll_under",
    "rulebook",
    "sheets",
    "shop",
]
