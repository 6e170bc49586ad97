"""Every drawer. Defining one registers it, so this imports them all."""

from vtt.screen.drawers import (
    bx,
    crawl,
    editing,
    encounters,
    fights,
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
    "bx",
    "crawl",
    "editing",
    "encounters",
    "fights",
    "imports",
    "languages",
    "library",
    "people",
    "roll_under",
    "rulebook",
    "sheets",
    "shop",
]
