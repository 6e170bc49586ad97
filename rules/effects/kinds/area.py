from msgspec.structs import replace

from rules.effects.kinds.ruling import hand_over
from rules.effects.powers import set_off
from rules.effects.registry import RULES, Landing, effect_rule
from rules.effects.resistance import is_immune
from rules.effects.targets import suits
from rules.effects.triggers import FOLLOW_UPS
from rules.grid.areas import Area, area_of, has
from rules.maps.aiming import aimed_spot, check_typed_spot
from rules.maps.blasts import aimed_blast
from rules.maps.bodies import body
from rules.maps.map_spells import lay, set_free
from rules.maps.sight import shut_doors
from rules.maps.spots import feet_between, standing
from rules.state.afflictions import Hazard
from rules.state.book import Book
from rules.state.charts import Chart
from rules.state.creature import Creature
from rules.state.effects import FillArea, Power
from rules.state.map_spells import MapSpell
from rules.table.durations import roll_duration
from rules.table.table import Table

MOST_CELLS_ACROSS = 24


def _words(book: Book, effect: FillArea) -> str:
    return f"fills a radius of {effect.radius} ft" + f" for {effect.duration}" * bool(effect.duration)


def _check(t: Table, hazard: Hazard, effect: FillArea, aimed: list[Creature]) -> None:
    check_typed_spot(t, hazard, effect.feet)


def _amid_targets(t: Table, hazard: Hazard) -> tuple[Chart, int] | None:
    spots = [at for key in hazard.aimed if (at := standing(t.game, key))]
    return min(spots, key=lambda at: max(feet_between(at[0], at[1], cell) for _, cell in spots), default=None)


def _filled(t: Table, landing: Landing, effect: FillArea) -> tuple[Chart, int, Area] | None:
    """Its middle and its cells: those that were outlined, or else a circle round a typed spot or its targets."""
    if aimed := aimed_blast(t, landing):
        chart, blast = aimed
        return chart, blast.origin, area_of(blast.cells())
    if not (at := aimed_spot(t, landing.hazard) or _amid_targets(t, landing.hazard)):
        return None
    chart, cell = at
    radius = min(MOST_CELLS_ACROSS, effect.radius / chart.feet)
    return chart, cell, chart.ground.view_from(cell, radius, shut_doors(t.game, chart))


@effect_rule(FillArea, _words, once=True, check=_check)
def area(t: Table, landing: Landing, effect: FillArea) -> None:
    hazard, power = landing.hazard, landing.power
    filled = _filled(t, landing, effect)
    if not filled or not power:
        hand_over(t, landing, f"It {_words(t.book, effect)}. Say who comes into that, and who gets out.")
        return
    (chart, cell, cells), lasting = filled, tuple(each for each in power.effects if not RULES[type(each)].once)
    if effect.duration:
        hazard = replace(hazard, until=t.now + roll_duration(t, effect.duration, level=hazard.level, secret=True))
    power = replace(power, trigger="met", effects=lasting, duration=power.duration * bool(effect.duration))
    lay(t, chart, cell, hazard, landing.target, area=cells, power=power, inside=hazard.aimed)


def _touches(t: Table, creature: Creature, spell: MapSpell) -> bool:
    return any(has(spell.area, cell) for cell in body(t.game, t.game.charts[spell.chart], creature))


def _follow_tokens(t: Table) -> None:
    """One who is not on the map stays as the GM has it."""
    active = list(t.game.active()) if t.game.map_spells else []
    for spell in list(t.game.map_spells.values()):
        if not spell.power or spell.id not in t.game.map_spells or spell.chart not in t.game.charts:
            continue
        inside = []
        for creature in active:
            token, was_in = t.game.tokens.get(creature.id), creature.id in spell.inside
            is_in = token.chart == spell.chart and _touches(t, creature, spell) if token else was_in
            inside += [creature.id] * is_in
            if was_in and not is_in:
                set_free(t, creature, spell.hazard)
            elif is_in and not was_in:
                with t.unseen_if(creature.hidden):
                    _catch(t, creature, spell.power, spell.hazard)
        if set(inside) != set(spell.inside) and spell.id in t.game.map_spells:
            t.game.map_spells[spell.id] = replace(spell, inside=tuple(inside))


def _catch(t: Table, creature: Creature, power: Power, hazard: Hazard) -> None:
    """The duration is rolled in secret, since whoever walked in may be hidden."""
    if suits(t, power.targets, creature) and not is_immune(t.book, creature, set(hazard.tags)):
        if power.duration:
            hazard = replace(hazard, until=t.now + roll_duration(t, power.duration, level=hazard.level, secret=True))
        set_off(t, t.game.creatures.get(hazard.source, creature), replace(power, duration=""), [creature], hazard)


FOLLOW_UPS.append(_follow_tokens)
