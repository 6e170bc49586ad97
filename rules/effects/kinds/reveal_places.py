"""What can be found out about the place, and the map around it."""

from functools import partial

from rules.effects.kinds.reveal import sense
from rules.effects.kinds.reveal_creatures import look_from
from rules.effects.registry import Landing
from rules.exploration.places import show
from rules.exploration.whereabouts import closed_doors, here, within
from rules.grid.areas import cells_of
from rules.grid.routes import route
from rules.maps.aiming import aimed_spot
from rules.maps.marks import feature_of
from rules.maps.sight import shut_doors
from rules.maps.spots import feet_between, standing, way_to
from rules.search_words import folded
from rules.state.crawl import FeatureKind, Place
from rules.table.table import Table
from rules.table.wording import stem


def _features(kind: FeatureKind, t: Table, landing: Landing, feet: int) -> bool:
    """Those marked on the map within range, and those of the party's place that are marked nowhere."""
    game, place, found = t.game, here(t.game), list[tuple[str, str]]()
    at = standing(game, landing.target.id)
    for feature in place.features if place else ():
        if place and feature.kind == kind and feature.state != "shown" and not (at and feature.id in at[0].marks):
            found.append((place.id, feature.id))
    if at:
        chart, near = at[0], within(at[0], [at[1]], feet, closed_doors(game, at[0]))
        for key, mark in chart.marks.items():
            marked = None if near.isdisjoint(mark.cells) else feature_of(game, chart, key)
            if marked and marked.kind == kind and marked.state != "shown":
                found.append((mark.place, key))
    for holder, key in found:
        show(t, game.places[holder], [key], place)
    return bool(found)


sense("traps", "traps", "No trap comes to light.", watch=True)(partial(_features, "traps"))
sense("secret_doors", "secret doors", "No secret door comes to light.", watch=True)(partial(_features, "secret_doors"))


def _valuables(place: Place) -> list[str]:
    hidden = [each.text for each in place.features if each.kind == "treasure" and each.state != "shown"]
    # What follows "=" is an item's true name, which nobody could picture.
    return [line.partition("=")[0] for line in place.loot.splitlines() if line.strip()] + hidden


def _point_to(t: Table, landing: Landing, feet: int, places: list[Place], what: str) -> bool:
    user, where = landing.target, "close by" * (here(t.game) in places)
    if not where and (at := standing(t.game, user.id)):
        cells = (cell for place in places for cell in cells_of(at[0].rooms.get(place.id, {})))
        nearest = min(cells, key=lambda cell: feet_between(*at, cell), default=None)
        if nearest is not None and feet_between(*at, nearest) <= feet:
            where = f"to the {way_to(at[0].shape, at[1], nearest)}"
    if where:
        t.say(f"{user.title} senses {what} {where}.", rule=landing.hazard.rule, about=user)
    return bool(where)


@sense("treasure", "the way to treasure")
def _treasure(t: Table, landing: Landing, feet: int) -> bool:
    return _point_to(t, landing, feet, [each for each in t.game.places.values() if _valuables(each)], "treasure")


def _words(text: str) -> set[str]:
    return {stem(word.strip(".,;:!?()")) for word in folded(text).split()} - {"a", "an", stem("the"), "of"}


@sense("object", "the way to an object")
def _object(t: Table, landing: Landing, feet: int) -> bool:
    """By the words of places' names, descriptions and loot. What is not written there is left to the GM."""
    wanted = _words(landing.hazard.choice)
    holders = [
        place
        for place in t.game.places.values()
        if wanted and any(wanted <= _words(text) for text in (place.name, place.aloud, *_valuables(place)))
    ]
    return _point_to(t, landing, feet, holders, f"“{landing.hazard.choice}”")


@sense("sight", "what an unseen eye sees on its way to a spot")
def _sight(t: Table, landing: Landing, feet: int) -> bool:
    at, spot = standing(t.game, landing.target.id), aimed_spot(t, landing.hazard)
    if not at or not spot:
        return False
    chart, start = at
    path = route(chart.ground, start, spot[1], chart.floor, shut_doors(t.game, chart))
    look_from(t, chart, path[: feet // chart.feet + 1] if path else [start])
    text = "The eye drifts there, and the map shows what it sees." if path else "The eye finds no open way there."
    t.say(text, rule=landing.hazard.rule, about=landing.target)
    return True
