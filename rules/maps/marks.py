"""Hidden features that lie somewhere on a map, and finding them by being near."""

from rules.combat.turns import can_fight
from rules.exploration import searching
from rules.exploration.places import amend, mark, new_place
from rules.exploration.whereabouts import TOGETHER_FEET, closed_doors, party_on, room_at, within
from rules.log import GM_ONLY
from rules.maps.charts import board_of, note, redraw
from rules.state.charts import Chart, Mark
from rules.state.crawl import Feature, FeatureKind, Place
from rules.state.creature import Creature
from rules.state.game import Game
from rules.state.traps import Trap
from rules.table.table import Table


def feature_of(game: Game, chart: Chart, feature_id: str) -> Feature | None:
    """None once the GM has taken it out of its place."""
    place = game.places.get(chart.marks[feature_id].place) if feature_id in chart.marks else None
    return next((each for each in place.features if each.id == feature_id), None) if place else None


def is_shown(game: Game, chart: Chart, feature_id: str) -> bool:
    feature = feature_of(game, chart, feature_id)
    return feature is not None and feature.state == "shown"


def passages_of(t: Table, chart: Chart) -> tuple[Chart, Place]:
    if chart.passages not in t.game.places:
        chart = redraw(t, chart, passages=new_place(t, f"Passages of {chart.name}"[:60]).id)
    return chart, t.game.places[chart.passages]


def hide(
    t: Table, chart: Chart, kind: FeatureKind, text: str, cells: tuple[int, ...], trap: Trap | None = None
) -> tuple[Chart, str]:
    """Put a new feature in the room that it touches, or else with the map's passages."""
    room = next(filter(None, (room_at(t.game, chart, cell) for cell in cells)), "")
    chart, place = (chart, t.game.places[room]) if room else passages_of(t, chart)
    feature = Feature(t.token(secret=True), kind, text, trap=trap)
    amend(t, place, features=(*place.features, feature))
    return redraw(t, chart, marks={**chart.marks, feature.id: Mark(place.id, cells)}), feature.id


def unhide(t: Table, chart: Chart, features: set[str]) -> Chart:
    for key in sorted(features & chart.marks.keys()):
        if place := t.game.places.get(chart.marks[key].place):
            amend(t, place, features=tuple(each for each in place.features if each.id != key))
    return redraw(t, chart, marks={key: each for key, each in chart.marks.items() if key not in features})


def _unfound(game: Game, chart: Chart, cells: set[int]) -> list[Feature]:
    marked = (feature_of(game, chart, key) for key, each in chart.marks.items() if not cells.isdisjoint(each.cells))
    return [each for each in marked if each and each.state != "shown"]


def _close_to(game: Game, chart: Chart, cells: set[int], walkers: list[Creature]) -> list[Creature]:
    near, stood = within(chart, cells, TOGETHER_FEET, closed_doors(game, chart)), party_on(game, chart)
    return [each for each in game.party() if can_fight(each) and (each in walkers or stood.get(each.id) in near)]


def pass_by(t: Table, chart: Chart, walkers: list[Creature], path: list[int]) -> None:
    """Nothing here reaches players: the GM is told, and decides."""
    careful = t.book.on("pace") and t.game.crawl.pace == "careful" and not t.game.fight
    beside = within(chart, path, chart.feet, chart.doors) if careful and chart.marks else set()
    for feature in _unfound(t.game, chart, beside):
        place, passed = t.game.places[chart.marks[feature.id].place], board_of(t.game, chart).passed
        if feature.state == "hidden" and feature.id not in passed and feature.kind not in place.tries:
            who = _close_to(t.game, chart, beside.intersection(chart.marks[feature.id].cells), walkers)
            good, dice = searching.try_for(t, who, feature.kind)
            note(t, chart, passed=(*passed, feature.id))
            mark(t, place, [feature.id] * good, "found")
            text = f"Automatic search in passing, {'a find' if good else 'missed'}: {feature.text}"
            t.say(text, rule=searching.RULE, to=GM_ONLY, working=dice)
    for feature in () if t.book.on("traps") else _unfound(t.game, chart, set(path[1:])):
        if feature.kind == "traps":
            t.say(f"{walkers[0].title} walks over a trap: {feature.text}", rule=searching.RULE, to=GM_ONLY)
