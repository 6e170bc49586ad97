"""A map as a reader may see it. For players, every piece is derived from cells that the party knows."""

from functools import lru_cache
from typing import Any

from msgspec import Struct

from rules.engine import system_of
from rules.exploration.crawling import feet_per_turn, speed_of
from rules.gear.loads import unborne
from rules.grid.areas import Area, cells_of, has, locate, overlap, union
from rules.grid.cells import SIDES, Shape, either_side
from rules.looks.appearance import Looks, look_of
from rules.maps.bodies import body
from rules.maps.charts import board_of
from rules.maps.joining import next_to_click
from rules.maps.marks import feature_of
from rules.maps.sight import Sight, unfound_doors
from rules.maps.strides import reach_in_a_fight
from rules.state.book import Book
from rules.state.charts import Backdrop, Board, Chart, Sketch, Token
from rules.state.crawl import Pace
from rules.state.creature import Creature
from rules.state.game import Game, in_order
from rules.state.map_spells import MapSpell
from rules.table.system import Profile
from rules.visibility import rows
from rules.visibility.map_areas import AreaView, area_view
from rules.visibility.memo import Memo
from rules.visibility.stairs import Flight, StairsView, flights, other_maps, stairs_pieces


class Patch(Struct, tag="patch"):
    """Masks of 8 by 8 cells. See `rules.grid.areas`."""

    at: int
    floor: int
    walls: tuple[int, ...]
    seen: int
    in_sight: int


class DoorView(Struct, tag="door", omit_defaults=True):
    border: int
    kind: str
    open: bool
    locked: bool = False
    unfound: bool = False


class Label(Struct, tag="label", omit_defaults=True):
    cell: int
    kind: str  # "room", "entrance", "lamp", "spell", or a feature's kind
    text: str
    unfound: bool = False
    place: str = ""
    number: str = ""
    trap: str = ""  # its id
    spent: bool = False


class TokenView(Struct, tag="token", omit_defaults=True):
    creature: str
    cell: int
    name: str
    side: str
    is_character: bool
    owner: str
    number: int
    state: str
    down: bool
    out: bool
    hidden: bool
    portrait: str
    emblem: str
    size: int = 1
    marks: list[rows.Mark] = []
    # The feet that are left to it, and the words for going that far.
    reach: list[tuple[int, str]] = []


class Line(Struct, tag="line"):
    points: tuple[tuple[float, float], ...]
    secret: bool


Piece = Patch | DoorView | Label | TokenView | Line | StairsView | AreaView


class Keying(Struct):
    """The room that the GM is to click next."""

    heading: str
    following: str  # the place after it


class Sheet(Struct, omit_defaults=True):
    """What holds for a whole map."""

    id: str
    shape: Shape
    feet: int
    look: str  # names the picture's tiles, if it has one
    push_cost: str
    in_hexes: bool
    # The GM's.
    name: str = ""
    shown: bool = True
    lit: bool = False
    origin: int = 0
    backdrop: Backdrop | None = None
    other_maps: list[tuple[str, str]] = []
    flights: list[Flight] = []
    keying: Keying | None = None


class MapView(Struct):
    sheet: Sheet
    pieces: dict[str, Piece]
    spells: list[tuple[str, str]] = []  # the GM's: the id and the words of each that lies on it

    def token(self, creature_id: str) -> TokenView | None:
        found = self.pieces.get(f"token-{creature_id}")
        return found if isinstance(found, TokenView) else None


class Listed(Struct):
    """A line of the GM's list of maps."""

    id: str
    name: str
    shape: Shape
    feet: int
    shown: bool


@lru_cache(maxsize=1024)
def _same(value: Any) -> Any:
    """One object for equal values, since the memo matches by identity."""
    return value


