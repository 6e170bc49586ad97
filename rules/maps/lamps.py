"""Lights that are fixed to a map."""

from collections.abc import Iterable
from math import dist
from typing import Annotated

from msgspec import Meta

from rules.grid.areas import Area, has, union
from rules.grid.cells import centre
from rules.grid.rays import FARTHEST
from rules.maps.charts import Cell, chart_named, redraw
from rules.refusal import Refusal
from rules.state.charts import Chart
from rules.state.plan import BRIGHTEST, MOST_LAMPS
from rules.table.command import Command, Id
from rules.table.table import Table


def lamplight(chart: Chart, eyes: Iterable[int], opaque: frozenset[int]) -> Area:
    """What is lit by the lamps that are near enough to matter to those eyes."""
    points = [centre(chart.shape, eye) for eye in eyes]
    near = (
        (cell, radius)
        for cell, radius in chart.lamps.items()
        if any(dist(point, centre(chart.shape, cell)) <= FARTHEST + radius for point in points)
    )
    return union(*(chart.ground.glow_from(cell, radius, opaque) for cell, radius in near))


class PaintLamp(Command, kw_only=True):
    """Fix a light to a `cell`, which shines for a `radius` in cells. 0 takes it away."""

    map: Id = ""
    cell: Cell
    radius: Annotated[int, Meta(ge=0, le=BRIGHTEST)]

    def run(self, t: Table) -> None:
        chart = chart_named(t, self.map)
        if not has(chart.floor, self.cell):
            raise Refusal("There is no floor there.")
        lamps = {cell: radius for cell, radius in {**chart.lamps, self.cell: self.radius}.items() if radius}
        if len(lamps) > MOST_LAMPS:
            raise Refusal(f"A map holds {MOST_LAMPS} lights.")
        redraw(t, chart, lamps=lamps)
