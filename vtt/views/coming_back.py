"""How far a seat has read, and what it has missed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_GET, require_POST

from vtt.accounts.access import credential_or_404
from vtt.screen.coming_back import way_there, what_happened
from vtt.screen.waiting import deadline_of
from vtt.storage import log, unread
from vtt.storage.campaigns import Scene
from vtt.views.seats import scene_of, state_and_person

MOST_SUMMED_UP = 2000


def _card(request: HttpRequest, scene: Scene, **context: object) -> HttpResponse:
    context |= {"wanted": scene.view.wanted, "way": way_there(scene.view), "deadline": deadline_of(scene)}
    return render(request, "panels/coming_back.html", context)


@require_GET
def missed(request: HttpRequest, seat_id: str) -> HttpResponse:
    """Empty, if nothing was missed."""
    credential = credential_or_404(request, seat_id)
    scene = scene_of(credential)
    rows = unread.lines(credential.campaign, scene.me, request.GET.get("seen", ""))
    if not (first := rows.values_list("key", flat=True).first()):
        return HttpResponse()
    lines = [each.line(scene.me.gm) for each in reversed(log.read(rows.reverse()[:MOST_SUMMED_UP]))]
    return _card(request, scene, first=first, count=rows.count(), happened=what_happened(lines, scene.view))


@require_GET
def nudged(request: HttpRequest, seat_id: str) -> HttpResponse:
    return _card(request, scene_of(credential_or_404(request, seat_id)), first="", count=0)


@require_POST
def mark_read(request: HttpRequest, seat_id: str) -> HttpResponse:
    credential = credential_or_404(request, seat_id)
    unread.mark_read(credential.campaign, state_and_person(credential)[1], request.POST.get("line", ""))
    return HttpResponse()


seat_patterns = [
    path("missed", missed, name="missed"),
    path("nudged", nudged, name="nudged"),
    path("read", mark_read, name="mark_read"),
]
