"""A seat's page, and what it fetches."""

from io import BytesIO
from typing import NamedTuple

import segno
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_GET
from msgspec.structs import replace

from rules.table.table import Person
from rules.visibility.checker import Checker
from vtt.accounts.access import credential_or_404
from vtt.addresses import link_to_share
from vtt.screen.drawers import sheets
from vtt.screen.drawers.registry import Opened, common_context, render_drawer
from vtt.screen.frames import render_all, render_log, swap
from vtt.screen.my_characters import RULES
from vtt.storage import campaigns, log
from vtt.storage.campaigns import CampaignState, Scene, SeatCredential, Unseated
from vtt.storage.log import Page
from vtt.views.seats import scene_of, state_and_person


class Snapshot(NamedTuple):
    scene: Scene
    log: Page
    epoch: str
    frame: int


def _opened(request: HttpRequest, seat_id: str, subject: str) -> Opened:
    credential = credential_or_404(request, seat_id)
    now, me = state_and_person(credential)
    return Opened(request, credential, now.scene(me), subject, Checker.of(now.game, me))


def _snapshot(credential: SeatCredential, watched: str) -> Snapshot:
    """Read at one moment, so that the frame number belongs to exactly this scene and log."""
    try:
        with campaigns.at_one_moment(credential.campaign) as now:
            return _snapshot_of(now, now.person(credential), watched)
    except Unseated:
        raise Http404 from None


def _snapshot_of(now: CampaignState, me: Person, watched: str) -> Snapshot:
    if not watched:
        return Snapshot(now.scene(me), log.page(now.campaign, me), now.epoch, now.frames[me.seat])
    if not me.gm:
        raise Http404
    # The GM looks over a player's shoulder, but not at that player's whispers or rolls to themselves.
    anyone = Person("anyone", "A player", gm=False)
    player = next((each for each in now.membership.people if each.seat == watched and not each.gm), anyone)
    scene = now.scene(player)
    return Snapshot(replace(scene, me=anyone), log.page(now.campaign, anyone), now.epoch, 0)


@require_GET
def table(request: HttpRequest, seat_id: str) -> HttpResponse:
    watched = request.GET.get("as", "")
    shot = _snapshot(credential_or_404(request, seat_id), watched)
    if shot.scene.is_folder:
        rules = RULES[shot.scene.view.book.preset]
        return render(request, "characters/folder.html", {"shot": shot, "scene": shot.scene, "rules": rules})
    context = {"shot": shot, "scene": shot.scene, "panels": render_all(shot.scene, shot.log), "watching": bool(watched)}
    return render(request, "table.html", context)


@require_GET
def snapshot(request: HttpRequest, seat_id: str) -> HttpResponse:
    shot = _snapshot(credential_or_404(request, seat_id), request.GET.get("as", ""))
    content = "".join(swap(name, html) for name, html in render_all(shot.scene, shot.log).items())
    return JsonResponse({"n": shot.frame, "epoch": shot.epoch, "content": content})


@require_GET
def earlier(request: HttpRequest, seat_id: str, before: str) -> HttpResponse:
    credential = credential_or_404(request, seat_id)
    scene = scene_of(credential)
    page = log.page(credential.campaign, scene.me, before=before)
    return HttpResponse(render_log(page, scene.view, "panels/earlier.html"))


@require_GET
def drawer(request: HttpRequest, seat_id: str, name: str, subject: str = "") -> HttpResponse:
    return HttpResponse(render_drawer(name, _opened(request, seat_id, subject)))


@require_GET
def print_sheet(request: HttpRequest, seat_id: str, creature: str) -> HttpResponse:
    opened = _opened(request, seat_id, creature)
    context = common_context(opened) | sheets.sheet_context(opened, printing=True)
    return render(request, "print.html", context)


@require_GET
def invite_code(request: HttpRequest, seat_id: str) -> HttpResponse:
    invite = scene_of(credential_or_404(request, seat_id)).invite
    if not invite:
        raise Http404
    svg = BytesIO()
    segno.make(link_to_share(request, reverse("join", args=[invite]))).save(svg, "svg", scale=5, light="#fff")
    return HttpResponse(svg.getvalue(), content_type="image/svg+xml")
