"""Emblems, and the pictures of creatures and places."""

from collections.abc import Callable
from typing import IO

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET, require_POST

from rules.exploration.place_pictures import SetPlacePicture
from rules.looks.names import ICONS
from rules.party.characters import SetPortrait
from rules.prep.looks import SetLook
from rules.refusal import Refusal
from rules.state.library import Monster
from rules.table.command import Command
from rules.visibility import View
from vtt import throttle
from vtt.accounts.access import credential_or_404
from vtt.models import Picture
from vtt.screen.emblems import emblem_svg
from vtt.storage import post_pictures
from vtt.storage.campaigns import SeatCredential
from vtt.uploads import images, limits, portraits
from vtt.views.answers import outcome_of, refused
from vtt.views.seats import scene_of

WEEK, YEAR = 7 * 86_400, 365 * 86_400


@require_GET
@gzip_page
def emblem(request: HttpRequest, name: str) -> HttpResponse:
    if name not in ICONS:
        raise Http404
    return HttpResponse(emblem_svg(name), "image/svg+xml", headers={"Cache-Control": f"public, max-age={WEEK}"})


def _pictures_in(view: View) -> set[str]:
    return {view.crawl.picture, *(row.portrait for side in view.sides for row in side.rows)}


@require_GET
def picture(request: HttpRequest, seat_id: str, picture_id: str) -> HttpResponse:
    """One that this seat has not been shown, and none at all, answer alike."""
    credential = credential_or_404(request, seat_id)
    found = get_object_or_404(Picture, id=picture_id, campaign_id=credential.campaign)
    if found.poster:
        if not post_pictures.may_see(found, scene_of(credential).me):
            raise Http404
    elif found.in_note and not (view := scene_of(credential).view).gm and picture_id not in _pictures_in(view):
        raise Http404
    return HttpResponse(found.webp, "image/webp", headers={"Cache-Control": f"private, max-age={YEAR}"})


def store_upload(
    request: HttpRequest,
    credential: SeatCredential,
    resize: Callable[[IO[bytes], int], bytes],
    command: Callable[[str], Command],
    *,
    is_prep: bool = True,
) -> HttpResponse:
    """`command` is given the new picture's id."""
    try:
        if not (upload := request.FILES.get("picture")):
            raise Refusal("Choose a picture.")
        throttle.PICTURES.spend(credential.seat)
        webp = resize(upload, upload.size or 0)
        if is_prep:
            limits.check_room(credential.campaign, len(webp))
    except throttle.TooOften as refusal:
        return refused(refusal.message, 429)
    except Refusal as refusal:
        return refused(refusal.message)
    performed = portraits.perform_with(credential, webp, command, in_note=is_prep)
    return outcome_of(performed)


@require_POST
def upload_portrait(request: HttpRequest, seat_id: str, creature: str) -> HttpResponse:
    credential = credential_or_404(request, seat_id)
    scene = scene_of(credential)
    row = scene.view.row(creature)
    if not row or not (scene.me.gm or scene.view.owners.get(creature) == scene.me.seat):
        return refused("You can give a picture only to your own characters.", 404)
    if row.is_character:
        return store_upload(request, credential, images.portrait, lambda new: SetPortrait(creature, new), is_prep=False)
    return store_upload(request, credential, images.portrait, lambda new: SetLook(creature=creature, picture=new))


@require_POST
def upload_monster_picture(request: HttpRequest, seat_id: str, entry: str) -> HttpResponse:
    credential = credential_or_404(request, seat_id)
    library = scene_of(credential).view.library
    if not library or not isinstance(library.entries.get(entry), Monster):
        raise Http404
    return store_upload(request, credential, images.portrait, lambda new: SetLook(entry=entry, picture=new))


@require_POST
def upload_place_picture(request: HttpRequest, seat_id: str, place: str) -> HttpResponse:
    """`place` may be "here", for wherever the party is."""
    credential = credential_or_404(request, seat_id)
    view = scene_of(credential).view
    if not view.gm:
        raise Http404
    if place == "here":
        if not view.crawl.here:
            return refused("Take the party to a place first.")
        place = view.crawl.here.id
    return store_upload(request, credential, images.illustration, lambda new: SetPlacePicture(place, new))


urlpatterns = [path("emblems/<slug:name>.svg", emblem, name="emblem")]
seat_patterns = [
    path("picture/<slug:picture_id>", picture, name="picture"),
    path("portrait/<slug:creature>", upload_portrait, name="upload_portrait"),
    path("monster-picture/<slug:entry>", upload_monster_picture, name="upload_monster_picture"),
    path("place-picture/<slug:place>", upload_place_picture, name="upload_place_picture"),
]
