"""Opening and shutting doors."""

from rules.combat.turns import can_fight
from rules.exploration.places import show
from rules.exploration.whereabouts import party_on
from rules.grid.cells import either_side
from rules.grid.routes import around
from rules.maps.charts import BorderNumber, board_of, chart_named, note, redraw
from rules.maps.marks import feature_of
from rules.maps.sight import shut_doors, unfound_doors
from rules.refusal import Refusal
from rules.state.charts import Chart, Door
from rules.state.creature import Creature
from rules.state.map_spells import MapSpell
from rules.table.command import Command, Id
from rules.table.table import Table

LEVELS_TO_PASS = 3


def _gets_past(t: Table, creature: Creature, spell: MapSpell) -> bool:
    is_greater = t.system.level(creature) >= spell.hazard.level + LEVELS_TO_PASS
    if not spell.lock:
        return is_greater
    return creature.id == spell.hazard.source or (is_greater and "spell_user" in t.system.kinds(t.book, creature))


class SwingDoor(Command, kw_only=True):
    """Open or shut the door on a `border`. A player needs a character within a step of it."""

    for_players = True
    map: Id = ""
    border: BorderNumber
    open: bool = True

    def run(self, t: Table) -> None:
        chart = chart_named(t, self.map)
        door, unfound = chart.doors.get(self.border), self.border in unfound_doors(t.game, chart)
        if not t.actor.gm and not (door and not unfound and self.hands(t, chart)):
            raise Refusal("No door is within reach there.")
        if not door:
            raise Refusal("There is no door there.")
        if door.locked and self.open and not t.actor.gm:
            raise Refusal("It will not open.")
        if self.open:
            self.check_spells(t, chart, door)
        leaf = {border for border, each in chart.doors.items() if each.leaf == door.leaf}
        if self.open and (unfound or door.locked):
            self.give_way(t, chart, door, leaf, unfound)
        opened = set(board_of(t.game, chart).open)
        note(t, chart, open=tuple(sorted(opened | leaf if self.open else opened - leaf)))

    def hands(self, t: Table, chart: Chart) -> list[Creature]:
        shut, sides = shut_doors(t.game, chart), either_side(self.border)
        stood = ((t.game.creatures[key], cell) for key, cell in party_on(t.game, chart).items())
        able = ((each, cell) for each, cell in stood if t.actor.controls(t.game, each) and can_fight(each))
        return [each for each, cell in able if any(near in sides for near in around(chart.ground, cell, shut, 1))]

    def check_spells(self, t: Table, chart: Chart, door: Door) -> None:
        """To a player, a door that magic holds is like any locked one."""
        for spell in t.game.map_spells.values():
            if (spell.chart, spell.leaf) == (chart.id, door.leaf):
                passes = any(_gets_past(t, each, spell) for each in self.hands(t, chart))
                if not passes and not t.actor.gm:
                    raise Refusal("It will not open.")
                t.require(passes, "spell-effects", f"{spell.hazard.true_name} holds it, at level {spell.hazard.level}.")

    def give_way(self, t: Table, chart: Chart, door: Door, leaf: set[int], unfound: bool) -> None:
        """What the GM opens is no longer locked, nor a secret."""
        feature = feature_of(t.game, chart, door.feature)
        if feature and unfound:
            show(t, t.game.places[chart.marks[feature.id].place], [feature.id])
        free = Door(door.leaf, "door" if unfound and not feature else door.kind, feature=door.feature)
        redraw(t, chart, doors={**chart.doors, **dict.fromkeys(sorted(leaf), free)})
