"""Running a saved encounter's rehearsal."""

from collections.abc import AsyncIterator
from contextlib import aclosing

import msgspec
from django.http import Http404, HttpRequest, HttpResponseBase, JsonResponse, StreamingHttpResponse
from django.urls import path
from django.views.decorators.http import require_POST

from rules.odds.rehearsal import Script, script_for
from rules.refusal import Refusal
from vtt.accounts.access import credential_or_404
from vtt.rehearsal import chart, running
from vtt.views.seats import state_and_person

# Each line must reach the page at once, so neither Django nor a proxy may compress or gather them.
_UNBUFFERED = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}


@require_POST
def rehearse(request: HttpRequest, seat_id: str, encounter_id: str) -> HttpResponseBase:
    """Lines of JSON, each with a `chart` or an `error`. Hanging up cancels it."""
    now, me = state_and_person(credential_or_404(request, seat_id))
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
