"""A seat's page, and what it fetches."""

from io import BytesIO
from typing import NamedTuple

import segno
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST
from msgspec.structs import replace

from rules.company.characters import SetPortrait
from rules.refusal import Refusal
from rules.table.table import Person
from vtt import logbook, picture_rows, pictures, sitting
from vtt.access import ticket_or_404
from vtt.logbook import Page
from vtt.models import Picture
from vtt.screen import bx_drawers, crawl_drawers, roll_under_drawers, table_drawers  # noqa: F401 (defining a drawer registers it)
from vtt.screen.drawers import Opened, common_context, render_drawer
from vtt.screen.frames import render_all, render_line, swap
from vtt.sitting import Scene, Sitting, Ticket, Unseated


class Snapshot(NamedTuple):
    scene: Scene
    log: Page
    epoch: str
    frame: int


def sit(ticket: Ticket) -> tuple[Sitting, Person]:
    try:
        now = sitting.current(ticket.campaign)
        return now, now.person(ticket)
    except Unseated:
        raise Http404 from None


def scene_of(ticket: Ticket) -> Scene:
    now, me = sit(ticket)
    return now.scene(me)


@transaction.atomic
def _snapshot(ticket: Ticket, watched: str) -> Snapshot:
    """Read under one lock, so that the frame number belongs to exactly this scene and log."""
    now, me = sit(ticket)
    if not watched:
        return Snapshot(now.scene(me), logbook.page(ticket.campaign, me), now.epoch, now.frames[me.seat])
    if not me.gm:
        raise Http404
    # The GM looks over a player's shoulder, but not at that player's whispers or rolls to themselves.
    anyone = Person("anyone", "A player", gm=False)
    player = next((each for each in now.company.people if each.seat == watched and not each.gm), anyone)
    scene = now.scene(player)
    return Snapshot(replace(scene, me=anyone), logbook.page(ticket.campaign, anyone), now.epoch, 0)


@require_GET
def table(request: HttpRequest, seat_id: str) -> HttpResponse:
    watched = request.GET.get("as", "")
    shot = _snapshot(ticket_or_404(request, seat_id), watched)
    context = {"shot": shot, "scene": shot.scene, "panels": render_all(shot.scene, shot.log), "watching": bool(watched)}
    return render(request, "table.html", context)


@require_GET
def snapshot(request: HttpRequest, seat_id: str) -> HttpResponse:
    shot = _snapshot(ticket_or_404(request, seat_id), request.GET.get("as", ""))
    content = "".join(swap(name, html) for name, html in render_all(shot.scene, shot.log).items())
    return JsonResponse({"n": shot.frame, "epoch": shot.epoch, "content": content})


@require_GET
def earlier(request: HttpRequest, seat_id: str, before: str) -> HttpResponse:
    ticket = ticket_or_404(request, seat_id)
    page = logbook.page(ticket.campaign, sit(ticket)[1], before=before)
    return render(request, "panels/earlier.html", {"lines": map(render_line, page.lines), "earlier": page.earlier})


@require_GET
def drawer(request: HttpRequest, seat_id: str, name: str, subject: str = "") -> HttpResponse:
    ticket = ticket_or_404(request, seat_id)
    return HttpResponse(render_drawer(name, Opened(request, ticket, scene_of(ticket), subject)))


@require_GET
def print_sheet(request: HttpRequest, seat_id: str, creature: str) -> HttpResponse:
    ticket = ticket_or_404(request, seat_id)
    opened = Opened(request, ticket, scene_of(ticket), creature)
    context = common_context(opened) | table_drawers.sheet(opened) | {"editable": False, "printing": True}
    return render(request, "print.html", context)


@require_GET
def invite_code(request: HttpRequest, seat_id: str) -> HttpResponse:
    invite = scene_of(ticket_or_404(request, seat_id)).invite
    if not invite:
        raise Http404
    svg = BytesIO()
    segno.make(request.build_absolute_uri(reverse("join", args=[invite]))).save(svg, "svg", scale=5, light="#fff")
    return HttpResponse(svg.getvalue(), content_type="image/svg+xml")


@require_GET
def picture(request: HttpRequest, seat_id: str, picture_id: str) -> HttpResponse:
    ticket = ticket_or_404(request, seat_id)
    found = get_object_or_404(Picture, id=picture_id, campaign_id=ticket.campaign, in_note=False)
    return HttpResponse(found.webp, content_type="image/webp", headers={"Cache-Control": "private, max-age=31536000"})


@require_POST
def upload_portrait(request: HttpRequest, seat_id: str, creature: str) -> HttpResponse:
    ticket = ticket_or_404(request, seat_id)
    table_drawers.subject_row(Opened(request, ticket, scene_of(ticket), creature), played=True)
    upload = request.FILES.get("picture")
    try:
        if not upload:
            raise Refusal("Choose a picture.")
        webp = pictures.portrait(upload, upload.size or 0)
    except Refusal as refusal:
        return JsonResponse({"ok": False, "error": refusal.message}, status=400)
    answer, _, status = picture_rows.perform_with(ticket, webp, lambda picture: SetPortrait(creature, picture))
    return JsonResponse({"ok": answer.ok, "error": answer.error}, status=status)
