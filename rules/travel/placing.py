"""The GM puts the party on a map, and changes what its own map shows."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.state.journey import Explored
from rules.state.regions import Region
from rules.table.command import Command, Id, Words
from rules.table.table import Table
from rules.travel.distance import RULE
from rules.travel.party_map import look_around, name_of_hex, party_map, redraw, region_underfoot
from rules.travel.regions import HexNumber, check_on_map, hex_called, region_named


class PlaceParty(Command):
    """Put the party in a `hex` of a wilderness map, or at the place or hex number in `at`, and let it know where it is.

    With neither, it starts in a settlement. With no `region`, it travels without a map.
    """

    region: Id = ""
    hex: HexNumber | None = None
    at: Words = ""

    def run(self, t: Table) -> None:
        game, region = t.game, region_named(t, self.region) if self.region else None
        at = self.chosen(region) if region else 0
        if game.straying and region_underfoot(game):
            redraw(game, game.straying)
        game.straying = None
        unplanned = replace(game.journey, route=(), proposed=(), proposer="", trail=(), yards=0, yards_left=None)
        game.journey = replace(unplanned, region=self.region, at=at, destination="", knows_lost=False)
        if region:
            look_around(game, region)
            name = name_of_hex(at, party_map(game).hexes[at])
            t.say(f"The party is {'at' if party_map(game).hexes[at].label else 'in'} {name}.", kind="edit", rule=RULE)
        else:
            t.say("The party travels without a map.", kind="edit", rule=RULE)

    def chosen(self, region: Region) -> int:
        if self.hex is not None:
            at = self.hex
        elif self.at.strip():
            at = hex_called(self.at, {at: land.label for at, land in region.hexes.items()})
        else:
            hexes = sorted(region.hexes)
            settled = sorted(
                (at for at in hexes if region.hexes[at].is_settlement), key=lambda at: self.rank(region, at)
            )
            at = settled[0] if settled else hexes[len(hexes) // 2]
        check_on_map(region, [at])
        return at

    @staticmethod
    def rank(region: Region, at: int) -> tuple[bool, bool]:
        return region.hexes[at].hidden, region.hexes[at].symbol not in ("town", "city")


class RevealHexes(Command):
    """Put hexes on the party's map as they truly are, or with none the whole region. `forget` rubs them out instead."""

    region: Id
    hexes: Annotated[list[HexNumber], Meta(max_length=5_000)] = []
    forget: bool = False

    def run(self, t: Table) -> None:
        game, region = t.game, region_named(t, self.region)
        check_on_map(region, self.hexes)
        chosen, old = set(self.hexes or region.hexes), game.explored.get(region.id, Explored())
        underfoot = region is region_underfoot(game)
        if self.forget:
            chosen -= {game.journey.at, *region.around(game.journey.at)} if underfoot else set()
            hexes = {at: land for at, land in old.hexes.items() if at not in chosen}
            game.explored[region.id] = Explored(hexes, tuple(at for at in old.visited if at not in chosen))
        else:
            seen = {at: region.hexes[at].from_within() for at in sorted(chosen)}
            game.explored[region.id] = Explored(old.hexes | seen, old.visited)
        if underfoot and (lost := game.straying):
            game.straying = replace(lost, misnoted={at: was for at, was in lost.misnoted.items() if at not in chosen})
        if underfoot and party_map(game) != old:
            t.say(f"The party's map {'shrinks' if self.forget else 'grows'}.", kind="edit", rule=RULE)
