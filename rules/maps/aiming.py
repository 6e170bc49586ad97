"""The spot on the map that a power was aimed at."""

from rules.grid.areas import has
from rules.maps.charts import board_of
from rules.maps.spots import HOW_TO_WRITE, feet_between, spot, standing
from rules.refusal import Refusal
from rules.state.afflictions import Hazard
from rules.state.charts import Chart
from rules.table.table import Table


def aimed_spot(t: Table, hazard: Hazard) -> tuple[Chart, int] | None:
    if not (at := standing(t.game, hazard.source)):
        return None
    cell = spot(*at, hazard.choice)
    return None if cell is None else (at[0], cell)


def check_spot(t: Table, hazard: Hazard, feet: int, *, seen: bool = True, start: str = "") -> None:
    """Off the map, any words will do for the GM. A player is refused only by what the party has seen."""
    if not hazard.choice or not (at := standing(t.game, start or hazard.source)):
        return
    chart, cell = at[0], spot(*at, hazard.choice)
    if cell is None:
        raise Refusal(HOW_TO_WRITE, rule=hazard.rule)
    t.require(feet_between(chart, at[1], cell) <= feet, hazard.rule, f"{hazard.true_name} reaches {feet} ft.")
    if seen and not (has(chart.floor, cell) and (t.actor.gm or has(board_of(t.game, chart).seen, cell))):
        raise Refusal("No known floor is there.", rule=hazard.rule)
