"""The GM's brushes for a wilderness map, and what is written about one hex."""

from itertools import pairwise
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from rules.grid.hexes import Layout, hex_line, neighbours, opposite, side_toward
from rules.refusal import Refusal
from rules.state.regions import Hex, Region, Symbol, Terrain
from rules.table.command import Command, Id, Prose
from rules.table.table import Table
from rules.travel.regions import HexNumber, amend, check_on_map, region_named

Way = Literal["roads", "rivers"]
Stroke = Annotated[list[HexNumber], Meta(min_length=1, max_length=5_000)]


def lay_way(layout: Layout, hexes: dict[int, Hex], way: Way, along: list[int]) -> None:
    """Join each hex to the next, which it touches."""
    for one, other in pairwise(along):
        side = side_toward(layout, one, other)
        if side is not None and one in hexes and other in hexes:
            for at, leaving in ((one, side), (other, opposite(side))):
                hexes[at] = _with(hexes[at], way, {*getattr(hexes[at], way), leaving})


def _with(old: Hex, way: Way, sides: set[int]) -> Hex:
    return replace(old, **{way: tuple(sorted(sides))})


class PaintHexes(Command):
    """Give hexes a terrain or a symbol. With `fill`, so too all of the same terrain that is joined to them."""

    region: Id
    hexes: Stroke
    terrain: Terrain | None = None
    symbol: Symbol | None = None
    fill: bool = False

    def run(self, t: Table) -> None:
        region = region_named(t, self.region)
        check_on_map(region, self.hexes)
        changes = self.given("terrain", "symbol")
        painted = self.joined(region) if self.fill else self.hexes
        amend(t, region, hexes=region.hexes | {at: replace(region.hexes[at], **changes) for at in painted})

    def joined(self, region: Region) -> list[int]:
        found, met = list(self.hexes), set(self.hexes)
        for at in found:
            terrain = region.hexes[at].terrain
            alike = [each for each in region.around(at) if each not in met and region.hexes[each].terrain == terrain]
            met.update(alike)
            found.extend(alike)
        return found


class DrawWay(Command):
    """Lay a road or a river through hexes, in order. Gaps between them are bridged by the straightest line."""

    region: Id
    hexes: Stroke
    way: Way

    def run(self, t: Table) -> None:
        region = region_named(t, self.region)
        check_on_map(region, self.hexes)
        if len(set(self.hexes)) < 2:
            raise Refusal("Draw it from one hex to another.")
        hexes = dict(region.hexes)
        for one, other in pairwise(self.hexes):
            line = hex_line(region.layout, one, other)
            t.effort.spend(len(line) * 20)
            lay_way(region.layout, hexes, self.way, line)
        amend(t, region, hexes=hexes)


class EraseWays(Command):
    """Take the roads or the rivers out of hexes, or with no `way`, both."""

    region: Id
    hexes: Stroke
    way: Way | None = None

    def run(self, t: Table) -> None:
        region = region_named(t, self.region)
        check_on_map(region, self.hexes)
        hexes = dict(region.hexes)
        ways: tuple[Way, ...] = (self.way,) if self.way else ("roads", "rivers")
        for at in self.hexes:
            for way in ways:
                hexes[at] = _with(hexes[at], way, set())
                for side, beside in enumerate(neighbours(region.layout, at)):
                    if beside in hexes:
                        hexes[beside] = _with(hexes[beside], way, {*getattr(hexes[beside], way)} - {opposite(side)})
        amend(t, region, hexes=hexes)


class EditHex(Command):
    """Change what is in one hex. `entrance` is the place that its site leads to, and `map` the map."""

    region: Id
    hex: HexNumber
    terrain: Terrain | None = None
    symbol: Symbol | None = None
    label: Annotated[str, Meta(max_length=60)] | None = None
    hidden: bool | None = None
    notes: Prose | None = None
    place: Id | None = None
    entrance: Id | None = None
    map: Id | None = None

    def run(self, t: Table) -> None:
        region = region_named(t, self.region)
        check_on_map(region, [self.hex])
        for shelf, key in (("places", self.place), ("places", self.entrance), ("charts", self.map)):
            if key and key not in getattr(t.game, shelf):
                raise Refusal(f"There is no such {'map' if shelf == 'charts' else 'place'}.")
            t.relied_on.update([f"{shelf}/{key}"] if key else [])
        given = self.given("terrain", "symbol", "label", "hidden", "notes", "place", "entrance", chart="map")
        changed = replace(region.hexes[self.hex], **given)
        amend(t, region, hexes=region.hexes | {self.hex: changed})
