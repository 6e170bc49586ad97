from math import hypot

from rules.effects.kinds.ruling import hand_over
from rules.effects.registry import Landing, effect_rule
from rules.grid.areas import cells_of
from rules.grid.cells import offset, place
from rules.maps.aiming import aimed_spot, check_typed_spot
from rules.maps.blasts import aimed_blast
from rules.maps.charts import redraw
from rules.maps.map_spells import lay
from rules.maps.painting import with_walls
from rules.maps.sight import shut_doors
from rules.maps.spots import along, standing
from rules.state.afflictions import Hazard
from rules.state.creature import Creature
from rules.state.effects import Wall
from rules.table.table import Table

MOST_CELLS_EACH_WAY = 24


def _check(t: Table, hazard: Hazard, effect: Wall, aimed: list[Creature]) -> None:
    check_typed_spot(t, hazard, effect.feet)


@effect_rule(Wall, lambda book, effect: f"a wall up to {effect.length} ft long", once=True, check=_check)
def wall(t: Table, landing: Landing, effect: Wall) -> None:
    """It stands on the near side of the chosen spot, square to the user, and stops at other walls."""
    hazard, user = landing.hazard, landing.target
    at, spot = standing(t.game, user.id), aimed_spot(t, hazard)
    if aimed := aimed_blast(t, landing):
        spot = aimed[0], aimed[1].origin
    if not at or not spot or spot[1] == at[1]:
        hand_over(t, landing, f"A wall up to {effect.length} ft long appears.")
        return
    chart, middle = spot
    x, y = place(chart.shape, *offset(middle - at[1]))
    way, reach = (x / hypot(x, y), y / hypot(x, y)), min(MOST_CELLS_EACH_WAY, effect.length / 2 / chart.feet)
    raised = [
        border
        for cell in cells_of(chart.ground.view_from(middle, reach, shut_doors(t.game, chart)))
        for step, border in chart.ground.exits(cell).items()
        if along(chart, way, cell + step - middle) < -0.25 <= along(chart, way, cell - middle)
    ]
    redraw(t, chart, walls=with_walls(chart, raised, standing=True))
    lay(t, chart, middle, hazard, user, raised=tuple(raised))
    t.say("A wall springs up.", rule=hazard.rule, about=user)
