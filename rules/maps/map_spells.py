"""Laying spells on the map, and putting the map back as it was when they end."""

from typing import Any

from msgspec.structs import replace

from rules.effects.triggers import FOLLOW_UPS
from rules.grid.areas import area_of, without
from rules.health.conditions import lift
from rules.log import EVERYONE, GM_ONLY
from rules.maps.charts import redraw
from rules.maps.painting import with_walls
from rules.refusal import Refusal
from rules.state.afflictions import Hazard
from rules.state.charts import Chart
from rules.state.creature import Creature
from rules.state.map_spells import MapSpell
from rules.table.command import Command, Id
from rules.table.table import STALE, Table

MOST = 200


def lay(t: Table, chart: Chart, cell: int, hazard: Hazard, user: Creature, **parts: Any) -> None:
    if len(t.game.map_spells) >= MOST:
        raise Refusal(f"A campaign holds {MOST} spells on its maps. The GM can end some.")
    key, plain = t.token(secret=not user.is_character), replace(hazard, effects=(), aimed=(), choice="", spot=None)
    t.game.map_spells[key] = MapSpell(id=key, chart=chart.id, cell=cell, hazard=plain, known=user.is_character, **parts)


def set_free(t: Table, creature: Creature, hazard: Hazard) -> None:
    """Lift all that one casting put on a creature."""
    for condition in list(creature.conditions):
        if (condition.source, condition.origin) == (hazard.source, hazard.true_name):
            lift(t, creature, condition)


def end(t: Table, spell: MapSpell) -> None:
    if not t.game.map_spells.pop(spell.id, None) or not (chart := t.game.charts.get(spell.chart)):
        return
    if spell.raised:
        redraw(t, chart, walls=with_walls(chart, list(spell.raised), standing=False))
    if spell.breached or spell.dug:
        walls = with_walls(chart, list(spell.breached), standing=True)
        redraw(t, chart, walls=walls, floor=without(chart.floor, area_of(spell.dug)))
    name, to = (spell.hazard.name, EVERYONE) if spell.known else (spell.hazard.true_name, GM_ONLY)
    t.say(f"On the map, {name} ends.", rule=spell.hazard.rule, to=to)
    for creature in filter(None, map(t.game.creatures.get, spell.inside)):
        set_free(t, creature, spell.hazard)


def _expire(t: Table) -> None:
    for spell in list(t.game.map_spells.values()):
        if spell.chart not in t.game.charts or (spell.hazard.until is not None and spell.hazard.until <= t.now):
            end(t, spell)


FOLLOW_UPS.append(_expire)


class EndMapSpell(Command):
    """End a spell that lies on a map: a held door, a wall, a tunnel or an area."""

    spell: Id

    def run(self, t: Table) -> None:
        if self.spell not in t.game.map_spells:
            raise Refusal(STALE)
        end(t, t.game.map_spells[self.spell])
