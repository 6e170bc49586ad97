"""The campaign's maps, and which of them is shown."""

from typing import Annotated, Any
from zlib import crc32

from msgspec import Meta
from msgspec.structs import replace

from rules.exploration.going import show_map
from rules.grid.cells import ROW, Shape, offset
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.state.charts import Atlas, Board, Chart
from rules.state.game import Game
from rules.table.command import Command, Id, Name
from rules.table.table import Table

MOST_CHARTS = 100
FROM_ORIGIN = 500  # cells
Cell = Annotated[int, Meta(ge=0, lt=ROW * ROW)]
Cells = Annotated[list[Cell], Meta(max_length=5_000)]
BorderNumber = Annotated[int, Meta(ge=0, lt=ROW * ROW * 4)]
Feet = Annotated[int, Meta(ge=1, le=100_000)]
_UNTOUCHED = Board()


def chart_named(t: Table, chart_id: str) -> Chart:
    """To a player, a map that is not shown does not exist. With no id, it is the one that the actor looks at."""
    atlas = t.game.atlas
    chart = t.game.charts.get(chart_id or (t.actor.gm and atlas.prepared) or atlas.shown)
    if not chart or not (t.actor.gm or chart.id == atlas.shown):
        raise Refusal("There is no such map.")
    t.relied_on.add(f"charts/{chart.id}")
    return chart


def board_of(game: Game, chart: Chart) -> Board:
    return game.boards.get(chart.id, _UNTOUCHED)


def redraw(t: Table, chart: Chart, **changes: Any) -> Chart:
    t.game.charts[chart.id] = replace(chart, **changes)
    return t.game.charts[chart.id]


def note(t: Table, chart: Chart, **changes: Any) -> None:
    t.game.boards[chart.id] = replace(board_of(t.game, chart), **changes)


def check_near(chart: Chart, cells: list[int]) -> None:
    if any(max(map(abs, offset(cell - chart.origin))) > FROM_ORIGIN for cell in cells):
        raise Refusal(f"A map reaches {FROM_ORIGIN} cells from where it was begun.")


def new_chart(t: Table, name: str, shape: Shape, feet: int) -> Chart:
    if len(t.game.charts) >= MOST_CHARTS:
        raise Refusal(f"A campaign holds {MOST_CHARTS} maps.")
    row, column = (1_000 + crc32(t.token(secret=True).encode()) % 2_000 for _ in "yx")
    order = max((each.order for each in t.game.charts.values()), default=0) + 1
    chart = Chart(id=t.token(secret=True), name=name, order=order, shape=shape, feet=feet, origin=row * ROW + column)
    t.game.charts[chart.id], t.game.atlas = chart, replace(t.game.atlas, prepared=chart.id)
    t.say(f"A new map: {name}.", kind="edit", to=GM_ONLY)
    return chart


class NewMap(Command):
    """Begin a blank map, and look at it. Players do not see it until it is shown."""

    name: Name
    shape: Shape | None = None
    feet: Feet = 5

    def run(self, t: Table) -> None:
        new_chart(t, self.name, self.shape or ("hex" if t.system.grid == "hex" else "square"), self.feet)


class EditMap(Command):
    """Change a map's name or the feet in a cell, or say whether all of it is `lit`."""

    map: Id = ""
    name: Name | None = None
    feet: Feet | None = None
    lit: bool | None = None

    def run(self, t: Table) -> None:
        redraw(t, chart_named(t, self.map), **self.given("name", "feet", "lit"))


class OpenMap(Command):
    """Look at a map, whichever one the players see."""

    map: Id

    def run(self, t: Table) -> None:
        chart, shown = chart_named(t, self.map), t.game.atlas.shown
        t.game.atlas = Atlas(shown, "" if chart.id == shown else chart.id)


class ShowMap(Command):
    """Put a map before the players, with the party where it last stood there. With no `map`, take it away."""

    map: Id = ""

    def run(self, t: Table) -> None:
        chart = chart_named(t, self.map) if self.map else None
        if self.map != t.game.atlas.shown:
            show_map(t, chart)


class DropMap(Command):
    """Throw away a map that is not shown. Its places stay."""

    map: Id

    def run(self, t: Table) -> None:
        game, chart = t.game, chart_named(t, self.map)
        if chart.id == game.atlas.shown:
            raise Refusal("The players are looking at it. Put it away first.")
        del game.charts[chart.id]
        game.boards.pop(chart.id, None)
        game.tokens = {key: each for key, each in game.tokens.items() if each.chart != chart.id}
        game.sketches = {key: each for key, each in game.sketches.items() if each.chart != chart.id}
        if game.atlas.prepared == chart.id:
            game.atlas = Atlas(game.atlas.shown)
        t.say(f"The map {chart.name} is thrown away.", kind="edit", to=GM_ONLY)
