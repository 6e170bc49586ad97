"""The picture under a wilderness map: its upload, the whole of it for the GM, and one hex of it for players."""

from math import cos, pi, sin, sqrt

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_GET, require_POST

from rules.grid.hexes import SIDES, hex_centre, in_columns
from rules.refusal import Refusal
from rules.travel.party_map import party_map, region_underfoot
from rules.travel.underlays import SetUnderlay, picture_box, pixels_a_unit
from rules.visibility.regions import pictured
from vtt.accounts.access import credential_or_404
from vtt.actions.perform import perform
from vtt.chance import new_secret
from vtt.live.publishing import announce
from vtt.uploads import map_files, seen_tiles, tiles, worker
from vtt.views.answers import outcome_of, refused
from vtt.views.seats import state_and_person

_KEPT = {"Cache-Control": "private, max-age=31536000"}


@require_POST
def upload_underlay(request: HttpRequest, seat_id: str, region: str) -> HttpResponse:
    credential = credential_or_404(request, seat_id)
    now, me = state_and_person(credential)
    if not me.gm or region not in now.game.regions:
        raise Http404
    try:
        if not (upload := request.FILES.get("picture")):
            raise Refusal("Choose a picture.")
        map_files.sweep(credential.campaign, now.game)
        with worker.on_disk(upload, tiles.LARGEST_BYTES) as file:
            picture, cut = map_files.store(credential.campaign, file)
    except Refusal as refusal:
        return refused(refusal.message)
    # If it is refused, a later sweep finds the picture.
    performed = perform(credential, new_secret(), SetUnderlay(region, picture, cut.width, cut.height))
    announce(performed.updates)
    return outcome_of(performed)


@require_GET
def underlay(request: HttpRequest, seat_id: str, region: str, picture: str) -> HttpResponse:
    now, me = state_and_person(credential_or_404(request, seat_id))
    found = now.game.regions.get(region)
    if not (me.gm and found and found.underlay and found.underlay.picture == picture):
        raise Http404
    width, height = found.underlay.width, found.underlay.height
    whole = ((0, 0), (width, 0), (width, height), (0, height))
    webp = seen_tiles.webp(now.campaign, picture, (0, 0, width, height), (whole,), gm=True)
    return HttpResponse(webp, "image/webp", headers=_KEPT)


@require_GET
def hex_picture(request: HttpRequest, seat_id: str, name: str) -> HttpResponse:
    """A hex that the party has not uncovered and no picture at all answer alike."""
    now, _ = state_and_person(credential_or_404(request, seat_id))
    game, region = now.game, region_underfoot(now.game)
    names = pictured(region, party_map(game), game.book.on("getting-lost")) if region else {}
    at = next((at for at, known in names.items() if known == name), None)
    if at is None or not region or not region.underlay:
        raise Http404
    (across, down), (left, top, _, _) = pixels_a_unit(region, region.underlay), picture_box(region, region.underlay)
    x, y = hex_centre(region.layout, at)
    x, y, wide, high = (
        round(each) for each in ((x - left) * across, (y - top) * down, across / sqrt(3), down / sqrt(3))
    )
    turns = [(side + in_columns(region.layout) / 2) * pi / 3 for side in SIDES]
    outline = tuple((x + sin(turn) * wide, y - cos(turn) * high) for turn in turns)
    box = x - wide, y - high, x + wide, y + high
    webp = seen_tiles.webp(now.campaign, region.underlay.picture, box, (outline,), gm=False)
    return HttpResponse(webp, "image/webp", headers=_KEPT)


seat_patterns = [
    path("region-picture/<slug:region>", upload_underlay, name="upload_underlay"),
    path("region-picture/<slug:region>/<slug:picture>", underlay, name="underlay"),
    path("hex-picture/<slug:name>", hex_picture, name="hex_picture"),
]
