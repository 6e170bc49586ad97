from rules.effects.kinds.ruling import hand_over
from rules.effects.registry import Landing, effect_rule
from rules.grid.areas import area_of, has, union
from rules.grid.cells import STEPS, border
from rules.maps.charts import redraw
from rules.maps.map_spells import lay
from rules.maps.painting import with_walls
from rules.maps.sight import shut_doors
from rules.maps.spots import along, heading, standing
from rules.state.effects import Tunnel
from rules.table.table import Table


@effect_rule(Tunnel, lambda book, effect: f"a passage through {effect.depth} ft of stone", once=True)
def tunnel(t: Table, landing: Landing, effect: Tunnel) -> None:
    """Through the first wall or rock in the chosen direction."""
    hazard, user = landing.hazard, landing.target
    at, way = standing(t.game, user.id), heading(hazard.choice)
    if not at or not way:
        hand_over(t, landing, f"A passage opens through up to {effect.depth} ft of stone.")
        return
    (chart, mouth), shut = at, shut_doors(t.game, at[0])
    step = max(STEPS[chart.shape], key=lambda each: along(chart, way, each))
    for _ in range(effect.feet // chart.feet):
        mouth += step * chart.ground.is_open(mouth, step, shut)
    if step in chart.ground.exits(mouth):
        hand_over(t, landing, "It meets a door, or no stone at all, that way.")
        return
    cell, dug = mouth + step, list[int]()
    while not has(chart.floor, cell) and len(dug) < max(1, effect.depth // chart.feet):
        dug.append(cell)
        cell += step
    crossed = (border(each, each + step) for each in (mouth, *dug))
    breached = [each for each in crossed if has(chart.walls[each % 4], each // 4)]
    redraw(t, chart, floor=union(chart.floor, area_of(dug)), walls=with_walls(chart, breached, standing=False))
    lay(t, chart, mouth, hazard, user, dug=tuple(dug), breached=tuple(breached))
    t.say("A passage opens in the stone.", rule=hazard.rule, about=user)
