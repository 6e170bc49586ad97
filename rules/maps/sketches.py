"""Lines drawn over a map."""

from typing import Annotated

from msgspec import Meta

from rules.maps.charts import chart_named
from rules.refusal import Refusal
from rules.state.charts import Sketch
from rules.table.command import Command, Id
from rules.table.table import Table

MOST_EACH = 100
Coordinate = Annotated[float, Meta(ge=0, le=10_000)]


class DrawSketch(Command, kw_only=True):
    """Draw a line through `points`, for everyone. On a map that is not shown it stays the GM's."""

    for_players = True
    map: Id = ""
    points: Annotated[list[tuple[Coordinate, Coordinate]], Meta(min_length=2, max_length=300)]

    def run(self, t: Table) -> None:
        chart = chart_named(t, self.map)
        if sum((each.chart, each.seat) == (chart.id, t.actor.seat) for each in t.game.sketches.values()) >= MOST_EACH:
            raise Refusal(f"You have {MOST_EACH} lines on this map. Rub them out first.")
        secret, points = chart.id != t.game.atlas.shown, tuple((round(x, 2), round(y, 2)) for x, y in self.points)
        t.game.sketches[t.token(secret)] = Sketch(chart.id, t.actor.seat, points, secret)


class RubOut(Command):
    """Rub out one's own lines. The GM rubs out everyone's."""

    for_players = True
    map: Id = ""

    def run(self, t: Table) -> None:
        chart, sketches = chart_named(t, self.map), t.game.sketches
        for key, sketch in list(sketches.items()):
            if sketch.chart == chart.id and (t.actor.gm or sketch.seat == t.actor.seat):
                del sketches[key]
