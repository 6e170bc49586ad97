"""Moving several tokens at once."""

from rules.exploration.going import SPREAD
from rules.grid.areas import has
from rules.grid.routes import around
from rules.maps.charts import Cell, chart_named
from rules.maps.sight import shut_doors
from rules.maps.tokens import MoveToken
from rules.refusal import Refusal
from rules.table.command import Command, Ids
from rules.table.table import Table


class MoveTokens(Command):
    """Move the first of `creatures` `to` a cell, and the rest by as much. Any that would be in rock close up."""

    creatures: Ids
    to: Cell

    def run(self, t: Table) -> None:
        group, tokens = t.creatures(self.creatures), t.game.tokens
        maps = {tokens[each.id].chart if each.id in tokens else "" for each in group}
        if len(maps) != 1 or "" in maps:
            raise Refusal("Choose tokens that stand on one map.")
        chart, shift = chart_named(t, maps.pop()), self.to - tokens[group[0].id].cell
        goals = {each.id: tokens[each.id].cell + shift for each in group}
        if has(chart.floor, self.to):
            # Making room for a hidden creature would give it away.
            others = (each.id for each in t.game.active() if each.id not in goals and not each.hidden)
            taken = {tokens[key].cell for key in others if key in tokens and tokens[key].chart == chart.id}
            for creature in sorted(group, key=lambda each: each.hidden):
                taken |= {goals[each.id] for each in group if creature.hidden or not each.hidden}
                if not has(chart.floor, goals[creature.id]):
                    near = around(chart.ground, self.to, shut_doors(t.game, chart), SPREAD)
                    goals[creature.id] = next((cell for cell in near if cell not in taken), self.to)
        for key, goal in goals.items():
            MoveToken(key, goal).run(t)
