"""A wilderness made in a click: land from smoothed noise, then rivers, settlements, roads and sites."""

from functools import cache
from itertools import cycle, islice
from random import Random
from statistics import fmean
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from rules.data_files import read_toml
from rules.grid.hexes import Layout, cheapest_way, column_and_row, hex_at, hexes_apart, neighbours
from rules.state.regions import WATER, Hex, Symbol, Terrain
from rules.table.command import Command
from rules.table.table import Table
from rules.travel.painting import lay_way
from rules.travel.regions import Miles, add_region, block

LAYOUT: Layout = "even_columns"
Side = Annotated[int, Meta(ge=5, le=60)]
Country = Literal["temperate", "coast", "highlands", "arid", "tropical"]


class Climate(NamedTuple):
    """Shares of the map. The lowlands' terrains are in equal parts, from the driest to the wettest."""

    sea: float
    hills: float
    mountains: float
    lowlands: tuple[Terrain, ...]


_MILD: tuple[Terrain, ...] = ("clear", "clear", "grassland", "grassland", "forest", "forest", "forest", "swamp")
CLIMATES: dict[Country, Climate] = {
    "temperate": Climate(0, 0.17, 0.11, _MILD),
    "coast": Climate(0.22, 0.14, 0.08, _MILD),
    "highlands": Climate(0, 0.3, 0.28, ("barren", "grassland", "grassland", "forest", "forest")),
    "arid": Climate(0, 0.14, 0.1, ("desert", "desert", "desert", "barren", "barren", "clear", "grassland")),
    "tropical": Climate(0.16, 0.12, 0.08, ("grassland", "clear", "jungle", "jungle", "jungle", "jungle", "swamp")),
}
_LAKES = 0.02
_OPEN: tuple[Terrain, ...] = ("clear", "grassland", "settled")
_ROAD_COSTS: dict[Terrain, int] = {**dict.fromkeys(_OPEN, 2), "mountains": 12, "swamp": 9, "jungle": 6}
_SETTLEMENTS: tuple[Symbol, ...] = ("town", "village", "castle", "village", "village")
_SITES: tuple[Symbol, ...] = ("dungeon", "ruin", "cave", "tower", "dungeon", "lair", "temple", "landmark")


@cache
def _words() -> dict[str, Any]:
    return read_toml("travel/place_names.toml")


