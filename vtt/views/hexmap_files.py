"""A wilderness map from another program: its preview, and saving it."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST
from msgspec import Struct

from rules.refusal import Refusal
from rules.travel.importing import ImportRegion
from vtt.actions.perform import perform
from vtt.chance import new_secret
from vtt.live.publishing import announce
from vtt.readers.hexmaps.found import HexMap
from vtt.screen.drawers.regions import LAYOUTS
from vtt.screen.jinja import template
from vtt.screen.previews.hexmap import LEFT_OUT, TERRAIN_CHOICES, AsRead, hexmap_preview
from vtt.views.answers import outcome_of, refused
from vtt.views.paste_cards import LARGEST_CONFIRMATION, Key, command_of, sent_as
from vtt.views.seats import gms_seat


class _Corrected(Struct):
    key: Key
    read: AsRead
    terrain: dict[str, str]
    name: str
    miles: str
    layout: str
    hide_sites: bool = False


def first_preview(found: HexMap) -> str:
    preview = hexmap_preview(found)
    if len(preview.as_read.encode()) > LARGEST_CONFIRMATION - 10_000:
        raise Refusal(f"That map has too much written on it: its notes may come to {LARGEST_CONFIRMATION >> 20} MB.")
    context = {"preview": preview, "layouts": LAYOUTS, "terrains": TERRAIN_CHOICES}
    return template("paste/hexmap.html").render(context, key=new_secret())


def _importing(sent: _Corrected) -> ImportRegion:
    terrain: dict[str, list[int]] = {}
    for field, hexes in sent.read.hexes.items():
        if (chosen := sent.terrain.get(field, LEFT_OUT)) != LEFT_OUT:
            terrain.setdefault(chosen, []).extend(hexes)
    fields: dict[str, Any] = {"name": sent.name, "miles": sent.miles, "layout": sent.layout, "terrain": terrain}
    fields |= {"sites": msgspec.to_builtins(sent.read.sites), "hide_sites": sent.hide_sites}
    return command_of(ImportRegion, fields | {"roads": sent.read.roads, "rivers": sent.read.rivers})


@require_POST
def upload_hexmap(request: HttpRequest, seat_id: str) -> HttpResponse:
    credential, _ = gms_seat(request, seat_id)
    try:
        command = _importing(sent := sent_as(request, _Corrected))
    except Refusal as refusal:
        return refused(refusal.message)
    performed = perform(credential, sent.key, command)
    announce(performed.updates)
    return outcome_of(performed)


seat_patterns: list[URLPattern] = [path("paste/hexmap", upload_hexmap, name="upload_hexmap")]
