"""The map that the party keeps. All that players are told of the wilderness comes from it."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.grid.hexes import SIDES, hex_number, neighbour, opposite
from rules.state.game import Game
from rules.state.journey import Explored, Straying
from rules.state.regions import Hex, Region

_BLANK = Explored()


def region_underfoot(game: Game) -> Region | None:
    region = game.regions.get(game.journey.region)
    return region if region and game.journey.at in region.hexes else None


def party_map(game: Game) -> Explored:
    return game.explored.get(game.journey.region, _BLANK)


def true_hex(game: Game, region: Region) -> int:
    """A secret."""
    return game.straying.at if game.straying and game.straying.at in region.hexes else game.journey.at


def believed_land(game: Game) -> Hex:
    """A party that knows it is lost does not take itself to be in the settlement that it has missed."""
    if not region_underfoot(game):
        return Hex(terrain=game.journey.terrain)
    land = party_map(game).hexes.get(game.journey.at, Hex())
    return Hex(terrain=land.terrain) if game.journey.knows_lost and land.is_settlement else land


def true_land(game: Game) -> Hex:
    """A secret."""
    region = region_underfoot(game)
    return region.hexes[true_hex(game, region)] if region else believed_land(game)


def name_of_hex(at: int, land: Hex | None) -> str:
    return land.label if land and land.label else f"hex {hex_number(at)}"


def _in_sight(region: Region, at: int) -> dict[int, Hex]:
    return {each: region.hexes[each].from_afar() for each in region.around(at)} | {at: region.hexes[at].from_within()}


def with_notes(noted: Mapping[int, Hex], seen: Mapping[int, Hex]) -> dict[int, Hex]:
    """A site stays on the map when its hex is seen again from too far off to make it out."""
    hexes = dict(noted)
    for at, land in seen.items():
        old = noted.get(at)
        is_plain = not (land.symbol or land.label)
        hexes[at] = replace(land, symbol=old.symbol, label=old.label) if old and is_plain else land
    return hexes


def look_around(game: Game, region: Region) -> None:
    at, old = game.journey.at, party_map(game)
    is_new = at not in old.visited
    if lost := game.straying:
        noted = _as_mistaken(region, old.hexes, at, true_hex(game, region), lost)
        game.straying = replace(
            lost,
            seen=with_notes(lost.seen, _in_sight(region, true_hex(game, region))),
            misnoted={each: old.hexes.get(each) for each in noted} | lost.misnoted,
            not_visited=(*lost.not_visited, at) if is_new else lost.not_visited,
        )
        hexes = old.hexes | noted
    else:
        hexes = with_notes(old.hexes, _in_sight(region, at)) | {at: region.hexes[at].from_within()}
    game.explored[region.id] = Explored(hexes, (*old.visited, at) if is_new else old.visited)


def _as_mistaken(region: Region, noted: dict[int, Hex], believed: int, really: int, lost: Straying) -> dict[int, Hex]:
    """A lost party draws what it really sees, where it thinks that it is, and turned as its course is.

    It draws only on blank paper, since a map that changed would tell it that it is lost.
    """
    here, new = region.hexes[really].from_within(), dict[int, Hex]()
    for side in SIDES:
        at = neighbour(region.layout, believed, side)
        if at in region.hexes and at not in noted:
            land = region.hexes.get(neighbour(region.layout, really, side + lost.veer), Hex(terrain=here.terrain))
            beside = [noted.get(each) or new.get(each) for each in (neighbour(region.layout, at, s) for s in SIDES)]
            ways = {way: _joined(way, land, beside, lost.veer) for way in ("roads", "rivers")}
            new[at] = Hex(terrain=land.terrain, roads=ways["roads"], rivers=ways["rivers"])
    underfoot = noted.get(believed, Hex(terrain=here.terrain))
    is_find = here.symbol and not underfoot.symbol and really not in lost.trail[:-1]
    if is_find and not noted.get(really, Hex()).symbol:
        new[believed] = replace(underfoot, symbol=here.symbol, label=here.label)
    return new


def _joined(way: str, land: Hex, beside: list[Hex | None], veer: int) -> tuple[int, ...]:
    """Roads and rivers meet those that are drawn already, as they would on a true map."""
    return tuple(
        side
        for side, other in enumerate(beside)
        if (opposite(side) in getattr(other, way) if other else (side + veer) % 6 in getattr(land, way))
    )


def redraw(game: Game, lost: Straying) -> None:
    """Rub out what was drawn in the wrong place, and put it where it belongs."""
    old = party_map(game)
    kept = {at: land for at, land in (old.hexes | lost.misnoted).items() if land}
    visited = [at for at in old.visited if at not in lost.not_visited]
    game.explored[game.journey.region] = Explored(
        with_notes(kept, lost.seen), tuple(dict.fromkeys([*visited, *lost.trail]))
    )
