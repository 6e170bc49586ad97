"""Laying a grid over a map's picture."""

from math import ceil, floor, fmod, hypot
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.grid.areas import Area, area_of, cells_of, has
from rules.grid.cells import HEX_ROW_HEIGHT, ROW, Point, centre, place
from rules.log import GM_ONLY
from rules.maps.charts import board_of, chart_named, note, redraw
from rules.refusal import Refusal
from rules.state.charts import Backdrop, Chart
from rules.state.plan import LONGEST_SIDE
from rules.table.command import Command, Id
from rules.table.table import Table

SMALLEST_CELL, LARGEST_CELL = 4, 512  # in pixels
Shift = Annotated[float, Meta(ge=-65_535, le=65_535)]


def to_pixels(chart: Chart, backdrop: Backdrop, point: Point) -> Point:
    """The origin's cell is the one whose left side and top lie at the backdrop's `left` and `top`."""
    x, y = place(chart.shape, chart.origin % ROW, chart.origin // ROW)
    above = 0.5 if chart.shape == "square" else HEX_ROW_HEIGHT * 2 / 3
    return backdrop.left + (point[0] - x + 0.5) * backdrop.cell, backdrop.top + (point[1] - y + above) * backdrop.cell


def _middle(chart: Chart, backdrop: Backdrop, cell: int) -> Point:
    return to_pixels(chart, backdrop, centre(chart.shape, cell))


def _apart(one: Point, other: Point) -> float:
    return hypot(one[0] - other[0], one[1] - other[1])


def _cell_at(chart: Chart, backdrop: Backdrop, pixel: Point) -> int:
    x, y = (
        (at - start) / backdrop.cell for at, start in zip(pixel, _middle(chart, backdrop, chart.origin), strict=True)
    )
    if chart.shape == "square":
        return chart.origin + floor(y + 0.5) * ROW + floor(x + 0.5)
    above = floor(y / HEX_ROW_HEIGHT)
    nearest = (chart.origin + row * ROW + round(x - row / 2) for row in (above, above + 1))
    return min(nearest, key=lambda cell: _apart(_middle(chart, backdrop, cell), pixel))


def check_cell(pixels: float) -> None:
    if not SMALLEST_CELL <= pixels <= LARGEST_CELL:
        raise Refusal(f"That makes a cell {pixels:.0f} pixels wide; it may be {SMALLEST_CELL} to {LARGEST_CELL}.")


def covered(chart: Chart, backdrop: Backdrop) -> Area:
    """The cells whose centres lie on the picture."""
    check_cell(backdrop.cell)
    columns, rows = (ceil(side / backdrop.cell) for side in (backdrop.width, backdrop.height))
    if max(columns, rows) > LONGEST_SIDE:
        raise Refusal(f"That makes the map {columns:,} by {rows:,} cells; a side may have {LONGEST_SIDE}.")
    cells, corner = [], _cell_at(chart, backdrop, (0, 0))
    for row in range(-2, ceil(rows / HEX_ROW_HEIGHT) + 2):
        slant = row // 2 if chart.shape == "hex" else 0
        for cell in range(start := corner + row * ROW - slant - 2, start + columns + 4):
            x, y = _middle(chart, backdrop, cell)
            if 0 <= x < backdrop.width and 0 <= y < backdrop.height:
                cells.append(cell)
    return area_of(cells)


class AlignGrid(Command, kw_only=True):
    """Fit the grid to a map's picture: the pixels across a `cell`, and the `left` and `top` of any one cell.

    A shift keeps all that is drawn and explored. A size that puts cells over other ground makes the party forget it.
    """

    map: Id = ""
    cell: float
    left: Shift = 0
    top: Shift = 0

    def run(self, t: Table) -> None:
        old = chart_named(t, self.map)
        if not (was := old.backdrop):
            raise Refusal("This map has no picture.")
        check_cell(self.cell)
        left, top = self.shift(old)
        backdrop = replace(was, cell=self.cell, left=left, top=top, look=t.token(secret=True))
        # The origin moves instead of the cells, so that each stays over the same part of the picture.
        corner = _cell_at(old, was, (was.cell / 2, was.cell / 2))
        moved_to = _cell_at(old, backdrop, _middle(old, was, corner))
        new = replace(old, origin=old.origin + corner - moved_to, backdrop=backdrop)
        whole, board = covered(new, backdrop), board_of(t.game, old)
        untouched = old.floor == covered(old, was)
        if _keeps_its_cells(was, backdrop):
            redraw(t, new, floor=whole if untouched and not board.seen else old.floor)
            return
        kept = (cell for cell in cells_of(whole) if has(old.floor, _cell_at(old, was, _middle(new, backdrop, cell))))
        redraw(t, new, floor=whole if untouched else area_of(kept))
        if board.seen or board.revealed:
            note(t, new, seen={}, revealed={})
            t.say(
                f"The cells of {old.name} have another size, so explored ground is forgotten.", kind="edit", to=GM_ONLY
            )

    def shift(self, chart: Chart) -> Point:
        """As given, unless it names a cell far into the picture."""
        period = self.cell * (2 * HEX_ROW_HEIGHT if chart.shape == "hex" else 1)
        left = self.left if abs(self.left) <= LARGEST_CELL else fmod(self.left, self.cell)
        top = self.top if abs(self.top) <= LARGEST_CELL else fmod(self.top, period)
        return float(left), float(top)


def _keeps_its_cells(was: Backdrop, now: Backdrop) -> bool:
    """Whether the change of size moves even the farthest cell by less than half of one."""
    return abs(now.cell - was.cell) * max(was.width, was.height) / was.cell < was.cell / 2
