"""What the party has to eat and drink, and who needs it. All of it is known to the players."""

from rules.settlements import is_lodged, settlement_here
from rules.state.creature import Creature
from rules.state.game import Game
from rules.state.regions import Hex
from rules.travel.party_map import believed_land

RULE = "provisions"
RATIONS = ("ration", "iron_ration")  # in the order in which they are eaten
DRY = ("desert", "barren", "sea")


def eaters(game: Game) -> list[Creature]:
    """Someone who has been turned to stone needs nothing."""
    return [each for each in game.party() if all(c.key != "petrified" or c.hidden for c in each.conditions)]


def carried(game: Game, *wares: str) -> int:
    return sum(item.count for pack in game.party_packs() for item in pack.items if item.ware in wares)


def fresh_meals(game: Game, day: int) -> int:
    return game.provisions.fresh if day <= game.provisions.fresh_until else 0


def full_skins(game: Game) -> int:
    return max(0, carried(game, "waterskin") - game.provisions.drunk)


def is_boarded(game: Game) -> bool:
    """In a settlement, meals are part of the cost of living. With no map, upkeep buys them between journeys."""
    is_camping = game.journey.today and game.clock.now < game.journey.today.ends
    is_paid_for = game.journey.region or (game.book.on("upkeep") and not is_camping)
    return game.provisions.boarded or bool(is_paid_for and settlement_here(game))


def days_lodged(game: Game) -> int:
    """From today, for how long everyone's bed and board is paid for."""
    today, party = game.clock.day, eaters(game)
    if not party or not all(is_lodged(game, each.id, today) for each in party):
        return 0
    return min(game.lodgings[each.id].last for each in party) - today + 1


def _is_watered(land: Hex) -> bool:
    return land.terrain not in DRY or bool(land.rivers) or land.is_settlement


def has_water(game: Game) -> bool:
    return bool(game.provisions.spring and game.clock.now <= game.provisions.spring) or land_has_water(game)


def land_has_water(game: Game) -> bool:
    if game.provisions.water != "by_the_land":
        return game.provisions.water == "at_hand"
    return not game.crawl.depth and _is_watered(believed_land(game))


def days_of_food(game: Game) -> int:
    mouths = len(eaters(game))
    return (carried(game, *RATIONS) + fresh_meals(game, game.clock.day)) // max(1, mouths)


def days_of_water(game: Game) -> int:
    return full_skins(game) // max(1, len(eaters(game)))
