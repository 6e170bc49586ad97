"""What a map says of two creatures: whether one sees the other, how far apart they are, and who stands between."""

from typing import NamedTuple

from rules.combat import attacks
from rules.grid.areas import has
from rules.grid.cells import distance, lies_between
from rules.maps.sight import Sight, shut_doors
from rules.state.charts import Chart
from rules.state.creature import Creature
from rules.state.game import Game
from rules.table.table import Table


class Bearing(NamedTuple):
    feet: int
    adjacent: bool


def bearing(game: Game, chart: Chart, one: int, other: int) -> Bearing:
    cells = distance(chart.shape, one, other)
    adjacent = not cells or (cells == 1 and other - one in chart.ground.steps(one, shut_doors(game, chart)))
    return Bearing(max(cells, 1) * chart.feet, adjacent)


def _measure(t: Table, attacker: Creature, target: Creature) -> dict[str, int]:
    """A character's roll is public, so it counts only those whom the party can see."""
    game, chart = t.game, t.game.charts.get(t.game.atlas.shown)
    if not chart:
        return {}
    stood = {key: token.cell for key, token in game.tokens.items() if token.chart == chart.id}
    if attacker.is_character:
        in_sight = Sight(game, chart, t.profile).now()
        stood = {key: cell for key, cell in stood.items() if game.creatures[key].is_character or has(in_sight, cell)}
    if attacker.id not in stood or target.id not in stood:
        return {}
    ends = stood[attacker.id], stood[target.id]
    upright = [stood[each.id] for each in game.active() if each.id in stood and not each.hidden and not each.fall]
    between = sum(lies_between(chart.shape, cell, *ends) for cell in upright)
    return {"feet": bearing(game, chart, *ends).feet, "between": between}


def _check_sight(t: Table, attacker: Creature, target: Creature) -> None:
    """To a player, a foe in the dark and one behind a wall are refused alike. One not placed is fair game."""
    game, chart = t.game, t.game.charts.get(t.game.atlas.shown)
    tokens = (game.tokens.get(each.id) for each in (attacker, target))
    eye, cell = (token.cell if chart and token and token.chart == chart.id else 0 for token in tokens)
    if not chart or not eye or not cell:
        return
    sight = Sight(game, chart, t.profile)
    shows = target.is_character or not attacker.is_character or has(sight.now(), cell)
    message = f"{attacker.title} cannot see {target.title} on the map."
    t.require(shows and not sight.is_blocked(eye, cell), "sight", message + " The GM can allow it." * (not t.actor.gm))


attacks.MEASURES.append(_measure)
attacks.SIGHT_CHECKS.append(_check_sight)
