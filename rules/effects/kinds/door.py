import dataclasses

from msgspec.structs import replace

from rules.effects.kinds.ruling import hand_over
from rules.effects.registry import Landing, effect_rule
from rules.exploration.whereabouts import here
from rules.grid.areas import has
from rules.grid.cells import either_side
from rules.log import EVERYONE, GM_ONLY
from rules.maps.charts import board_of, note, redraw
from rules.maps.doorways import PlaceDoorway, unfastened
from rules.maps.map_spells import end, lay
from rules.maps.sight import unfound_doors
from rules.maps.spots import feet_between, standing, way_to
from rules.refusal import Refusal
from rules.state.afflictions import Hazard
from rules.state.creature import Creature
from rules.state.effects import WorkDoor
from rules.table.table import Table

_WORDS = {"open": "opens a door", "hold": "holds a door shut", "lock": "locks a door by magic"}
_DONE = {"open": "swings open", "hold": "is held shut", "lock": "is locked by magic"}


def _doors(t: Table, hazard: Hazard, effect: WorkDoor) -> list[int]:
    """Those in range that the user knows of, nearest first."""
    if not (at := standing(t.game, hazard.source)):
        return []
    chart, cell = at
    seen, unfound = board_of(t.game, chart).seen, unfound_doors(t.game, chart)
    knows_all = not t.game.creatures[hazard.source].is_character
    far = {
        border: min(feet_between(chart, cell, side) for side in either_side(border))
        for border in chart.doors
        if knows_all or (border not in unfound and any(has(seen, side) for side in either_side(border)))
    }
    return sorted((border for border in far if far[border] <= effect.feet), key=lambda border: (far[border], border))


def _listed_door(t: Table, hazard: Hazard) -> PlaceDoorway | None:
    place = here(t.game)
    is_listed = place and any(each.id == hazard.choice for each in place.doors)
    return PlaceDoorway(t, place.id, hazard.choice) if place and is_listed else None


def _check(t: Table, hazard: Hazard, effect: WorkDoor, aimed: list[Creature]) -> None:
    if _listed_door(t, hazard):
        return
    if hazard.choice.isdecimal() and hazard.choice not in map(str, _doors(t, hazard, effect)):
        raise Refusal(f"No such door is within {effect.feet} ft.", rule=hazard.rule)


@effect_rule(WorkDoor, lambda book, effect: _WORDS[effect.how], once=True, check=_check)
def door(t: Table, landing: Landing, effect: WorkDoor) -> None:
    hazard, user = landing.hazard, landing.target
    if listed := _listed_door(t, hazard):
        t.say(f"{listed.name} {_DONE[effect.how]}.", rule=hazard.rule, to=EVERYONE if user.is_character else GM_ONLY)
        listed.put(unfastened(listed.door) if effect.how == "open" else listed.door)
        listed.swing(is_open=effect.how == "open")
        if effect.how != "open":
            named = dataclasses.replace(landing, hazard=replace(hazard, choice=listed.name))
            hand_over(t, named, "Bar the door while it lasts.")
        return
    border = next((each for each in _doors(t, hazard, effect) if hazard.choice in ("", str(each))), None)
    if border is None or not (at := standing(t.game, user.id)):
        hand_over(t, landing, f"The door, gate or lid that it is aimed at {_DONE[effect.how]}.")
        return
    chart, opened = at[0], set(board_of(t.game, at[0]).open)
    near, far = sorted(either_side(border), key=lambda side: feet_between(chart, at[1], side))
    number = chart.doors[border].leaf
    leaf = {key: each for key, each in chart.doors.items() if each.leaf == number}
    text = f"The door to the {way_to(chart.shape, at[1], far)} {_DONE[effect.how]}."
    t.say(text, rule=hazard.rule, to=EVERYONE if user.is_character else GM_ONLY)
    if effect.how != "open":
        note(t, chart, open=tuple(sorted(opened - leaf.keys())))
        lay(t, chart, near, hazard, user, leaf=number, lock=effect.how == "lock")
        return
    redraw(t, chart, doors=chart.doors | {key: unfastened(each) for key, each in leaf.items()})
    note(t, chart, open=tuple(sorted(opened | leaf.keys())))
    for spell in list(t.game.map_spells.values()):
        if (spell.chart, spell.leaf, spell.lock) == (chart.id, number, False):
            end(t, spell)
