"""Stairs, and the maps that they lead to."""

from math import atan2, degrees

from msgspec.structs import replace

from rules.exploration.going import change_level
from rules.exploration.whereabouts import in_reach
from rules.grid.areas import has
from rules.grid.cells import border, distance, offset, place
from rules.maps.charts import Cell, chart_named, redraw
from rules.maps.strides import RULE
from rules.refusal import Refusal
from rules.state.charts import Chart, Stairs
from rules.state.game import Game
from rules.table.command import Command, Id
from rules.table.table import Table

MOST_STAIRS = 200


def check_stairs(count: int) -> None:
    if count > MOST_STAIRS:
        raise Refusal(f"A map holds {MOST_STAIRS} flights of stairs.")


def new_stairs(chart: Chart, cell: int, *, up: bool) -> Stairs:
    """They run towards a wall, with open floor behind them if there is any."""
    exits = [step for step in chart.ground.exits(cell) if border(cell, cell + step) not in chart.doors]
    behind = min(exits, key=lambda step: -step in exits, default=-1)
    across, down = place(chart.shape, *offset(-behind))
    return Stairs(up, round(degrees(atan2(down, across))))


def _is_paired(game: Game, stairs: Stairs) -> bool:
    return stairs.to in game.charts and stairs.end in game.charts[stairs.to].stairs


def landing(game: Game, chart: Chart, cell: int, other: Chart) -> int:
    """Where stairs come out on another map: their other end, the likeliest free one, or its entrance. 0 for nowhere."""
    stairs = chart.stairs[cell]
    if stairs.to == other.id and _is_paired(game, stairs):
        return stairs.end
    free = [
        end
        for end, each in sorted(other.stairs.items())
        if each.up != stairs.up and not _is_paired(game, each) and (each.to == chart.id or each.to not in game.charts)
    ]
    beneath = other.origin + cell - chart.origin
    return min(free, key=lambda end: distance(other.shape, beneath, end), default=other.entrance)


def stairs_at_hand(game: Game, chart: Chart) -> list[int]:
    near = in_reach(game, chart, game.party()) if chart.stairs and chart.id == game.atlas.shown else ()
    return [cell for cell in sorted(chart.stairs) if cell in near]


def _set(t: Table, chart_id: str, cell: int, stairs: Stairs) -> None:
    chart = t.game.charts[chart_id]
    if chart.stairs.get(cell) != stairs:
        redraw(t, chart, stairs={**chart.stairs, cell: stairs})


def _unlink(t: Table, chart_id: str, cell: int) -> None:
    stairs = t.game.charts[chart_id].stairs[cell]
    if _is_paired(t.game, stairs) and (far := t.game.charts[stairs.to].stairs[stairs.end]).end == cell:
        _set(t, stairs.to, stairs.end, replace(far, to="", end=0))
    _set(t, chart_id, cell, replace(stairs, to="", end=0))


def _link(t: Table, chart: Chart, cell: int, other: Chart) -> None:
    """Stairs at the far end come to lead back."""
    stairs, end = chart.stairs[cell], landing(t.game, chart, cell, other)
    if (stairs.to, stairs.end) == (other.id, end):
        return
    _unlink(t, chart.id, cell)
    far = t.game.charts[other.id].stairs.get(end)
    if far and far.up != stairs.up and not _is_paired(t.game, far):
        _set(t, other.id, end, replace(far, to=chart.id, end=cell))
    else:
        end = 0
    _set(t, chart.id, cell, replace(stairs, to=other.id, end=end))


def _other_map(t: Table, chart: Chart, other_id: str) -> Chart:
    if other_id == chart.id or other_id not in t.game.charts:
        raise Refusal("Choose another map for the stairs to lead to.")
    return chart_named(t, other_id)


class PaintStairs(Command, kw_only=True):
    """Draw stairs on a `cell`, going down or `up`, or change those that are there. They may lead `to` another map."""

    map: Id = ""
    cell: Cell
    up: bool = False
    to: Id = ""

    def run(self, t: Table) -> None:
        chart = chart_named(t, self.map)
        if not has(chart.floor, self.cell):
            raise Refusal("There is no floor there.")
        other = _other_map(t, chart, self.to) if self.to else None
        check_stairs(len(chart.stairs.keys() | {self.cell}))
        if self.cell in chart.stairs:
            _unlink(t, chart.id, self.cell)
        _set(t, chart.id, self.cell, new_stairs(chart, self.cell, up=self.up))
        if other:
            _link(t, t.game.charts[chart.id], self.cell, t.game.charts[other.id])


class TakeStairs(Command, kw_only=True):
    """Move the party by the stairs on a `cell` of the shown map. `to` names a map for them to lead to from now on."""

    cell: Cell
    to: Id = ""

    def check_allowed(self, t: Table) -> None:
        chart = t.game.charts.get(t.game.atlas.shown)
        if not chart or self.cell not in stairs_at_hand(t.game, chart):
            raise Refusal("The party is not at those stairs.")
        other = _other_map(t, chart, self.to or chart.stairs[self.cell].to)
        if not landing(t.game, chart, self.cell, other):
            raise Refusal(f"{other.name} has nowhere to arrive. Draw the other end of the stairs, or an entrance.")
        t.require(not t.game.fight, RULE, "End the fight before the party takes the stairs.")

    def run(self, t: Table) -> None:
        chart = chart_named(t, t.game.atlas.shown)
        stairs = chart.stairs[self.cell]
        other = chart_named(t, self.to or stairs.to)
        end = landing(t.game, chart, self.cell, other)
        _link(t, chart, self.cell, other)
        change_level(t, t.game.charts[other.id], end, up=stairs.up)
