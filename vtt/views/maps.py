"""Map uploads, and the seen parts of a map's picture."""

from math import ceil, floor

from django import forms
from django.db import DatabaseError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import URLPattern, path, re_path
from django.views.decorators.http import require_GET, require_POST

from rules.grid.areas import cells_of
from rules.grid.cells import corners
from rules.maps.aligning import to_pixels
from rules.refusal import Refusal
from rules.state.plan import LONGEST_SIDE
from rules.visibility.charts import Patch
from vtt.accounts.access import credential_or_404
from vtt.actions.perform import perform
from vtt.chance import new_secret
from vtt.live.publishing import announce
from vtt.uploads import map_files, seen_tiles, tiles
from vtt.views.answers import refused
from vtt.views.seats import state_and_person


class MapFileForm(forms.Form):
    map = forms.FileField(label="The map file", allow_empty_file=True)
    shape = forms.TypedChoiceField(
        label="The grid", choices=[("square", ""), ("hex", "")], empty_value="square", required=False
    )
    feet = forms.IntegerField(label="Feet a cell", min_value=1, max_value=100_000, required=False)
    across = forms.FloatField(label="Cells across", min_value=1, max_value=LONGEST_SIDE, required=False)


@require_POST
def upload_map(request: HttpRequest, seat_id: str) -> HttpResponse:
    credential = credential_or_404(request, seat_id)
    now, me = state_and_person(credential)
    if not me.gm:
        raise Http404
    form = MapFileForm(request.POST, request.FILES)
    for name, errors in form.errors.items():
        return refused(f"{form.fields[name].label}: {errors[0]}")
    given, file = form.cleaned_data, form.cleaned_data["map"]
    try:
        map_files.sweep(credential.campaign, now.game)
        grid = given["shape"], given["feet"] or 5, given["across"]
        command, warnings = map_files.take_in(credential.campaign, file, file.name, *grid)
    except Refusal as refusal:
        return refused(refusal.message)
    except DatabaseError:
        return refused("The server could not store that picture. Its disk or its database needs attention.", 503)
    performed = perform(credential, new_secret(), command)
    if not performed.answer.ok:
        # If it is unsure, the map may have been saved. Otherwise `sweep` will find the picture.
        if command.scan and not performed.answer.unsure:
            map_files.discard(credential.campaign, command.scan.picture)
        return refused(performed.answer.error, performed.status)
    announce(performed.updates)
    return JsonResponse({"ok": True, "warnings": warnings})


@require_GET
def tile(request: HttpRequest, seat_id: str, look: str, patch: str, mask: str) -> HttpResponse:
    """The picture under some cells of a patch. Unseen cells and no map at all answer alike."""
    now, me = state_and_person(credential_or_404(request, seat_id))
    seen, cells = now.scene(me).view.map, int(mask, 16)
    known = seen.pieces.get(f"patch-{patch}") if seen and seen.sheet.look == look else None
    if not seen or not isinstance(known, Patch) or not cells or cells & ~known.floor:
        raise Http404
    chart = now.game.charts[seen.sheet.id]
    backdrop = chart.backdrop
    assert backdrop

    def outlines(of: int) -> tuple[tiles.Shape, ...]:
        shapes = (corners(chart.shape, cell) for cell in cells_of({known.at: of}))
        return tuple(tuple(to_pixels(chart, backdrop, corner) for corner in shape) for shape in shapes)

    # The box is the whole patch's, even past the picture's edge, so that it tells nothing of where that is.
    xs, ys = zip(*(corner for outline in outlines(2**64 - 1) for corner in outline), strict=True)
    box = floor(min(xs) + 1e-6), floor(min(ys) + 1e-6), ceil(max(xs) - 1e-6), ceil(max(ys) - 1e-6)
    webp = seen_tiles.webp(now.campaign, backdrop.picture, box, outlines(cells), gm=me.gm)
    return HttpResponse(webp, content_type="image/webp", headers={"Cache-Control": "private, max-age=31536000"})


seat_patterns: list[URLPattern] = [
    path("map-file", upload_map, name="upload_map"),
    re_path(r"^tile/(?P<look>\w{1,32})/(?P<patch>[0-9]{1,8})-(?P<mask>[0-9a-f]{1,16})\Z", tile, name="tile"),
]
