"""Saved encounters, and their rehearsals."""

from collections.abc import AsyncIterator
from contextlib import aclosing

import msgspec
from django.http import Http404, HttpRequest, HttpResponseBase, JsonResponse, StreamingHttpResponse
from django.middleware.csrf import get_token
from django.urls import path
from django.views.decorators.http import require_POST

from rules.combat.foes import search_beasts
from rules.engine import system_of
from rules.odds.rehearsal import FIGHTS, Script, script_for
from rules.odds.tactics import TACTICS
from rules.refusal import Refusal
from rules.state.encounters import Encounter
from vtt.access import ticket_or_404
from vtt.rehearsal import chart, running
from vtt.screen.drawers import Context, Opened, drawer
from vtt.views.table import sit

MOST_RESULTS = 12
# Each line must reach the page at once, so neither Django nor a proxy may compress or gather them.
_UNBUFFERED = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}


def _encounter(opened: Opened) -> Encounter:
    if opened.subject not in opened.scene.view.encounters:
        raise Http404
    return opened.scene.view.encounters[opened.subject]


@drawer("encounters", gm_only=True)
def encounters(opened: Opened) -> Context:
    view = opened.scene.view
    return {
        "encounters": sorted(view.encounters.values(), key=lambda each: (each.name.casefold(), each.id)),
        "foes": sum(not row.out for side in view.sides[1:] for row in side.rows),
    }


@drawer("encounter", gm_only=True)
def encounter(opened: Opened) -> Context:
    view, words = opened.scene.view, opened.request.GET.get("q", "")[:60]
    beasts = system_of(view.book).beasts(view.library.entries if view.library else {})
    found = list(search_beasts(beasts, words).items())
    return {"encounter": _encounter(opened), "words": words, "found": found[:MOST_RESULTS], "total": len(found)}


@drawer("rehearsal", gm_only=True)
def rehearsal(opened: Opened) -> Context:
    tactics = TACTICS[opened.scene.view.book.choice("game")]
    return {"encounter": _encounter(opened), "tactics": tactics, "fights": FIGHTS, "csrf": get_token(opened.request)}


@require_POST
def rehearse(request: HttpRequest, seat_id: str, encounter_id: str) -> HttpResponseBase:
    """Lines of JSON, each with a `chart` or an `error`. Hanging up cancels it."""
    now, me = sit(ticket_or_404(request, seat_id))
    if not me.gm:
        raise Http404
    try:
        script = script_for(now.game, encounter_id, rested="rested" in request.POST, compare="compare" in request.POST)
    except Refusal as refusal:
        return JsonResponse({"error": refusal.message}, status=400)
    return StreamingHttpResponse(_lines(script), content_type="application/x-ndjson", headers=_UNBUFFERED)


async def _lines(script: Script) -> AsyncIterator[bytes]:
    try:
        async with aclosing(running.run(script)) as reports:
            async for tallies in reports:
                yield msgspec.json.encode({"chart": chart.draw(script, tallies)}) + b"\n"
    except Refusal as refusal:
        yield msgspec.json.encode({"error": refusal.message}) + b"\n"


seat_patterns = [path("rehearse/<slug:encounter_id>", rehearse, name="rehearse")]