def _terrain(
    chart: Chart, board: Board, sight: tuple[tuple[int, int], ...], unfound: frozenset[int], gm: bool
) -> dict[str, Piece]:
    in_sight, sides = dict(sight), len(SIDES[chart.shape])
    seen = overlap(union(board.seen, in_sight), chart.floor)
    known, pieces = chart.floor if gm else seen, dict[str, Piece]()
    false_walls: dict[int, list[int]] = {}
    for border in () if gm else unfound:
        for cell, way in zip(either_side(border), (border % 4, border % 4 + sides), strict=True):
            patch, bit = locate(cell)
            false_walls.setdefault(patch, [0] * 2 * sides)[way] |= bit
    for at in sorted(union(known, *chart.walls) if gm else known):
        walls, floor = chart.ground.blocked(at), known.get(at, 0)
        if gm:  # walls that have no floor beside them yet
            walls = (*(walls[way] | chart.walls[way].get(at, 0) for way in range(sides)), *walls[sides:])
        if at in false_walls:
            walls = tuple(true | false for true, false in zip(walls, false_walls[at], strict=True))
        walls = walls if gm else tuple([each & floor for each in walls])
        pieces[f"patch-{at}"] = Patch(at, floor, walls, seen.get(at, 0), in_sight.get(at, 0))
    opened, seen_open = set(board.open), set(board.seen_open)
    for border, door in sorted(chart.doors.items()):
        one, other = either_side(border)
        if gm:
            is_fast = door.locked or door.barred
            pieces[f"door-{border}"] = DoorView(border, door.kind, border in opened, is_fast, border in unfound)
        elif border not in unfound and (has(seen, one) or has(seen, other)):
            is_open = border in (opened if has(in_sight, one) or has(in_sight, other) else seen_open)
            pieces[f"door-{border}"] = DoorView(border, door.kind, is_open)
    return pieces


