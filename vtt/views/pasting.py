"""The box to paste or drop into.

Under ASGI each request has a thread of its own, so a long reading holds up no socket, and it holds no lock.
"""

from typing import Annotated, Any, get_args

from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.views.decorators.http import require_GET, require_POST
from markupsafe import Markup
from msgspec import Meta, Struct

from rules.bx.characters.newcomers import BringCharacter
from rules.bx.monsters.own_monsters import SaveMonster
from rules.bx.prep.save_paste import MOST_KEPT, Arrival, KeepPaste
from rules.bx.tables import classes
from rules.prep.tables import SaveTable
from rules.refusal import Refusal
from vtt.actions.perform import perform
from vtt.archive.adventure_file import AdventureFile, is_adventure_file
from vtt.chance import new_secret
from vtt.live.publishing import announce
from vtt.readers import anything
from vtt.readers.adventures.found import AdventureFindings
from vtt.readers.documents import is_document
from vtt.readers.findings import Findings
from vtt.readers.hexmaps.found import HexMap
from vtt.readers.hexmaps.worldographer import GZIP
from vtt.readers.maps import reading as maps
from vtt.readers.spreadsheets import TEMPLATES
from vtt.screen.jinja import template
from vtt.screen.previews.cards import Card, preview_of
from vtt.screen.previews.namesakes import in_library, in_party
from vtt.uploads import reading, worker
from vtt.views import adventure_files, hexmap_files
from vtt.views.answers import outcome_of, refused
from vtt.views.paste_cards import Key, command_of, sent_as
from vtt.views.seats import gms_seat

_SHORT_TEXT_BYTES = 20_000
_Cards = Annotated[list[dict[str, Any]], Meta(max_length=MOST_KEPT)]


class _Confirmation(Struct):
    key: Key
    arrival: Arrival = "none"
    replace: bool = False
    monster: _Cards = []
    table: _Cards = []
    character: _Cards = []


def _read(file: "UploadedFile[bytes]", name: str, kind: anything.Kind) -> Findings:
    """A document goes to the worker however small it is, since PDFium is not safe in threads and gzip unpacks."""
    is_short = (file.size or 0) <= _SHORT_TEXT_BYTES
    if is_short and not is_document(data := file.read()) and not data.startswith(GZIP):
        return anything.read(data, name, kind)
    file.seek(0)
    with worker.on_disk(file, maps.LARGEST_BYTES) as path:
        found = worker.FOR_UPLOADS.run(reading.pasted_file, path, name, kind)
    if found is None:
        raise anything.IsAMap
    return found


@require_POST
def upload_paste(request: HttpRequest, seat_id: str) -> HttpResponse:
    """Answers with a preview, and saves nothing."""
    credential, scene = gms_seat(request, seat_id)
    kind: anything.Kind = next((each for each in get_args(anything.Kind) if each == request.POST.get("kind")), "")
    cards: list[Card] = []
    remarks, map_names, adventure, hexmap = [], [], "", ""
    for file in request.FILES.getlist("file"):
        name = "" if "typed" in request.POST else file.name or ""
        try:
            read = AdventureFile(file) if is_adventure_file(file) else _read(file, name, kind)
            if isinstance(read, HexMap):
                if adventure or hexmap:
                    raise Refusal("That is a wilderness map. Drop it afterwards, by itself.")
                hexmap = hexmap_files.first_preview(read)
                continue
            if isinstance(read, AdventureFile | AdventureFindings):
                if hexmap:
                    raise Refusal("That is an adventure. Drop it once the map is saved.")
                if adventure:
                    raise Refusal("One adventure is read at a time. Zip files that belong together.")
                adventure = adventure_files.first_preview(credential, scene, read, file.size or 0)
                continue
            found = preview_of(scene.view.book, read)
            if len(cards) + len(found.cards) > MOST_KEPT:
                remarks.append(f"One preview holds {MOST_KEPT} things, so {name} and the files after it are left out.")
                break
            cards += found.cards
            said = found.remarks
        except anything.IsAMap:
            map_names.append(name or "That")
            continue
        except Refusal as refusal:
            said = [refusal.message]
        remarks += [f"{name}: {each}" if name else each for each in said]
    if (adventure or hexmap) and cards:
        whole = "adventure" if adventure else "map"
        remarks.append(f"The files that are not part of the {whole} are left out. Drop them afterwards.")
    context = {
        "whole": Markup(adventure or hexmap),
        "cards": cards,
        "remarks": remarks,
        "maps": map_names,
        "key": new_secret(),
        "scene": scene,
    }
    context |= {"namesakes": in_library(scene.view, cards), "in_party": in_party(scene.view, cards)}
    return HttpResponse(template("paste/preview.html").render(context, classes=classes(scene.view.book).values()))


@require_POST
def upload_kept(request: HttpRequest, seat_id: str) -> HttpResponse:
    """The corrected preview."""
    credential, _ = gms_seat(request, seat_id)
    try:
        sent = sent_as(request, _Confirmation)
        monsters = [command_of(SaveMonster, each) for each in sent.monster]
        tables = [command_of(SaveTable, each) for each in sent.table]
        characters = [command_of(BringCharacter, each) for each in sent.character]
    except Refusal as refusal:
        return refused(refusal.message)
    performed = perform(credential, sent.key, KeepPaste(monsters, tables, characters, sent.arrival, sent.replace))
    announce(performed.updates)
    return outcome_of(performed)


@require_GET
def paste_template(request: HttpRequest, seat_id: str, kind: str) -> HttpResponse:
    gms_seat(request, seat_id)
    if kind not in TEMPLATES:
        raise Http404
    headers = {"Content-Disposition": f'attachment; filename="{kind}.csv"'}
    return HttpResponse(TEMPLATES[kind], content_type="text/csv; charset=utf-8", headers=headers)


seat_patterns: list[URLPattern] = [
    path("paste", upload_paste, name="upload_paste"),
    path("paste/keep", upload_kept, name="upload_kept"),
    path("paste/<slug:kind>.csv", paste_template, name="paste_template"),
    *hexmap_files.seat_patterns,
]
