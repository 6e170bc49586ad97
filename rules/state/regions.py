"""Wilderness maps. Each is frozen, so that a click copies none of it. Their geometry is in `rules/grid/hexes.py`."""

from typing import Literal, get_args

from msgspec import Struct

from rules.grid.hexes import COLUMN, Layout, hex_at, neighbours, side_toward

Terrain = Literal[
    "clear",
    "grassland",
    "settled",
    "forest",
    "hills",
    "mountains",
    "barren",
    "desert",
    "jungle",
    "swamp",
    "lake",
    "sea",
]
SettlementSymbol = Literal["village", "town", "city", "castle"]
Symbol = Literal["", SettlementSymbol, "dungeon", "ruin", "cave", "tower", "temple", "lair", "landmark"]

TERRAINS: tuple[Terrain, ...] = get_args(Terrain)
WATER: tuple[Terrain, ...] = ("lake", "sea")
SYMBOLS: tuple[Symbol, ...] = get_args(Symbol)
MOST_HEXES = 40_000
LAST_LINE = 998  # the highest column or row


class Hex(Struct, frozen=True, kw_only=True, omit_defaults=True):
    terrain: Terrain = "clear"
    roads: tuple[int, ...] = ()  # the sides by which they leave
    rivers: tuple[int, ...] = ()
    label: str = ""
    symbol: Symbol = ""
    hidden: bool = False  # its label and symbol are the GM's, even when the party is there
    notes: str = ""  # the GM's
    place: str = ""  # its entry in a key
    entrance: str = ""  # the place that its site leads to
    chart: str = ""  # or the map

    @property
    def is_settlement(self) -> bool:
        return self.symbol in get_args(SettlementSymbol)

    def from_afar(self) -> "Hex":
        """What is seen from the next hex: the land and any settlement, but no site."""
        if self.is_settlement:
            return self.from_within()
        return Hex(terrain=self.terrain, roads=self.roads, rivers=self.rivers)

    def from_within(self) -> "Hex":
        """What a party that comes here learns."""
        label, symbol = ("", SYMBOLS[0]) if self.hidden else (self.label, self.symbol)
        return Hex(terrain=self.terrain, roads=self.roads, rivers=self.rivers, label=label, symbol=symbol)


class Underlay(Struct, frozen=True):
    """A picture under the hexes. Lengths are in its pixels."""

    picture: str
    width: int
    height: int
    across: float  # from one column's centres to the next
    down: float  # from one row's to the next
    left: float = 0  # where the first column and row begin
    top: float = 0
    shown: bool = False  # to players, in the hexes on their own map
    uncovered: tuple[int, ...] = ()  # those of them that they have, where they can get lost


class Region(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A wilderness as it truly lies. Players may know which hexes it has, but not what is in them."""

    id: str
    name: str
    order: int
    miles: int = 6  # across a hex
    layout: Layout = "even_columns"
    hexes: dict[int, Hex] = {}
    underlay: Underlay | None = None

    def extent(self) -> tuple[range, range]:
        """Its columns and its rows."""
        rows = {at % COLUMN for at in self.hexes} or {1}
        first, last = min(self.hexes, default=COLUMN), max(self.hexes, default=COLUMN)
        return range(first // COLUMN, last // COLUMN + 1), range(min(rows), max(rows) + 1)

    def corner_hexes(self) -> list[int]:
        """Two deep, since every other column or row stands out further."""
        columns, rows = self.extent()
        return [hex_at(column, row) for column in (*columns[:2], *columns[-2:]) for row in (*rows[:2], *rows[-2:])]

    def around(self, at: int) -> list[int]:
        return [each for each in neighbours(self.layout, at) if each in self.hexes]

    def has_road(self, one: int, other: int) -> bool:
        return side_toward(self.layout, one, other) in self.hexes[one].roads
