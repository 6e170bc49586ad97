"""Seeing a spot on the map, whatever lies between."""

from rules.effects.kinds.reveal import sense
from rules.effects.kinds.reveal_creatures import look_from
from rules.effects.registry import Landing
from rules.grid.areas import has
from rules.maps.aiming import aimed_spot
from rules.maps.spots import feet_between, standing
from rules.table.table import Table


@sense("afar", "a spot on the map, through any wall,")
def _afar(t: Table, landing: Landing, feet: int) -> bool:
    at, spot = standing(t.game, landing.target.id), aimed_spot(t, landing.hazard)
    if not at or not spot or feet_between(*at, spot[1]) > feet:
        return False
    is_open = has(spot[0].floor, spot[1])
    look_from(t, spot[0], [spot[1]] * is_open)
    text = "The map shows what is there." if is_open else "All is solid there."
    t.say(text, rule=landing.hazard.rule, about=landing.target)
    return True
