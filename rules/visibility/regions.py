"""Wilderness maps. The GM gets the land as it lies, and players only their own notes of it."""

from hashlib import blake2b
from string import ascii_lowercase

from msgspec import Struct

from rules.grid.hexes import Layout, hex_at, hex_number
from rules.state.game import Game
from rules.state.journey import YARDS_A_MILE, Explored
from rules.state.regions import TERRAINS, Hex, Region
from rules.table.command import Offer
from rules.table.table import Person
from rules.travel.distance import miles_words
from rules.travel.party_map import believed_land, name_of_hex, party_map, region_underfoot, true_hex
from rules.travel.sites import EnterSite, ShowSite, is_dungeon, may_be_entered
from rules.travel.underlays import picture_box
from rules.visibility.memo import Memo

UNEXPLORED, NO_HEX = "?", " "
_LETTERS = dict(zip(TERRAINS, ascii_lowercase, strict=False))
_LEGEND = {letter: terrain for terrain, letter in _LETTERS.items()} | {UNEXPLORED: "unexplored"}


class Mark(Struct, omit_defaults=True):
    """What a hex shows beside its terrain."""

    at: int
    roads: tuple[int, ...] = ()
    rivers: tuple[int, ...] = ()
    label: str = ""
    symbol: str = ""
    secret: bool = False
    keyed: bool = False  # the GM has something written about it
    picture: str = ""  # the address of its part of the picture


class Picture(Struct):
    address: str
    box: tuple[float, float, float, float]


class Ground(Struct, kw_only=True):
    id: str
    layout: Layout
    miles: int
    first_column: int
    first_row: int
    rows: int
    terrain: str  # a letter for each hex, column by column
    legend: dict[str, str]
    marks: list[Mark]
    picture: Picture | None = None


class Standing(Struct, kw_only=True, omit_defaults=True):
    """The party on the map."""

    at: int  # as it believes
    route: tuple[int, ...]
    proposed: tuple[int, ...]
    true_at: int | None = None  # for the GM, where that differs
    explored: list[int] | None = None  # for the GM


class Course(Struct):
    """In words, from the party's own map."""

    here: str
    route: str
    proposed: str
    proposer: str


class Site(Struct):
    """What the GM has written about the hex where the party really is."""

    heading: str
    notes: str
    entry: str
    offers: list[Offer]
    is_dungeon: bool


class RegionView(Struct):
    """The map on which the party travels."""

    ground: Ground
    party: Standing
    course: Course
    site: Site | None = None


def _ground(region: Region, known: dict[int, Hex]) -> Ground:
    columns, rows = region.extent()
    every = (hex_at(column, row) for column in columns for row in rows)
    letters = (
        _LETTERS[known[at].terrain] if at in known else UNEXPLORED if at in region.hexes else NO_HEX for at in every
    )
    marks = [_mark(at, each) for at, each in sorted(known.items()) if at in region.hexes]
    return Ground(
        id=region.id,
        layout=region.layout,
        miles=region.miles,
        first_column=columns.start,
        first_row=rows.start,
        rows=len(rows),
        terrain="".join(letters),
        legend=_LEGEND,
        marks=[each for each in marks if each != Mark(each.at)],
    )


def _mark(at: int, land: Hex) -> Mark:
    keyed = bool(land.notes or land.place or land.entrance or land.chart)
    return Mark(at, land.roads, land.rivers, land.label, land.symbol, land.hidden, keyed)


def true_ground(region: Region) -> Ground:
    ground = _ground(region, region.hexes)
    if underlay := region.underlay:
        ground.picture = Picture(f"region-picture/{region.id}/{underlay.picture}", picture_box(region, underlay))
    return ground


def pictured(region: Region, explored: Explored, may_be_lost: bool) -> dict[int, str]:
    """The hexes in which players have the picture, each with a name that changes when the picture is moved."""
    if not (underlay := region.underlay) or not underlay.shown:
        return {}
    placing = f"{underlay.picture} {region.layout} {picture_box(region, underlay)}"
    look = blake2b(placing.encode(), digest_size=6).hexdigest()
    hexes = explored.hexes.keys() & region.hexes.keys()
    return {at: f"{at}-{look}" for at in sorted(hexes & set(underlay.uncovered) if may_be_lost else hexes)}


def _noted_ground(region: Region, explored: Explored, may_be_lost: bool) -> Ground:
    ground = _ground(region, explored.hexes)
    marks = {each.at: each for each in ground.marks}
    for at, name in pictured(region, explored, may_be_lost).items():
        marks.setdefault(at, Mark(at)).picture = f"hex-picture/{name}"
    ground.marks = list(marks.values())
    return ground


def _course(game: Game, region: Region) -> Course:
    journey, land = game.journey, believed_land(game)

    def in_words(route: tuple[int, ...], yards_gone: int = 0) -> str:
        miles = miles_words(max(0, len(route) * region.miles * YARDS_A_MILE - yards_gone))
        return f"{miles} to {name_of_hex(route[-1], party_map(game).hexes.get(route[-1]))}" if route else ""

    here = land.label or f"Hex {hex_number(journey.at)}, {land.terrain}"
    here = "Lost" if journey.knows_lost else here
    return Course(here, in_words(journey.route, journey.yards), in_words(journey.proposed), journey.proposer)


def _site(game: Game, region: Region) -> Site | None:
    land = region.hexes[at := true_hex(game, region)]
    entry, offers = game.places.get(land.place), []
    if land.hidden:
        offers.append(Offer("They find it", ShowSite()))
    if may_be_entered(land) and not (game.fight or game.crawl.depth):
        offers.append(Offer("Go in", EnterSite()))
    if not (offers or land.notes):
        return None
    name = land.label or (entry.name if entry else land.symbol.capitalize())
    return Site(f"{hex_number(at)} {name}".strip(), land.notes, entry.id if entry else "", offers, is_dungeon(land))


def region_view(game: Game, gm: bool, memo: Memo) -> RegionView | None:
    if not (region := region_underfoot(game)):
        return None
    journey, explored, course = game.journey, party_map(game), _course(game, region)
    party = Standing(at=journey.at, route=journey.route, proposed=journey.proposed)
    if not gm:
        return RegionView(memo(_noted_ground, region, explored, game.book.on("getting-lost")), party, course)
    party.explored = memo(_hexes_of, explored)
    if (really := true_hex(game, region)) != journey.at:
        party.true_at = really
    return RegionView(memo(true_ground, region), party, course, _site(game, region))


def _hexes_of(explored: Explored) -> list[int]:
    return sorted(explored.hexes)


def all_regions(game: Game, reader: Person) -> dict[str, Region]:
    return game.regions if reader.gm else {}
