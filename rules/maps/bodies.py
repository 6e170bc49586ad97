"""The cells that a creature fills."""

from collections.abc import Iterable

from rules.grid.footprints import footprint
from rules.looks.appearance import size_of
from rules.maps.sight import shut_doors
from rules.state.charts import Chart
from rules.state.creature import Creature
from rules.state.game import Game


def body(game: Game, chart: Chart, creature: Creature, cell: int = 0) -> list[int]:
    """Its token's cell comes first, or `cell` in place of that. No part of it reaches through a wall or a shut door."""
    start, size = cell or game.tokens[creature.id].cell, size_of(game.looks, creature)
    cells = [start]
    if size > 1:
        under, shut = footprint(chart.shape, size), shut_doors(game, chart)
        for reached in cells:
            onward = (reached + step for step in chart.ground.steps(reached, shut))
            cells += [each for each in onward if each - start in under and each not in cells]
    return cells


def cells_filled(game: Game, chart: Chart, creatures: Iterable[Creature]) -> set[int]:
    placed = (each for each in creatures if (token := game.tokens.get(each.id)) and token.chart == chart.id)
    return {cell for each in placed for cell in body(game, chart, each)}
