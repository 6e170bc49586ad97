"""What the editor of powers fetches. It saves through ordinary commands."""

from typing import Any

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.urls import path
from django.views.decorators.http import require_GET, require_POST

from rules.visibility.checker import Checker
from vtt.accounts.access import credential_or_404
from vtt.actions.parsing import LARGEST
from vtt.screen.editor.layout import layout
from vtt.screen.editor.preview import preview
from vtt.screen.editor.sources import sources
from vtt.screen.listing import listing
from vtt.views.seats import state_and_person


def _gms_table(request: HttpRequest, seat_id: str) -> Checker:
    now, me = state_and_person(credential_or_404(request, seat_id))
    if not me.gm:
        raise Http404
    return Checker.of(now.game, me)


def _json(data: object, status: int = 200) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(data), content_type="application/json", status=status)


@require_GET
def editor_layout(request: HttpRequest, seat_id: str) -> HttpResponse:
    return _json({"layout": layout(_gms_table(request, seat_id).book), "csrf": get_token(request)})


@require_GET
def editor_sources(request: HttpRequest, seat_id: str) -> HttpResponse:
    """The labels that have the words of `q`, and the powers of the one that it names or alone matches."""
    t = _gms_table(request, seat_id)
    everything = sources(t.book, t.game.library)
    labels = listing(sorted(everything), request.GET, str).shown
    chosen = labels[0] if len(labels) == 1 else request.GET.get("q", "")
    return _json({"labels": labels, "powers": everything.get(chosen, ())})


@require_POST
def editor_preview(request: HttpRequest, seat_id: str) -> HttpResponse:
    t, text = _gms_table(request, seat_id), request.POST.get("powers", "[]")
    if len(text) > LARGEST:
        return _json({"error": f"Together they may take {LARGEST // 1024} KB. Shorten or remove some."}, 400)
    try:
        written = msgspec.json.decode(text, type=list[dict[str, Any]])
    except (msgspec.MsgspecError, RecursionError):
        return _json({"error": "That is not a list of powers."}, 400)
    return _json({"previews": [preview(t, each) for each in written]})


seat_patterns = [
    path("editor/layout", editor_layout, name="editor_layout"),
    path("editor/sources", editor_sources, name="editor_sources"),
    path("editor/preview", editor_preview, name="editor_preview"),
]
