"""The GM's brushes."""

from string import ascii_lowercase
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from rules.exploration.places import amend, new_place, places_called
from rules.exploration.whereabouts import room_at
from rules.grid.areas import Area, area_of, has, overlap, size, union, without
from rules.grid.cells import SIDES, STEPS, border, either_side
from rules.maps.charts import BorderNumber, Cell, Cells, board_of, chart_named, check_near, note, redraw
from rules.maps.marks import hide, unhide
from rules.refusal import Refusal
from rules.state.charts import Chart, Door
from rules.state.plan import LONGEST_SIDE
from rules.table.command import Command, Id, Name, Words
from rules.table.table import Table

MOST_FLOOR, MOST_DOORS, MOST_MARKS = LONGEST_SIDE**2, 5_000, 1_000
SECRET_DOOR = "A secret door."


def with_walls(chart: Chart, borders: list[int], *, standing: bool) -> tuple[Area, ...]:
    combine = union if standing else without
    drawn = (area_of(each // 4 for each in borders if each % 4 == side) for side in range(3))
    return tuple(combine(old, new) for old, new in zip(chart.walls, drawn, strict=True))


def check_room_for(chart: Chart, doors: int = 0, marks: int = 0) -> None:
    if len(chart.doors) + doors > MOST_DOORS or len(chart.marks) + marks > MOST_MARKS:
        raise Refusal(f"A map holds {MOST_DOORS:,} doors and {MOST_MARKS:,} hidden features.")


def _without_fittings(chart: Chart, cells: list[int], floor: Area) -> Chart:
    """The stairs, lamps and walls of erased cells go with them."""
    bare = [border(cell, cell + step) for cell in cells for step in STEPS[chart.shape] if not has(floor, cell + step)]
    return replace(
        chart,
        walls=with_walls(chart, bare, standing=False),
        stairs={cell: each for cell, each in chart.stairs.items() if has(floor, cell)},
        lamps={cell: each for cell, each in chart.lamps.items() if has(floor, cell)},
    )


def _next_number(t: Table, chart: Chart) -> int:
    numbers = (t.game.places[key].number for key in (*chart.rooms, *chart.pins) if key in t.game.places)
    figures = (each.rstrip(ascii_lowercase) for each in numbers)
    return max((int(each) for each in figures if each.isdecimal()), default=0) + 1


class PaintFloor(Command, kw_only=True):
    """Lay floor on `cells`, or `erase` it with the traps there. Where floor ends there is a wall."""

    map: Id = ""
    cells: Cells
    erase: bool = False

    def run(self, t: Table) -> None:
        chart, area = chart_named(t, self.map), area_of(self.cells)
        check_near(chart, self.cells)
        floor = without(chart.floor, area) if self.erase else union(chart.floor, area)
        if size(floor) > MOST_FLOOR:
            raise Refusal(f"A map holds {MOST_FLOOR:,} cells of floor.")
        if self.erase:
            doors = {key: door for key, door in chart.doors.items() if any(has(floor, c) for c in either_side(key))}
            gone = {key for key, each in chart.marks.items() if not any(has(floor, cell) for cell in each.cells)}
            chart = redraw(t, _without_fittings(unhide(t, chart, gone), self.cells, floor), doors=doors)
            note(t, chart, seen=without(board_of(t.game, chart).seen, area))
        redraw(t, chart, floor=floor, entrance=chart.entrance * has(floor, chart.entrance))


class PaintBorders(Command, kw_only=True):
    """Put a wall or a door on `borders`, in place of what was there. `text` is what finding a secret door tells."""

    map: Id = ""
    borders: Annotated[list[BorderNumber], Meta(min_length=1, max_length=2_000)]
    kind: Literal["wall", "door", "locked", "portcullis", "secret", "nothing"]
    text: Words = ""

    def run(self, t: Table) -> None:
        chart, borders = chart_named(t, self.map), list(dict.fromkeys(self.borders))
        if any(each % 4 >= len(SIDES[chart.shape]) for each in borders):
            raise Refusal("That is not a border of this grid.")
        check_near(chart, [each // 4 for each in borders])
        old = [chart.doors[each] for each in borders if each in chart.doors]
        leaves = {each.leaf for each in old}
        doors = {key: door for key, door in chart.doors.items() if door.leaf not in leaves}
        chart = unhide(t, chart, {each.feature for each in old})
        if self.kind not in ("wall", "nothing"):
            check_room_for(chart, len(borders), self.kind == "secret")
            door = Door(min(borders), "door" if self.kind == "locked" else self.kind, self.kind == "locked")
            if self.kind == "secret":
                cells = tuple(cell for each in borders for cell in either_side(each))
                chart, feature = hide(t, chart, "secret_doors", self.text or SECRET_DOOR, cells)
                door = replace(door, feature=feature)
            doors |= dict.fromkeys(borders, door)
        redraw(t, chart, doors=doors, walls=with_walls(chart, borders, standing=self.kind == "wall"))
        board = board_of(t.game, chart)
        if old and (board.open or board.seen_open):
            kept = doors.keys() - set(borders)
            opened, seen_open = (tuple(sorted(kept & set(each))) for each in (board.open, board.seen_open))
            note(t, chart, open=opened, seen_open=seen_open)


class PaintRoom(Command, kw_only=True):
    """Make the floor among `cells` a place: the one of that `name`, or a new one. Walking in enters it."""

    map: Id = ""
    cells: Cells
    name: Name

    def run(self, t: Table) -> None:
        chart = chart_named(t, self.map)
        if not (area := overlap(area_of(self.cells), chart.floor)):
            raise Refusal("Draw the floor first.")
        named = sorted(places_called(t.game, self.name), key=lambda each: each.id not in chart.rooms)
        key = (place := named[0] if named else new_place(t, self.name)).id
        if key not in chart.rooms and not place.number:
            amend(t, place, notes=f"Room {_next_number(t, chart)}.\n{place.notes}".strip())
        rooms = {other: left for other, old in chart.rooms.items() if (left := without(old, area))}
        redraw(t, chart, rooms={**rooms, key: union(rooms.get(key, {}), area)})


class MarkCell(Command, kw_only=True):
    """Make a cell the party's "entrance", hide a "trap" or "treasure" in it, or "clear" it of such things."""

    map: Id = ""
    cell: Cell
    kind: Literal["entrance", "trap", "treasure", "clear"]
    text: Words = ""

    def run(self, t: Table) -> None:
        chart = chart_named(t, self.map)
        if not has(chart.floor, self.cell):
            raise Refusal("There is no floor there.")
        if self.kind == "entrance":
            redraw(t, chart, entrance=self.cell)
            note(t, chart, left_at=0)
        elif self.kind == "clear":
            marked = {key for key, each in chart.marks.items() if each.cells == (self.cell,)}
            is_fitted = self.cell in chart.stairs or self.cell in chart.lamps
            room = "" if marked or is_fitted else room_at(t.game, chart, self.cell)
            rooms = {key: area for key, area in chart.rooms.items() if key != room}
            stairs = {cell: each for cell, each in chart.stairs.items() if cell != self.cell}
            lamps = {cell: each for cell, each in chart.lamps.items() if cell != self.cell}
            redraw(t, unhide(t, chart, marked), rooms=rooms, stairs=stairs, lamps=lamps)
        elif not self.text:
            raise Refusal("Say what the players find.")
        else:
            check_room_for(chart, marks=1)
            hide(t, chart, "traps" if self.kind == "trap" else "treasure", self.text, (self.cell,))


class PaintFog(Command):
    """Reveal `cells` to the party, light or no light, or `hide` them and have them forgotten. With none, all."""

    map: Id = ""
    cells: Cells = []
    hide: bool = False

    def run(self, t: Table) -> None:
        chart = chart_named(t, self.map)
        board, area = board_of(t.game, chart), overlap(area_of(self.cells), chart.floor) if self.cells else chart.floor
        if self.hide:
            # Hiding everything is starting afresh, not going blind.
            veiled = union(board.veiled, area) if self.cells else {}
            note(t, chart, seen=without(board.seen, area), revealed=without(board.revealed, area), veiled=veiled)
        else:
            note(t, chart, revealed=union(board.revealed, area), veiled=without(board.veiled, area))
