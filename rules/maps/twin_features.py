"""A trap or a secret door that both a key and its map tell of is one thing, which lies where the map has it."""

from msgspec.structs import replace

from rules.exploration.places import amend
from rules.exploration.written_traps import is_same_trap, is_vague, trap_of
from rules.grid.areas import has
from rules.grid.routes import around
from rules.maps.marks import feature_of
from rules.maps.painting import SECRET_DOOR
from rules.state.charts import Chart
from rules.state.crawl import Feature
from rules.table.table import Table


def _marked_at(t: Table, chart: Chart, place_id: str) -> list[Feature]:
    """A door's square is a step outside its rooms, and only one of them holds what is hidden there."""
    area = chart.rooms.get(place_id, {})
    near = (
        key
        for key, mark in chart.marks.items()
        if mark.place == place_id
        or any(has(area, each) for cell in mark.cells for each in around(chart.ground, cell, set(), 1))
    )
    return [feature for key in near if (feature := feature_of(t.game, chart, key))]


def _is_unplayed(feature: Feature) -> bool:
    return feature.state == "hidden" and (feature.kind != "traps" or trap_of(feature).state == "armed")


def _are_twins(written: Feature, drawn: Feature) -> bool:
    if written.kind == drawn.kind == "traps":
        return is_same_trap(trap_of(written), trap_of(drawn))
    return written.kind == drawn.kind == "secret_doors"


def _enriched(drawn: Feature, written: Feature) -> Feature:
    """The key's words stand in where the map has next to none."""
    if drawn.kind == "secret_doors":
        return replace(drawn, text=written.text) if drawn.text == SECRET_DOOR else drawn
    old, new = trap_of(drawn), trap_of(written)
    return replace(drawn, text=written.text, trap=replace(new, trigger=old.trigger)) if is_vague(old) else drawn


def _rewrite(t: Table, place_id: str, old: Feature, new: Feature | None) -> None:
    place = t.game.places[place_id]
    amend(t, place, features=tuple(filter(None, (new if each.id == old.id else each for each in place.features))))


def merge_twins(t: Table, chart: Chart, place_ids: list[str]) -> None:
    marked = {key for each in t.game.charts.values() for key in each.marks}
    for key in place_ids:
        unmarked = [each for each in t.game.places[key].features if each.id not in marked and _is_unplayed(each)]
        nearby = _marked_at(t, chart, key) if unmarked else []
        for written in unmarked:
            if drawn := next((each for each in nearby if _are_twins(written, each)), None):
                nearby.remove(drawn)
                _rewrite(t, key, written, None)
                if _is_unplayed(drawn):
                    _rewrite(t, chart.marks[drawn.id].place, drawn, _enriched(drawn, written))
