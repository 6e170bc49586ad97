"""Tracing walls in one stroke, and filling what lies between them."""

from collections import defaultdict
from typing import Annotated

from msgspec import Meta

from rules.grid.areas import has
from rules.grid.cells import ROW, STEPS, Shape, border
from rules.maps.charts import BorderNumber, Cell, chart_named, check_near
from rules.maps.painting import PaintBorders, PaintFloor, PaintRoom
from rules.refusal import Refusal
from rules.state.charts import Chart
from rules.table.command import Command, Id, Name
from rules.table.table import Table

MOST_FILLED = 10_000


def ringed_by(shape: Shape, borders: set[int]) -> list[int]:
    """The cells inside a closed line of borders. An open line has none."""
    crossings = defaultdict(list)
    for cell in sorted(each // 4 for each in borders if each % 4 == 0):
        crossings[cell // ROW].append(cell + 1)
    spans = [range(*pair) for row in crossings.values() for pair in zip(row[::2], row[1::2], strict=False)]
    if sum(map(len, spans)) > MOST_FILLED:
        raise Refusal(f"One stroke may go round {MOST_FILLED:,} cells.")
    inside = {cell for span in spans for cell in span}
    edge = {border(cell, cell + step) for cell in inside for step in STEPS[shape] if cell + step not in inside}
    return sorted(inside) if edge <= borders else []


def walled_in(chart: Chart, start: int) -> list[int]:
    """The cells that are reached from `start` without passing a wall, a door or the edge of the floor."""
    is_floor, reached, met = has(chart.floor, start), [start], {start}
    for cell in reached:
        if len(reached) > MOST_FILLED:
            raise Refusal(f"The walls there have a gap, or hold more than {MOST_FILLED:,} cells.")
        for onto in (cell + step for step in STEPS[chart.shape]):
            if onto in met or has(chart.floor, onto) != is_floor:
                continue
            between = border(cell, onto)
            if between not in chart.doors and not has(chart.walls[between % 4], between // 4):
                met.add(onto)
                reached.append(onto)
    return reached


class TraceWalls(Command, kw_only=True):
    """Put walls on `borders`, and keep any doors there. A closed line gets floor, and with a `name`, is a place."""

    map: Id = ""
    borders: Annotated[list[BorderNumber], Meta(min_length=1, max_length=2_000)]
    name: Name | None = None

    def run(self, t: Table) -> None:
        chart = chart_named(t, self.map)
        if walls := [each for each in self.borders if each not in chart.doors]:
            PaintBorders(map=chart.id, borders=walls, kind="wall").run(t)
        if inside := ringed_by(chart.shape, set(self.borders)):
            PaintFloor(map=chart.id, cells=inside).run(t)
            if self.name:
                PaintRoom(map=chart.id, cells=inside, name=self.name).run(t)


class FillFloor(Command, kw_only=True):
    """Lay floor from a `cell` out to the walls around it. With a `name`, what they hold becomes that place."""

    map: Id = ""
    cell: Cell
    name: Name | None = None

    def run(self, t: Table) -> None:
        chart = chart_named(t, self.map)
        check_near(chart, [self.cell])
        if has(chart.floor, self.cell) and not self.name:
            raise Refusal("There is floor there already. Give a name to make it a place.")
        cells = walled_in(chart, self.cell)
        PaintFloor(map=chart.id, cells=cells).run(t)
        if self.name:
            PaintRoom(map=chart.id, cells=cells, name=self.name).run(t)