class _Maker:
    def __init__(self, random: Random, columns: int, rows: int, climate: Climate) -> None:
        self.random, self.climate, self.size = random, climate, (columns, rows)
        self.hexes = dict.fromkeys(block(range(1, columns + 1), range(1, rows + 1)), Hex())
        self.around = {at: [each for each in neighbours(LAYOUT, at) if each in self.hexes] for at in self.hexes}
        self.height = self.noise(slope=0.45 if climate.sea else 0.08)
        self.marked: list[int] = []

    def noise(self, slope: float = 0) -> dict[int, float]:
        """Each hex's rank from 0 to 1, so that a terrain gets its share of any map. It may rise toward one edge."""
        values = {at: self.random.random() for at in self.hexes}
        for _ in range(2):
            values = {at: fmean(values[each] for each in (at, *near)) for at, near in self.around.items()}
        axis, rise = self.random.randrange(2), self.random.choice((slope, -slope))
        ranked = sorted(values, key=lambda at: values[at] + rise * column_and_row(at)[axis] / self.size[axis])
        return {at: rank / len(ranked) for rank, at in enumerate(ranked)}

    def raise_land(self) -> None:
        wetness, (sea, hills, mountains, lowlands) = self.noise(), self.climate
        for at, height in self.height.items():
            terrain = lowlands[int(wetness[at] * len(lowlands))]
            if height < (sea or _LAKES):
                terrain = "sea" if sea else "lake"
            elif height > 1 - mountains - hills:
                terrain = "mountains" if height > 1 - mountains else "hills"
            self.hexes[at] = Hex(terrain=terrain)

    def run_rivers(self) -> None:
        """Each runs from the heights to water, or to another river, by the lowest ground."""
        springs = [at for at in self.hexes if self.hexes[at].terrain == "mountains"]

        def is_mouth(at: int) -> bool:
            return self.hexes[at].terrain in WATER or bool(self.hexes[at].rivers)

        def climb(_: int, onto: int) -> float | None:
            return self.height[onto] ** 2 + 0.02 if onto in self.hexes else None

        for spring in self.random.sample(springs, min(len(springs), 1 + len(self.hexes) // 130)):
            lay_way(LAYOUT, self.hexes, "rivers", cheapest_way(LAYOUT, spring, is_mouth, climb))

    def mark(self, symbol: Symbol, choices: list[int], apart: int) -> int | None:
        """In the first of the choices that is far enough from all else."""
        while choices:
            at = choices.pop(0)
            if all(hexes_apart(LAYOUT, at, other) >= apart for other in self.marked):
                self.hexes[at] = replace(self.hexes[at], symbol=symbol, label=self.name(symbol))
                self.marked.append(at)
                return at
        return None

    def name(self, symbol: Symbol) -> str:
        words, pick = _words(), self.random.choice
        taken = {self.hexes[at].label for at in self.marked}
        while True:
            if symbol in words["site"]:
                name = f"The {pick(words['epithet'])} {pick(words['site'][symbol])}"
            else:
                name = f"{pick(words['first'])}{' Keep' if symbol == 'castle' else pick(words['settlement'])}"
            if name not in taken:
                return name

    def land(self) -> list[int]:
        """But for the map's rim, where a label would not fit."""
        return [at for at, each in self.hexes.items() if each.terrain not in WATER and len(self.around[at]) == 6]

    def settle(self) -> None:
        """People choose open ground and water. The first town is near the middle, with farms around it."""
        middle = hex_at(self.size[0] // 2, self.size[1] // 2)

        def appeal(at: int) -> float:
            watered = self.hexes[at].rivers or any(self.hexes[each].terrain in WATER for each in self.around[at])
            return 2 * (self.hexes[at].terrain in _OPEN) + bool(watered) + 2 * self.random.random()

        central = sorted(self.land(), key=lambda at: hexes_apart(LAYOUT, at, middle) / 2 - appeal(at))
        best = sorted(self.land(), key=appeal, reverse=True)
        for symbol in islice(cycle(_SETTLEMENTS), 2 + len(self.hexes) // 70):
            if (at := self.mark(symbol, best if self.marked else central, apart=4)) is not None:
                for farm in (at, *self.around[at]) if symbol == "town" else (at,):
                    if self.hexes[farm].terrain in _OPEN:
                        self.hexes[farm] = replace(self.hexes[farm], terrain="settled")

    def build_roads(self) -> None:
        def toil(_: int, onto: int) -> float | None:
            land = self.hexes.get(onto)
            if not land or land.terrain in WATER:
                return None
            return _ROAD_COSTS.get(land.terrain, 4) + 2 * bool(land.rivers) + self.height[onto]

        joined = set(self.marked[:1])
        for at in sorted(self.marked[1:], key=lambda each: hexes_apart(LAYOUT, each, self.marked[0])):
            way = cheapest_way(LAYOUT, at, joined.__contains__, toil)
            lay_way(LAYOUT, self.hexes, "roads", way)
            joined.update(way)

    def hide_sites(self) -> None:
        wilds = [at for at in self.land() if not self.hexes[at].roads]
        self.random.shuffle(wilds)
        for symbol in islice(cycle(_SITES), 1 + len(self.hexes) // 40):
            self.mark(symbol, wilds, apart=2)


def generate(random: Random, columns: int, rows: int, country: Country) -> dict[int, Hex]:
    maker = _Maker(random, columns, rows, CLIMATES[country])
    maker.raise_land()
    maker.run_rivers()
    maker.settle()
    maker.build_roads()
    maker.hide_sites()
    return maker.hexes


class GenerateRegion(Command):
    """Make a wilderness map at random, with rivers, settlements joined by roads, and sites."""

    name: Annotated[str, Meta(max_length=60)] = ""
    country: Country = "temperate"
    columns: Side = 20
    rows: Side = 14
    miles: Miles = 6

    def run(self, t: Table) -> None:
        random = Random(t.token(secret=True))
        name = self.name.strip() or f"The {random.choice(_words()['first'])} {random.choice(_words()['region'])}"
        add_region(t, name, generate(random, self.columns, self.rows, self.country), self.miles, LAYOUT)
