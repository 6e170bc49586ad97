"""Getting within reach on a map. A character goes only by what the party knows."""

from functools import cached_property
from typing import NamedTuple

from rules.grid.areas import Area, has, overlap
from rules.grid.cells import distance
from rules.grid.routes import length, route
from rules.maps.bearings import Bearing, bearing, nearest_cells
from rules.maps.bodies import body, cells_filled
from rules.maps.charts import board_of
from rules.maps.sight import Sight, shut_doors
from rules.maps.strides import strides
from rules.state.creature import Creature
from rules.table.table import Table

_SPOTS_TRIED = 3
_EFFORT_OF_A_WAY, _EFFORT_OF_NO_WAY = 100, 2_000


class Approach(NamedTuple):
    arrives: bool
    cell: int | None = None  # where to walk to, if anywhere


class Surroundings:
    """The shown map as one creature finds it now. Whoever is on no map is in everyone's reach."""

    def __init__(self, t: Table, creature: Creature) -> None:
        self.t, self.game, self.creature = t, t.game, creature
        token, shown = t.game.tokens.get(creature.id), t.game.atlas.shown
        self.chart = t.game.charts.get(shown) if token and token.chart == shown else None

    @cached_property
    def _in_sight(self) -> Area:
        assert self.chart
        return Sight(self.game, self.chart, self.t.system).now()

    def _cells(self, other: Creature) -> list[int]:
        token = self.game.tokens.get(other.id)
        return body(self.game, self.chart, other) if self.chart and token and token.chart == self.chart.id else []

    def _is_on_another_map(self, other: Creature) -> bool:
        charts = {token.chart for each in (self.creature, other) if (token := self.game.tokens.get(each.id))}
        return len(charts) > 1 and self.game.atlas.shown in charts

    def knows_of(self, other: Creature) -> bool:
        if self._is_on_another_map(other):
            return False
        if not self.creature.is_character or other.is_character or not (cells := self._cells(other)):
            return True
        return any(has(self._in_sight, cell) for cell in cells)

    def bearing(self, other: Creature, start: int = 0) -> Bearing:
        if not self.chart or not (cells := self._cells(other)):
            return Bearing(0, adjacent=True)
        self.t.effort.spend(2)
        own = body(self.game, self.chart, self.creature, start)
        return bearing(self.game, self.chart, *nearest_cells(self.chart, own, cells))

    def approach(self, other: Creature, may_move: bool) -> Approach:
        """With the round's plain move, which leaves the action free."""
        if not self.knows_of(other):
            return Approach(False)
        if self.bearing(other).adjacent:
            return Approach(True)
        chart, mover = self.chart, self.creature
        if not (chart and may_move):
            return Approach(False)
        others = (each for each in self.game.active() if each is not mover and not each.hidden)
        taken = cells_filled(self.game, chart, filter(self.knows_of, others))
        feet = strides(self.t.book, mover, self.t.profile(mover).speed)[0].feet - mover.turn.feet
        path, end = self._way(other, taken), None
        for place in range(1, len(path)):
            if length(chart.ground, path[: place + 1]) // 2 * chart.feet > feet:
                break
            if taken.isdisjoint(body(self.game, chart, mover, path[place])):
                end = path[place]
                if self.bearing(other, end).adjacent:
                    return Approach(True, end)
        return Approach(False, end)

    def _way(self, other: Creature, taken: set[int]) -> list[int]:
        """The shortest to a free cell beside it or, if it is hemmed in, straight at it."""
        assert self.chart
        game, chart, cells = self.game, self.chart, self._cells(other)
        board, start = board_of(game, chart), game.tokens[self.creature.id].cell
        known, shut = chart.floor, shut_doors(game, chart)
        if self.creature.is_character:
            known, shut = overlap(board.seen, chart.floor), shut_doors(game, chart, board.seen_open)
        beside = {cell + step for cell in cells for step in chart.ground.steps(cell, shut)} - taken
        goals = sorted(
            (each for each in beside if has(known, each)), key=lambda it: (distance(chart.shape, start, it), it)
        )
        ways = []
        for goal in goals[:_SPOTS_TRIED] or cells[:1]:
            way = route(chart.ground, start, goal, known, shut)
            self.t.effort.spend(_EFFORT_OF_A_WAY if way else _EFFORT_OF_NO_WAY)
            if not way:
                break
            ways.append(way)
        return min(ways, key=lambda way: length(chart.ground, way), default=[])
