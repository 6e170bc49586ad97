"""Hidden features that lie somewhere on a map, and finding them by being near."""

from collections.abc import Iterable

from rules.exploration import searching
from rules.exploration.places import amend, mark, new_place
from rules.grid.areas import area_of, has, union, without
from rules.grid.routes import around
from rules.log import GM_ONLY
from rules.maps.charts import board_of, note, redraw
from rules.state.charts import Chart, Mark
from rules.state.crawl import Feature, FeatureKind
from rules.state.creature import Creature
from rules.state.game import Game
from rules.table.table import Table

REACH_FEET = 10


def feature_of(game: Game, chart: Chart, feature_id: str) -> Feature | None:
    """None once the GM has taken it out of its place."""
    place = game.places.get(chart.marks[feature_id].place) if feature_id in chart.marks else None
    return next((each for each in place.features if each.id == feature_id), None) if place else None


def is_shown(game: Game, chart: Chart, feature_id: str) -> bool:
    feature = feature_of(game, chart, feature_id)
    return feature is not None and feature.state == "shown"


def room_at(game: Game, chart: Chart, cell: int) -> str:
    return next((key for key, area in chart.rooms.items() if has(area, cell) and key in game.places), "")


def hide(t: Table, chart: Chart, kind: FeatureKind, text: str, cells: tuple[int, ...]) -> tuple[Chart, str]:
    """Put a new feature in the room that it touches, or else with the map's passages."""
    key = next(filter(None, (room_at(t.game, chart, cell) for cell in cells)), chart.passages)
    if key not in t.game.places:
        key = new_place(t, f"Passages of {chart.name}"[:60]).id
        chart = redraw(t, chart, passages=key)
    place, feature = t.game.places[key], Feature(t.token(secret=True), kind, text)
    amend(t, place, features=(*place.features, feature))
    return redraw(t, chart, marks={**chart.marks, feature.id: Mark(key, cells)}), feature.id


def unhide(t: Table, chart: Chart, features: set[str]) -> Chart:
    for key in sorted(features & chart.marks.keys()):
        if place := t.game.places.get(chart.marks[key].place):
            amend(t, place, features=tuple(each for each in place.features if each.id != key))
    return redraw(t, chart, marks={key: each for key, each in chart.marks.items() if key not in features})


def _near(chart: Chart, cells: Iterable[int], steps: int) -> set[int]:
    return {near for cell in cells for near in around(chart.ground, cell, chart.doors, steps)}


def _unfound(game: Game, chart: Chart, cells: set[int]) -> list[Feature]:
    marked = (feature_of(game, chart, key) for key, each in chart.marks.items() if not cells.isdisjoint(each.cells))
    return [each for each in marked if each and each.state != "shown"]


def pass_by(t: Table, chart: Chart, walker: Creature, path: list[int]) -> None:
    """Nothing here reaches players: the GM is told, and decides."""
    careful = t.book.on("pace") and t.game.crawl.pace == "careful" and not t.game.fight
    for feature in _unfound(t.game, chart, _near(chart, path, 1)) if careful and chart.marks else ():
        place, passed = t.game.places[chart.marks[feature.id].place], board_of(t.game, chart).passed
        if feature.state == "hidden" and feature.id not in passed and feature.kind not in place.tries:
            good, dice = searching.try_for(t, searching.searchers(t), feature.kind)
            note(t, chart, passed=(*passed, feature.id))
            mark(t, place, [feature.id] * good, "found")
            text = f"Automatic search in passing, {'a find' if good else 'missed'}: {feature.text}"
            t.say(text, rule=searching.RULE, to=GM_ONLY, working=dice)
    for feature in _unfound(t.game, chart, set(path[1:])):
        if feature.kind == "traps":
            t.say(f"{walker.title} walks over a trap: {feature.text}", rule=searching.RULE, to=GM_ONLY)


def _gather_for_search(t: Table, who: list[Creature], is_new: bool) -> None:
    """What is within reach joins the place being searched: a secret door has two sides, and a passage is no room."""
    game, chart = t.game, t.game.charts.get(t.game.atlas.shown)
    if not chart:
        return
    stood = [game.tokens[each.id].cell for each in who if each.id in game.tokens]
    near, here = _near(chart, stood, max(1, REACH_FEET // chart.feet)), game.crawl.place
    if is_new and near:
        # The spot keeps its tries when the party comes back.
        chart = redraw(t, chart, rooms={**chart.rooms, here: without(area_of(near), union(*chart.rooms.values()))})
    for feature in _unfound(game, chart, near):
        if (old := chart.marks[feature.id]).place != here:
            chart = redraw(t, unhide(t, chart, {feature.id}), marks={**chart.marks, feature.id: Mark(here, old.cells)})
            amend(t, game.places[here], features=(*game.places[here].features, feature))


searching.BEFORE_SEARCH.append(_gather_for_search)
