"""Saving a wilderness map that was read from another program's file."""

from itertools import pairwise
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.grid.hexes import Layout, column_and_row, hex_line, hex_number, hexes_apart
from rules.refusal import Refusal
from rules.state.regions import LAST_LINE, MOST_HEXES, Hex, Symbol, Terrain
from rules.table.command import Command, Name, Prose
from rules.table.effort import Effort, TooMuch
from rules.table.table import Table
from rules.travel.hex_keys import join_unasked
from rules.travel.painting import Way, lay_way
from rules.travel.regions import HexNumber, Miles, add_region

Hexes = Annotated[list[HexNumber], Meta(max_length=MOST_HEXES)]
_STEP = 10  # the effort of one hex of a road


class Site(Struct, omit_defaults=True):
    hex: HexNumber
    label: Annotated[str, Meta(max_length=60)] = ""
    symbol: Symbol = ""
    hidden: bool = False
    notes: Prose = ""


class ImportRegion(Command):
    """Save a whole wilderness map. `terrain` lists the hexes of each kind, and a road or river those that it passes.

    With `hide_sites`, whatever is named and is no settlement starts hidden.
    """

    name: Name
    terrain: dict[Terrain, Hexes]
    miles: Miles = 6
    layout: Layout = "even_columns"
    sites: Annotated[list[Site], Meta(max_length=MOST_HEXES)] = []
    roads: Annotated[list[Hexes], Meta(max_length=MOST_HEXES)] = []
    rivers: Annotated[list[Hexes], Meta(max_length=MOST_HEXES)] = []
    hide_sites: bool = False

    def run(self, t: Table) -> None:
        region = add_region(t, self.name, self.hexes(t.effort), self.miles, self.layout)
        join_unasked(t, list(t.game.adventures.values()), [region])

    def hexes(self, effort: Effort) -> dict[int, Hex]:
        plain = {terrain: Hex(terrain=terrain) for terrain in self.terrain}
        hexes = dict(sorted({at: plain[terrain] for terrain, many in self.terrain.items() for at in many}.items()))
        if not hexes:
            raise Refusal("A wilderness map needs a hex. Give some of them a terrain.")
        if beyond := [at for at in hexes if max(column_and_row(at)) > LAST_LINE]:
            raise Refusal(f"There can be no hex {hex_number(beyond[0])}: columns and rows end at {LAST_LINE}.")
        for site in (each for each in self.sites if each.hex in hexes):
            land = replace(hexes[site.hex], label=site.label, symbol=site.symbol, notes=site.notes)
            is_site = bool(site.label or site.symbol) and not land.is_settlement
            hexes[site.hex] = replace(land, hidden=site.hidden or (self.hide_sites and is_site))
        ways: dict[Way, list[list[int]]] = {"roads": self.roads, "rivers": self.rivers}
        steps = [(way, *step) for way, lines in ways.items() for line in lines for step in pairwise(line)]
        try:
            effort.spend(sum(1 + hexes_apart(self.layout, one, other) * _STEP for _, one, other in steps))
        except TooMuch:
            raise Refusal("That map's roads and rivers are too long: they may pass 25,000 hexes in all.") from None
        for way, one, other in steps:
            lay_way(self.layout, hexes, way, hex_line(self.layout, one, other))
        return hexes
