"""Maps that come from a file: a generator's plan, a picture, or both."""

from math import ceil
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.exploration.places import amend, new_place
from rules.grid.areas import Area, area_of
from rules.grid.cells import HEX_ROW_HEIGHT, ROW, Point, Shape, border, place
from rules.maps.charts import Feet, chart_named, new_chart, note, redraw
from rules.maps.marks import hide
from rules.maps.painting import SECRET_DOOR, check_room_for, with_walls
from rules.refusal import Refusal
from rules.state.charts import Backdrop, Chart, Door
from rules.state.plan import LONGEST_SIDE, PASSAGE, Border, Plan, Square
from rules.table.command import Command, Id, Name
from rules.table.table import Table

SMALLEST_CELL, LARGEST_CELL = 4, 512  # in pixels
Pixels = Annotated[int, Meta(ge=1, le=65_535)]
Shift = Annotated[float, Meta(ge=-65_535, le=65_535)]


class Scan(Struct):
    """A picture that has been uploaded, and the pixels across one of its cells."""

    picture: Id
    width: Pixels
    height: Pixels
    cell: float


def to_pixels(chart: Chart, backdrop: Backdrop, point: Point) -> Point:
    """The origin's cell is the one whose left side and top lie at the backdrop's `left` and `top`."""
    x, y = place(chart.shape, chart.origin % ROW, chart.origin // ROW)
    above = 0.5 if chart.shape == "square" else HEX_ROW_HEIGHT * 2 / 3
    return backdrop.left + (point[0] - x + 0.5) * backdrop.cell, backdrop.top + (point[1] - y + above) * backdrop.cell


def _check_cell(pixels: float) -> None:
    if not SMALLEST_CELL <= pixels <= LARGEST_CELL:
        raise Refusal(f"That makes a cell {pixels:.0f} pixels wide; it may be {SMALLEST_CELL} to {LARGEST_CELL}.")


def _covered(chart: Chart, backdrop: Backdrop) -> Area:
    """The cells whose centres lie on the picture."""
    _check_cell(backdrop.cell)
    columns, rows = (ceil(side / backdrop.cell) for side in (backdrop.width, backdrop.height))
    if max(columns, rows) > LONGEST_SIDE:
        raise Refusal(f"That makes the map {columns:,} by {rows:,} cells; a side may have {LONGEST_SIDE}.")
    cells = []
    for row in range(-2, ceil(rows / HEX_ROW_HEIGHT) + 2):
        slant = row // 2 if chart.shape == "hex" else 0
        for cell in range(start := chart.origin + row * ROW - slant - 2, start + columns + 4):
            x, y = to_pixels(chart, backdrop, place(chart.shape, cell % ROW, cell // ROW))
            if 0 <= x < backdrop.width and 0 <= y < backdrop.height:
                cells.append(cell)
    return area_of(cells)


class _Tracer:
    def __init__(self, t: Table, chart: Chart) -> None:
        self.t, self.chart = t, chart

    def cell(self, square: Square) -> int:
        return self.chart.origin + square[1] * ROW + square[0]

    def border(self, between: Border) -> int:
        one, other = map(self.cell, between)
        if abs(one - other) not in (1, ROW):
            raise Refusal("A wall or a door lies between squares that do not touch.")
        return border(one, other)

    def trace(self, plan: Plan) -> Chart:
        t, rooms, pins, doors, opened = self.t, {}, {}, dict[int, Door](), []
        check_room_for(self.chart, len(plan.doors), len(plan.traps) + sum(each.kind == "secret" for each in plan.doors))
        for room in filter(lambda each: each.squares, plan.rooms):
            key = amend(t, new_place(t, room.name[:60]), notes=room.notes[:10_000]).id
            # To announce a stretch of passage would tell players that the GM has a note on it.
            if room.name == PASSAGE:
                pins[key] = self.cell(room.squares[0])
            else:
                rooms[key] = area_of(map(self.cell, room.squares))
        passages = amend(t, new_place(t, f"Passages of {plan.name}"[:60]), notes=plan.notes[:10_000]) if rooms else None
        chart = redraw(t, self.chart, rooms=rooms, pins=pins, passages=passages.id if passages else "")
        for each in filter(lambda each: each.borders, plan.doors):
            borders = [self.border(between) for between in each.borders]
            door = Door(min(borders), each.kind, each.locked)
            if each.kind == "secret":
                cells = tuple(dict.fromkeys(self.cell(square) for between in each.borders for square in between))
                chart, feature = hide(t, chart, "secret_doors", SECRET_DOOR, cells)
                door = replace(door, feature=feature)
            doors |= dict.fromkeys(borders, door)
            opened += borders * (each.open and each.kind != "secret")
        for trap in plan.traps:
            chart, _ = hide(t, chart, "traps", trap.text[:200], (self.cell(trap.square),))
        if opened:
            note(t, chart, open=tuple(sorted(set(opened))))
        walls = with_walls(chart, [each for each in map(self.border, plan.walls) if each not in doors], standing=True)
        entrance = self.cell(plan.entrance) if plan.entrance else 0
        return redraw(t, chart, floor=area_of(map(self.cell, plan.floor)), walls=walls, doors=doors, entrance=entrance)


class ImportMap(Command):
    """Make a map from a `plan`, from an uploaded picture, or from both."""

    name: Name
    plan: Plan | None = None
    scan: Scan | None = None
    shape: Shape = "square"
    feet: Feet = 5

    def run(self, t: Table) -> None:
        if not self.plan and not self.scan:
            raise Refusal("Give a plan or a picture.")
        chart = new_chart(t, self.name, *(("square", self.plan.feet) if self.plan else (self.shape, self.feet)))
        if self.plan:
            chart = _Tracer(t, chart).trace(self.plan)
        if scan := self.scan:
            _check_cell(scan.cell)
            backdrop = Backdrop(scan.picture, scan.width, scan.height, scan.cell, look=t.token(secret=True))
            redraw(t, chart, backdrop=backdrop, floor=chart.floor or _covered(chart, backdrop))


class AlignGrid(Command, kw_only=True):
    """Fit the grid to a map's picture: the pixels across a `cell`, and the `left` and `top` of any one cell."""

    map: Id = ""
    cell: float
    left: Shift = 0
    top: Shift = 0

    def run(self, t: Table) -> None:
        chart = chart_named(t, self.map)
        if not chart.backdrop:
            raise Refusal("This map has no picture.")
        _check_cell(self.cell)
        rows, top = divmod(self.top, self.cell * (HEX_ROW_HEIGHT if chart.shape == "hex" else 1))
        left = (self.left + (rows % 2 * self.cell / 2 if chart.shape == "hex" else 0)) % self.cell
        backdrop = replace(chart.backdrop, cell=self.cell, left=left, top=top, look=t.token(secret=True))
        redraw(t, chart, backdrop=backdrop, floor=_covered(chart, backdrop))
        # The same cells now hold other pixels.
        note(t, chart, seen={}, revealed={})
