"""The traps that lie along a walk, and where they stop it."""

from rules.exploration.tripping import RULE, is_armed, note_the_walk, trip, unmarked_traps
from rules.exploration.written_traps import trap_of
from rules.grid.areas import has
from rules.grid.cells import either_side
from rules.maps.marks import feature_of, pass_by
from rules.state.charts import Chart
from rules.state.creature import Creature
from rules.state.game import Game
from rules.table.table import Table


def _is_underfoot(game: Game, chart: Chart, key: str, cell: int) -> bool:
    """A door's trap that is marked where there is no door can only be meant for the floor."""
    if not (feature := feature_of(game, chart, key)) or not is_armed(feature):
        return False
    trigger = trap_of(feature).trigger
    return trigger == "walk" or (trigger == "open" and not any(cell in either_side(each) for each in chart.doors))


def _along(game: Game, chart: Chart, path: list[int]) -> list[tuple[int, str, str]]:
    """Each one's step, place and id. One that is not marked is met on entering its room."""
    steps, met = {cell: step for step, cell in enumerate(path) if step}, []
    for key, mark in chart.marks.items():
        met += [(steps[c], mark.place, key) for c in mark.cells if c in steps and _is_underfoot(game, chart, key, c)]
    for key, area in chart.rooms.items():
        place = game.places.get(key)
        for feature in unmarked_traps(game, place, "walk") if place and place.features else ():
            entries = [step for cell, step in steps.items() if has(area, cell) and not has(area, path[step - 1])]
            met += [(step, key, feature.id) for step in entries[:1] if feature.state == "hidden"]
    return sorted(met)


def walk_among_traps(t: Table, chart: Chart, walkers: list[Creature], path: list[int]) -> list[int]:
    """The part of `path` that is walked. Only a trap that goes off cuts it short, so a miss looks like bare floor."""
    for step, place_id, key in _along(t.game, chart, path) if t.book.on(RULE) else ():
        pass_by(t, chart, walkers, path[: step + 1])
        place = t.game.places[place_id]
        feature = next(each for each in place.features if each.id == key)
        # One that has been found is stepped around, unless the walk ends on it.
        if feature.state != "hidden" and step < len(path) - 1:
            continue
        if victim := trip(t, place, feature, [each for each in walkers if each.is_character]):
            note_the_walk(t, walkers, path[step], path[-1])
            walkers.sort(key=lambda each: each is not victim)
            return path[: step + 1]
    pass_by(t, chart, walkers, path)
    return path
