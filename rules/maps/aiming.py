"""The spot on the map that a power was aimed at."""

from rules.grid.areas import has
from rules.maps.charts import board_of
from rules.maps.spots import HOW_TO_WRITE, feet_between, spot, standing
from rules.refusal import Refusal
from rules.state.afflictions import Hazard
from rules.state.charts import Chart
from rules.table.table import Table


def _cell(chart: Chart, start: int, hazard: Hazard) -> int | None:
    return spot(chart, start, hazard.choice) if hazard.spot is None else hazard.spot


def aimed_spot(t: Table, hazard: Hazard) -> tuple[Chart, int] | None:
    if not (at := standing(t.game, hazard.source)):
        return None
    cell = _cell(*at, hazard)
    return None if cell is None else (at[0], cell)


def check_spot(t: Table, hazard: Hazard, feet: int, *, seen: bool = True, start: str = "") -> None:
    """Off the map, any words will do for the GM. A player is refused only by what the party has seen."""
    if (not hazard.choice and hazard.spot is None) or not (at := standing(t.game, start or hazard.source)):
        return
    chart, cell = at[0], _cell(*at, hazard)
    if cell is None:
        raise Refusal(HOW_TO_WRITE, rule=hazard.rule)
    t.require(feet_between(chart, at[1], cell) <= feet, hazard.rule, f"{hazard.true_name} reaches {feet} ft.")
    if seen and not (has(chart.floor, cell) and (t.actor.gm or has(board_of(t.game, chart).seen, cell))):
        raise Refusal("No known floor is there.", rule=hazard.rule)


def check_typed_spot(t: Table, hazard: Hazard, feet: int) -> None:
    """For a wall or an area. One that is aimed at a cell has had its range checked, and may be thrown into the dark."""
    if hazard.spot is None:
        check_spot(t, hazard, feet)
