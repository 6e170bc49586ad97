"""A key whose entries are numbered by hex, joined to the hexes of a wilderness map."""

from msgspec.structs import replace

from rules.exploration.adventures import adventure_named, places_of
from rules.grid.hexes import numbered
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.state.adventures import Adventure
from rules.state.game import Game
from rules.state.regions import Region
from rules.table.command import Command, Id
from rules.table.table import Table
from rules.table.wording import counted
from rules.travel.regions import amend, region_named


def entries_by_hex(game: Game, adventure: str) -> dict[int, str]:
    """Of two entries for one hex, the first."""
    places = reversed(places_of(game, adventure))
    # A room numbered 1.2 is no hex, but one numbered 01.02 is.
    return {at: each.id for each in places if each.number[:2].isdecimal() and (at := numbered(each.number)) is not None}


def _join(t: Table, region: Region, adventure: Adventure, entries: dict[int, str]) -> None:
    joined = {at: replace(region.hexes[at], place=place) for at, place in entries.items() if at in region.hexes}
    amend(t, region, hexes=region.hexes | joined)
    t.relied_on.update(f"places/{each.place}" for each in joined.values())
    beyond = f" Not on the map: {len(entries) - len(joined):,}." * (len(joined) < len(entries))
    text = f"{adventure.name} is the key to {counted(len(joined), 'hex')} of {region.name}.{beyond}"
    t.say(text, kind="edit", to=GM_ONLY)


def join_unasked(t: Table, adventures: list[Adventure], regions: list[Region]) -> None:
    """Where only one map fits a key, whichever came first. No hex loses the entry that it has."""
    if not regions:
        return
    keys = [(each, entries) for each in adventures if (entries := entries_by_hex(t.game, each.id))]
    keyed = {land.place for region in t.game.regions.values() for land in region.hexes.values()} if keys else set()
    for adventure, entries in keys:
        maps = [t.game.regions[each.id] for each in regions]
        own = [each for each in maps if _has_any(each, entries)]
        new = {at: place for at, place in entries.items() if place not in keyed}
        free = [each for each in maps if keyed.isdisjoint(entries.values()) and _fits(t.game, each, new)]
        fitting = own or [each for each in free if each.name.casefold() == adventure.name.casefold()] or free
        if len(fitting) == 1:
            region = fitting[0]
            new = {at: each for at, each in new.items() if at not in region.hexes or _is_free(t.game, region, at)}
            if new.keys() & region.hexes.keys():
                _join(t, region, adventure, new)


def _has_any(region: Region, entries: dict[int, str]) -> bool:
    return any(at in region.hexes and region.hexes[at].place == place for at, place in entries.items())


def _is_free(game: Game, region: Region, at: int) -> bool:
    return at in region.hexes and region.hexes[at].place not in game.places


def _fits(game: Game, region: Region, entries: dict[int, str]) -> bool:
    return sum(_is_free(game, region, at) for at in entries) * 2 > len(entries)


class JoinHexKey(Command):
    """Give each hex of a wilderness map the place in an `adventure` that has its number."""

    region: Id
    adventure: Id

    def check_allowed(self, t: Table) -> None:
        region, adventure = region_named(t, self.region), adventure_named(t, self.adventure)
        if entries_by_hex(t.game, adventure.id).keys().isdisjoint(region.hexes):
            raise Refusal(f"No place in {adventure.name} has the number of one of these hexes, such as 0305.")

    def run(self, t: Table) -> None:
        adventure = adventure_named(t, self.adventure)
        _join(t, region_named(t, self.region), adventure, entries_by_hex(t.game, adventure.id))
