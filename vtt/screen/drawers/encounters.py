"""The drawers for saved encounters and their rehearsals."""

from django.http import Http404
from django.middleware.csrf import get_token

from rules.combat.bestiary import search_bestiary
from rules.engine import system_of
from rules.odds.rehearsal import FIGHTS
from rules.odds.tactics import TACTICS
from rules.state.encounters import Encounter
from vtt.screen.drawers.registry import Context, Opened, drawer
from vtt.screen.listing import listing

MOST_RESULTS = 12


def _encounter(opened: Opened) -> Encounter:
    if opened.subject not in opened.scene.view.encounters:
        raise Http404
    return opened.scene.view.encounters[opened.subject]


@drawer("encounters", gm_only=True)
def encounters(opened: Opened) -> Context:
    view = opened.scene.view
    saved = sorted(view.encounters.values(), key=lambda each: (each.name.casefold(), each.id))
    return {
        "encounters": listing(saved, opened.request.GET, lambda each: each.name),
        "foes": sum(not row.out for side in view.sides[1:] for row in side.rows),
    }


@drawer("encounter", gm_only=True)
def encounter(opened: Opened) -> Context:
    view, words = opened.scene.view, opened.request.GET.get("q", "")[:60]
    bestiary = system_of(view.book).bestiary(view.library.entries if view.library else {})
    found = list(search_bestiary(bestiary, words).items())
    return {"encounter": _encounter(opened), "words": words, "found": found[:MOST_RESULTS], "total": len(found)}


@drawer("rehearsal", gm_only=True)
def rehearsal(opened: Opened) -> Context:
    tactics = TACTICS[opened.scene.view.book.choice("game")]
    return {"encounter": _encounter(opened), "tactics": tactics, "fights": FIGHTS, "csrf": get_token(opened.request)}
