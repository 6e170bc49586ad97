"""What the haul needs to know of where the party is."""

from rules.exploration.going import called
from rules.exploration.whereabouts import here
from rules.gear.carriers import is_along
from rules.grid.hexes import hex_number
from rules.settlements import settlement_here
from rules.state.game import Game
from rules.state.haul import Carrier

_NO_GRAZING = ("desert", "barren", "mountains", "sea", "lake")


def _spot(game: Game, at: int) -> str:
    region = game.journey.region
    return f"{region}/{at if region else 0}/{'below' if game.crawl.depth else 'above'}"


def true_spot(game: Game) -> str:
    """A secret, since a lost party is not in the hex that it thinks."""
    return _spot(game, (game.straying or game.journey).at)


def believed_spot(game: Game) -> str:
    return _spot(game, game.journey.at)


def spot_name(game: Game) -> str:
    if (place := here(game)) and place.known_as:
        return f"{'At' if place.is_spot else 'In'} {called(place)}"
    words, journey = "Underground" if game.crawl.depth else "Out of doors", game.journey
    return f"{words}, in hex {hex_number(journey.at)}" if journey.region and not journey.knows_lost else words


def has_grazing(game: Game, beast: Carrier) -> bool:
    """By the land on the party's own map, or hunger would tell it that it is lost."""
    journey = game.journey
    if game.crawl.depth and is_along(game, beast):
        return False
    if game.provisions.boarded or settlement_here(game):
        return True
    noted = game.explored[journey.region].hexes.get(journey.at) if journey.region in game.explored else None
    terrain = noted.terrain if noted else journey.terrain
    return terrain not in _NO_GRAZING or (beast.kind, terrain) == ("camel", "desert")
