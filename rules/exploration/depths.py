"""Which of an adventure's places lie in a dungeon, and how deep."""

import re

from rules.state.crawl import Place
from rules.state.game import Game

DEEPEST = 20
_HEX = re.compile(r"\d{4}|\d\d\.\d\d|.*,.*")
_LEVEL = re.compile(r"\b(?:level|lvl) (\d\d?)\b", re.IGNORECASE)
_OPEN_AIR = re.compile(
    r"\b(?:village|town|hamlet|wilderness|overland|surface|outdoors?|hex(?:es|crawl)?|region)\b", re.IGNORECASE
)


def printed_depth(place: Place) -> int:
    """The number in its level's name, or 0."""
    return min(DEEPEST, int(found[1])) if (found := _LEVEL.search(place.level)) else 0


def is_dungeon_room(game: Game, place: Place) -> bool:
    adventure = game.adventures.get(place.adventure)
    if not adventure or adventure.above_ground or _HEX.fullmatch(place.number):
        return False
    return bool(printed_depth(place)) or not _OPEN_AIR.search(place.level or adventure.name)
