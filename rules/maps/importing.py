"""Maps that come from a file: a generator's plan, a picture, or both."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.exploration.adventures import new_adventure
from rules.exploration.places import amend, new_place
from rules.exploration.written_traps import read_trap
from rules.grid.areas import area_of, has
from rules.grid.cells import ROW, Shape, border
from rules.maps.aligning import check_cell, covered
from rules.maps.charts import Feet, new_chart, note, redraw
from rules.maps.joining import join_namesakes
from rules.maps.marks import hide
from rules.maps.painting import SECRET_DOOR, check_room_for, with_walls
from rules.maps.room_titles import by_number, keyed
from rules.maps.stairs import check_stairs, new_stairs
from rules.refusal import Refusal
from rules.state.charts import Backdrop, Chart, Door
from rules.state.plan import PASSAGE, Border, Plan, Square
from rules.table.command import Command, Id, Name
from rules.table.table import Table

Pixels = Annotated[int, Meta(ge=1, le=65_535)]


class Scan(Struct):
    """A picture that has been uploaded, and the pixels across one of its cells."""

    picture: Id
    width: Pixels
    height: Pixels
    cell: float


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
        adventure = new_adventure(t, self.chart.name).id if any(each.squares for each in plan.rooms) else ""
        for room in filter(lambda each: each.squares, by_number(plan.rooms)):
            place = new_place(t, room.name[:60])
            key = amend(t, place, adventure=adventure, **keyed(place, room, plan)).id
            # To announce a stretch of passage would tell players that the GM has a note on it.
            if room.name == PASSAGE:
                pins[key] = self.cell(room.squares[0])
            else:
                rooms[key] = area_of(map(self.cell, room.squares))
        passages = new_place(t, f"Passages of {plan.name}"[:60]) if rooms else None
        if passages:
            amend(t, passages, notes=plan.notes[:10_000], adventure=adventure)
        chart = redraw(t, self.chart, rooms=rooms, pins=pins, passages=passages.id if passages else "")
        for each in filter(lambda each: each.borders, plan.doors):
            borders = [self.border(between) for between in each.borders]
            door = Door(min(borders), each.kind, each.locked, stuck=each.stuck, barred=each.barred)
            if each.kind == "secret":
                cells = tuple(dict.fromkeys(self.cell(square) for between in each.borders for square in between))
                chart, feature = hide(t, chart, "secret_doors", SECRET_DOOR, cells)
                door = replace(door, feature=feature)
            doors |= dict.fromkeys(borders, door)
            opened += borders * (each.open and each.kind != "secret")
        for trap in plan.traps:
            acts = replace(read_trap(trap.text), trigger="open" if trap.on_door else "walk")
            # Its figures are not for the players who find it.
            found = acts.power.name if any(map(str.isdecimal, trap.text)) else trap.text[:200]
            chart, _ = hide(t, chart, "traps", found, (self.cell(trap.square),), acts)
        if opened:
            note(t, chart, open=tuple(sorted(set(opened))))
        walls = with_walls(chart, [each for each in map(self.border, plan.walls) if each not in doors], standing=True)
        entrance = self.cell(plan.entrance) if plan.entrance else 0
        floor = area_of(map(self.cell, plan.floor))
        return self.fit_out(redraw(t, chart, floor=floor, walls=walls, doors=doors, entrance=entrance), plan)

    def fit_out(self, chart: Chart, plan: Plan) -> Chart:
        check_stairs(len(plan.stairs))
        ups = {self.cell(each.square): each.up for each in plan.stairs}
        stairs = {cell: new_stairs(chart, cell, up=up) for cell, up in ups.items() if has(chart.floor, cell)}
        return redraw(self.t, chart, stairs=stairs, lamps={self.cell(each.square): each.radius for each in plan.lamps})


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
        earlier = list(t.game.adventures.values())
        chart = new_chart(t, self.name, *(("square", self.plan.feet) if self.plan else (self.shape, self.feet)))
        if self.plan:
            chart = _Tracer(t, chart).trace(self.plan)
        if scan := self.scan:
            check_cell(scan.cell)
            backdrop = Backdrop(scan.picture, scan.width, scan.height, scan.cell, look=t.token(secret=True))
            redraw(t, chart, backdrop=backdrop, floor=chart.floor or covered(chart, backdrop))
        for adventure in earlier:
            if adventure.id in t.game.adventures:
                join_namesakes(t, adventure)
