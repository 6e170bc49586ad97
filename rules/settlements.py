"""Which settlement the party is in, and what things cost there. It goes only by what players know."""

from msgspec.structs import replace

from rules.state.game import Game
from rules.state.regions import Hex, SettlementSymbol
from rules.state.settlements import Settlement

HOME = "home"
USUAL: dict[str, Settlement] = {
    "village": Settlement(id="", name="The village", size="village", treasure_rate=75, bank=False, temple=2),
    "castle": Settlement(id="", name="The castle", size="castle", treasure_rate=90, bank=False, temple=6),
    "town": Settlement(id=HOME, name="Town"),
    "city": Settlement(id="", name="The city", size="city", temple=12),
}


def usual_settlement(key: str, name: str, size: SettlementSymbol) -> Settlement:
    return replace(USUAL[size], id=key, name=name or USUAL[size].name)


def spot_key(region: str, at: int) -> str:
    return f"{region}-{at}" if region else ""


def settlement_on(game: Game, region: str, at: int, land: Hex) -> Settlement | None:
    """One on a map has the usual terms for its size until the GM changes them. Its name is the map's."""
    if land.symbol not in USUAL:
        return None
    key, usual = spot_key(region, at), USUAL[land.symbol]
    stored = game.settlements.get(key, usual)
    return replace(stored, id=key, name=land.label or stored.name, size=usual.size)


def off_the_map(game: Game, key: str) -> Settlement | None:
    return game.settlements.get(key) or (USUAL["town"] if key == HOME else None)


def settlement_here(game: Game) -> Settlement | None:
    """With no map, a party that is neither underground nor on the road is in the town that it last visited."""
    journey, visit = game.journey, game.visit
    if game.crawl.depth:
        return None
    if visit and (visit.yards_gone, visit.spot) == (journey.yards_gone, spot_key(journey.region, journey.at)):
        return off_the_map(game, visit.settlement)
    if journey.knows_lost:
        return None
    if journey.region in game.explored:
        land = game.explored[journey.region].hexes.get(journey.at, Hex())
        return settlement_on(game, journey.region, journey.at, land)
    if journey.on_the_road:
        return None
    return off_the_map(game, visit.settlement if visit else HOME) or off_the_map(game, HOME)


def is_lodged(game: Game, creature_id: str, day: int) -> bool:
    stay, here = game.lodgings.get(creature_id), settlement_here(game)
    return bool(stay and here and stay.settlement == here.id and stay.first <= day <= stay.last)


def price_in(settlement: Settlement | None, key: str, usual: int | None) -> int | None:
    """In whole copper, rounded up. None for what cannot be had there."""
    if not settlement:
        return usual
    if key in settlement.own_prices:
        return settlement.own_prices[key]
    return None if usual is None else -(-usual * settlement.prices // 100)
