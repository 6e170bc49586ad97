"""What a map says of two creatures: whether one sees the other, how far apart they are, and who stands between."""

from itertools import product
from typing import NamedTuple

from rules.combat import attacks
from rules.grid.areas import has
from rules.grid.cells import distance, lies_between
from rules.maps.bodies import body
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


def nearest_cells(chart: Chart, one: list[int], other: list[int]) -> tuple[int, int]:
    """Of two bodies."""
    return min(product(one, other), key=lambda ends: distance(chart.shape, *ends))


def _measure(t: Table, attacker: Creature, target: Creature) -> dict[str, int]:
    """A character's roll is public, so it counts only those whom the party can see."""
    game, chart = t.game, t.game.charts.get(t.game.atlas.shown)
    if not chart:
        return {}
    placed = [game.creatures[key] for key, token in game.tokens.items() if token.chart == chart.id]
    bodies = {each.id: body(game, chart, each) for each in placed}
    if attacker.is_character:
        in_sight = Sight(game, chart, t.system).now()
        bodies |= {
            each.id: [cell for cell in bodies[each.id] if has(in_sight, cell)]
            for each in placed
            if not each.is_character
        }
    if not bodies.get(attacker.id) or not bodies.get(target.id):
        return {}
    ends = nearest_cells(chart, bodies[attacker.id], bodies[target.id])
    others = (each for each in placed if each.id not in (attacker.id, target.id))
    upright = [bodies[each.id] for each in others if each.is_active and not each.hidden and not each.fall]
    between = sum(any(lies_between(chart.shape, cell, *ends) for cell in cells) for cells in upright)
    return {"feet": bearing(game, chart, *ends).feet, "between": between}


def _check_sight(t: Table, attacker: Creature, target: Creature) -> None:
    """To a player, a foe in the dark and one behind a wall are refused alike. One not placed is fair game."""
    game, chart = t.game, t.game.charts.get(t.game.atlas.shown)
    tokens = (game.tokens.get(each.id) for each in (attacker, target))
    eye, cell = (token.cell if chart and token and token.chart == chart.id else 0 for token in tokens)
    if not chart or not eye or not cell:
        return
    sight = Sight(game, chart, t.system)
    eyes, cells = body(game, chart, attacker), body(game, chart, target)
    if attacker.is_character and not target.is_character:
        in_sight = sight.now()
        cells = [each for each in cells if has(in_sight, each)]
    is_clear = not all(sight.is_blocked(*ends) for ends in product(eyes, cells))
    message = f"{attacker.title} cannot see {target.title} on the map."
    t.require(is_clear, "sight", message + " The GM can allow it." * (not t.actor.gm))


attacks.MEASURES.append(_measure)
attacks.SIGHT_CHECKS.append(_check_sight)
