from msgspec.structs import replace

from rules.effects.kinds.ruling import hand_over
from rules.effects.powers import set_off
from rules.effects.registry import RULES, Landing, effect_rule
from rules.effects.resistance import is_immune
from rules.effects.targets import suits
from rules.effects.triggers import FOLLOW_UPS
from rules.grid.areas import has
from rules.maps.aiming import aimed_spot, check_spot
from rules.maps.map_spells import lay, set_free
from rules.maps.sight import shut_doors
from rules.maps.spots import feet_between, standing
from rules.state.afflictions import Hazard
from rules.state.book import Book
from rules.state.charts import Chart
from rules.state.creature import Creature
from rules.state.effects import FillArea, Power
from rules.table.durations import roll_duration
from rules.table.table import Table

MOST_CELLS_ACROSS = 24


def _words(book: Book, effect: FillArea) -> str:
    return f"fills a radius of {effect.radius} ft" + f" for {effect.duration}" * bool(effect.duration)


def _check(t: Table, hazard: Hazard, effect: FillArea, aimed: list[Creature]) -> None:
    check_spot(t, hazard, effect.feet)


def _amid_targets(t: Table, hazard: Hazard) -> tuple[Chart, int] | None:
    spots = [at for key in hazard.aimed if (at := standing(t.game, key))]
    return min(spots, key=lambda at: max(feet_between(at[0], at[1], cell) for _, cell in spots), default=None)


@effect_rule(FillArea, _words, once=True, check=_check)
def area(t: Table, landing: Landing, effect: FillArea) -> None:
    hazard, power = landing.hazard, landing.power
    at = aimed_spot(t, hazard) or _amid_targets(t, hazard)
    if not at or not power:
        hand_over(t, landing, f"It {_words(t.book, effect)}. Say who comes into that, and who gets out.")
        return
    (chart, cell), lasting = at, tuple(each for each in power.effects if not RULES[type(each)].once)
    if effect.duration:
        hazard = replace(hazard, until=t.now + roll_duration(t, effect.duration, level=hazard.level, secret=True))
    cells = chart.ground.view_from(cell, min(MOST_CELLS_ACROSS, effect.radius / chart.feet), shut_doors(t.game, chart))
    power = replace(power, trigger="met", effects=lasting, duration=power.duration * bool(effect.duration))
    lay(t, chart, cell, hazard, landing.target, area=cells, power=power, inside=hazard.aimed)


def _follow_tokens(t: Table) -> None:
    """One who is not on the map stays as the GM has it."""
    active = list(t.game.active()) if t.game.map_spells else []
    for spell in list(t.game.map_spells.values()):
        if not spell.power or spell.id not in t.game.map_spells:
            continue
        inside = []
        for creature in active:
            token, was_in = t.game.tokens.get(creature.id), creature.id in spell.inside
            is_in = token.chart == spell.chart and has(spell.area, token.cell) if token else was_in
            inside += [creature.id] * is_in
            if was_in and not is_in:
                set_free(t, creature, spell.hazard)
            elif is_in and not was_in:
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
