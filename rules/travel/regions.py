"""The campaign's wilderness maps."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from rules.grid.hexes import COLUMN, Layout, hex_at, hex_number, numbered
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.state.regions import LAST_LINE, MOST_HEXES, Hex, Region, Terrain
from rules.table.command import Command, Id, Name
from rules.table.table import Table
from rules.travel.party_map import region_underfoot

MOST_REGIONS = 50
HexNumber = Annotated[int, Meta(ge=0, lt=COLUMN * COLUMN)]
Lines = Annotated[int, Meta(ge=1, le=LAST_LINE)]
Miles = Annotated[int, Meta(ge=1, le=500)]


def region_named(t: Table, region_id: str) -> Region:
    if not (region := t.game.regions.get(region_id)):
        raise Refusal("There is no such wilderness map.")
    t.relied_on.add(f"regions/{region.id}")
    return region


def travelled_region(t: Table) -> Region:
    if not (region := region_underfoot(t.game)):
        raise Refusal("The party is not on a wilderness map.")
    return region_named(t, region.id)


def check_on_map(region: Region, hexes: list[int]) -> None:
    for at in hexes:
        if at not in region.hexes:
            raise Refusal(f"The map has no hex {hex_number(at)}.")


def hex_called(words: str, labels: dict[int, str]) -> int:
    named = (at for at, label in labels.items() if label and label.casefold() == words.strip().casefold())
    if (at := next(named, numbered(words))) is None:
        raise Refusal(f"Nothing on the map is called “{words}”. Give a name, or a hex's number such as 0305.")
    return at


def amend(t: Table, region: Region, **changes: Any) -> Region:
    t.game.regions[region.id] = replace(region, **changes)
    return t.game.regions[region.id]


def check_size(hexes: int) -> None:
    if hexes > MOST_HEXES:
        raise Refusal(f"A wilderness map holds {MOST_HEXES:,} hexes, and that would have {hexes:,}.")


def add_region(t: Table, name: str, hexes: dict[int, Hex], miles: int = 6, layout: Layout = "even_columns") -> Region:
    if len(t.game.regions) >= MOST_REGIONS:
        raise Refusal(f"A campaign holds {MOST_REGIONS} wilderness maps.")
    check_size(len(hexes))
    order = max((each.order for each in t.game.regions.values()), default=0) + 1
    region = Region(id=t.token(secret=True), name=name, order=order, miles=miles, layout=layout, hexes=hexes)
    t.game.regions[region.id] = region
    t.say(f"A new wilderness map: {name}.", kind="edit", to=GM_ONLY)
    return region


def block(columns: range, rows: range) -> list[int]:
    check_size(len(columns) * len(rows))
    return [hex_at(column, row) for column in columns for row in rows]


class NewRegion(Command):
    """Begin a wilderness map of one terrain. Its hexes are numbered from 0101."""

    name: Name
    columns: Lines = 20
    rows: Lines = 14
    miles: Miles = 6
    layout: Layout = "even_columns"
    terrain: Terrain = "clear"

    def run(self, t: Table) -> None:
        hexes = dict.fromkeys(block(range(1, self.columns + 1), range(1, self.rows + 1)), Hex(terrain=self.terrain))
        add_region(t, self.name, hexes, self.miles, self.layout)


class EditRegion(Command):
    """Change a wilderness map's name, scale or layout, or its size at the right and the bottom."""

    region: Id
    name: Name | None = None
    miles: Miles | None = None
    layout: Layout | None = None
    columns: Lines | None = None
    rows: Lines | None = None

    def run(self, t: Table) -> None:
        region = region_named(t, self.region)
        if self.layout not in (None, region.layout) and region.id == t.game.journey.region:
            t.game.journey = replace(t.game.journey, route=(), proposed=(), proposer="", yards=0)
        region = amend(t, region, **self.given("name", "miles", "layout"))
        if self.columns or self.rows:
            self.resize(t, region)

    def resize(self, t: Table, region: Region) -> None:
        columns, rows = region.extent()
        columns = range(columns.start, min(LAST_LINE + 1, columns.start + (self.columns or len(columns))))
        rows = range(rows.start, min(LAST_LINE + 1, rows.start + (self.rows or len(rows))))
        hexes = {at: region.hexes.get(at, Hex()) for at in block(columns, rows)}
        journey, lost = t.game.journey, t.game.straying
        needed = {journey.at, *journey.route, *journey.proposed, lost.at if lost else journey.at}
        if region.id == journey.region and not needed <= hexes.keys():
            raise Refusal("That would cut off the party or its route.")
        amend(t, region, hexes=hexes)


class DropRegion(Command):
    """Throw away a wilderness map. Its places and settlements stay."""

    region: Id

    def check_allowed(self, t: Table) -> None:
        if self.region == t.game.journey.region:
            raise Refusal("The party is on that map. Put it on another, or on none, first.")

    def run(self, t: Table) -> None:
        region = region_named(t, self.region)
        del t.game.regions[region.id]
        t.game.explored.pop(region.id, None)
        t.say(f"The wilderness map {region.name} is thrown away.", kind="edit", to=GM_ONLY)