def _corners(chart: Chart) -> dict[str, int]:
    """On a picture a room's floor may be a guess, so its label goes near the middle, beside whoever stands there."""
    floors = {key: sorted(cells_of(area)) for key, area in chart.rooms.items() if area}
    return {key: cells[len(cells) // 2 - 1 if chart.backdrop else 0] for key, cells in floors.items()} | chart.pins


def _spells(game: Game, chart: Chart) -> list[MapSpell]:
    return [each for _, each in sorted(game.map_spells.items()) if each.chart == chart.id]


def _labels(game: Game, chart: Chart, known: Area, gm: bool, memo: Memo) -> dict[str, Piece]:
    pieces: dict[str, Piece] = {}
    for key, mark in sorted(chart.marks.items()):
        feature = feature_of(game, chart, key) if len(mark.cells) == 1 else None
        if feature and (gm or (feature.state == "shown" and has(known, mark.cells[0]))):
            label = pieces[f"mark-{key}"] = Label(mark.cells[0], feature.kind, feature.text, feature.state != "shown")
            if feature.kind == "traps":
                label.trap, label.spent = key, feature.trap is not None and feature.trap.state != "armed"
    for key, cell in memo(_corners, chart).items() if gm else ():
        if place := game.places.get(key):
            pieces[f"room-{key}"] = Label(cell, "room", place.name, place=key, number=place.number)
    for spell in _spells(game, chart):
        if gm or (spell.known and has(known, spell.cell)):
            name = spell.hazard.true_name if gm else spell.hazard.name
            pieces[f"spell-{spell.id}"] = Label(spell.cell, "spell", name, not spell.known)
        if area := memo(area_view, spell, known, gm):
            pieces[f"area-{spell.id}"] = area
    for cell, radius in sorted(chart.lamps.items()) if gm else ():
        pieces[f"lamp-{cell}"] = Label(cell, "lamp", f"A light that shines {radius * chart.feet} ft")
    pieces |= stairs_pieces(game, chart, known, gm)
    if gm and chart.entrance and chart.entrance not in chart.stairs:
        pieces["entrance"] = Label(chart.entrance, "entrance", "Entrance")
    return pieces


_STUCK = [(0, "until some of the stash is left behind")]


def _reach(book: Book, creature: Creature, figures: Profile, fighting: bool, pace: Pace) -> list[tuple[int, str]]:
    if not fighting:
        return (
            [(feet_per_turn(book, pace, speed_of(creature, figures.speed)), "a turn")] if creature.is_character else []
        )
    return reach_in_a_fight(book, creature, figures.speed)


def _token(
    book: Book,
    looks: Looks,
    creature: Creature,
    figures: Profile,
    token: Token,
    owner: str,
    reach: list[tuple[int, str]] | None,
    gm: bool,
) -> TokenView:
    look = look_of(looks, creature, figures.summary)
    marks = [rows.Mark(each.name, hidden=each.hidden, key=each.key) for each in creature.conditions]
    marks += [rows.Mark("Poisoned", hidden=each.hidden, is_poison=True) for each in creature.venoms]
    return TokenView(
        creature.id,
        token.cell,
        creature.title,
        creature.side,
        creature.is_character,
        owner,
        creature.number,
        rows.state(book, creature),
        down=creature.fall is not None and not creature.is_dead,
        out=creature.is_dead,
        hidden=creature.hidden,
        portrait=look.picture,
        emblem=look.emblem,
        size=look.size,
        marks=[each for each in marks if gm or not each.hidden],
        reach=reach or [],
    )


def _line(sketch: Sketch) -> Line:
    return Line(sketch.points, sketch.secret)


def _in_sight(game: Game, chart: Chart) -> Area:
    if chart.id != game.atlas.shown:
        return overlap(board_of(game, chart).revealed, chart.floor)
    return Sight(game, chart, system_of(game.book)).now()


def map_view(game: Game, gm: bool, memo: Memo) -> MapView | None:
    chart = game.charts.get((gm and game.atlas.prepared) or game.atlas.shown)
    if not chart:
        return None
    book, board, system = game.book, board_of(game, chart), system_of(game.book)
    in_sight = memo(_in_sight, game, chart)
    sight, unfound = _same(tuple(sorted(in_sight.items()))), _same(unfound_doors(game, chart))
    pieces = memo(_terrain, chart, board, sight, unfound, gm) | _labels(game, chart, board.seen, gm, memo)
    stuck = game.crawl.depth and not game.fight and unborne(game)
    for creature in memo(in_order, game.creatures):
        token, known = game.tokens.get(creature.id), gm or creature.is_character
        if not token or token.chart != chart.id or not creature.is_present:
            continue
        if known or (not creature.hidden and any(has(in_sight, cell) for cell in body(game, chart, creature))):
            figures, owner = memo(rows.profile, book, creature), game.owners.get(creature.id, "")
            reach = memo(_reach, book, creature, figures, bool(game.fight), game.crawl.pace) if known else None
            reach = _STUCK if stuck and creature.is_character else reach
            pieces[f"token-{creature.id}"] = memo(_token, book, game.looks, creature, figures, token, owner, reach, gm)
    for key, sketch in sorted(game.sketches.items()):
        if sketch.chart == chart.id and (gm or not sketch.secret):
            pieces[f"sketch-{key}"] = memo(_line, sketch)
    look = chart.backdrop.look if chart.backdrop else ""
    sheet = Sheet(chart.id, chart.shape, chart.feet, look, system.push_cost, system.grid == "hex")
    if gm:
        sheet.name, sheet.shown, sheet.lit = chart.name, chart.id == game.atlas.shown, chart.lit
        sheet.origin, sheet.backdrop = chart.origin, chart.backdrop
        sheet.other_maps, sheet.flights = other_maps(game, chart), flights(game, chart)
        if due := game.places.get(game.atlas.keying):
            following = next_to_click(game, due)
            sheet.keying = Keying(due.heading, following.id if following else "")
    return MapView(sheet, pieces, [(each.id, each.hazard.true_name) for each in _spells(game, chart) if gm])


def map_list(game: Game) -> list[Listed]:
    charts = sorted(game.charts.values(), key=lambda chart: chart.order)
    return [Listed(each.id, each.name, each.shape, each.feet, each.id == game.atlas.shown) for each in charts]
