"""The drawers in which the GM edits a trap, and lists the doors of a place that has no map."""

from typing import get_args

from django.http import Http404

from rules.engine import system_of
from rules.exploration.traps import power_in
from rules.exploration.tripping import TRIGGERS
from rules.exploration.written_traps import trap_of
from rules.maps.doors import fastenings
from rules.state.traps import CERTAIN, TrapState
from vtt.screen.drawers.registry import Context, Opened, drawer
from vtt.screen.listing import menu


@drawer("trap", gm_only=True)
def trap(opened: Opened) -> Context:
    view = opened.scene.view
    held = ((place, each) for place in view.crawl.places for each in place.features if each.kind == "traps")
    if not (found := next((pair for pair in held if pair[1].id == opened.subject), None)):
        raise Http404
    place, feature = found
    return {
        "place": place,
        "feature": feature,
        "trap": trap_of(feature),
        "powers": [power_in(system_of(view.book), trap_of(feature))],
        "triggers": TRIGGERS.items(),
        "chances": [(0, "Only when you say"), *((n, f"{n} in 6") for n in range(1, CERTAIN)), (CERTAIN, "Always")],
        "states": [(each, each.capitalize()) for each in get_args(TrapState)],
    }


@drawer("doors", gm_only=True)
def doors(opened: Opened) -> Context:
    places = opened.scene.view.crawl.places
    if not (place := next((each for each in places if each.id == opened.subject), None)):
        raise Http404
    others = [(each.id, each.heading) for each in places if each is not place]
    return {
        "place": place,
        "doors": [(each, ", ".join(["open" if each.open else "shut", *fastenings(each.door)])) for each in place.doors],
        "places": menu(others, opened.request.GET, "place", ""),
    }
