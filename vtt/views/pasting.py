"""The box to paste or drop into.

Under ASGI each request has a thread of its own, so a long reading holds up no socket, and it holds no lock.
"""

from typing import Annotated, Any, TypeVar, get_args

import msgspec
from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import URLPattern, path
from django.views.decorators.http import require_GET, require_POST
from msgspec import Meta, Struct

from rules.bx.characters.newcomers import BringCharacter
from rules.bx.monsters.own_monsters import SaveMonster
from rules.bx.prep.save_paste import MOST_KEPT, Arrival, KeepPaste, naming
from rules.bx.tables import classes
from rules.prep.tables import SaveTable
from rules.refusal import Refusal
from rules.table.command import Command, name_of
from vtt.accounts.access import credential_or_404
from vtt.actions.parsing import read_command
from vtt.actions.perform import perform
from vtt.chance import new_secret
from vtt.live.publishing import announce
from vtt.readers import anything, maps
from vtt.readers.findings import Findings
from vtt.readers.spreadsheets import TEMPLATES
from vtt.screen.jinja import template
from vtt.screen.paste_namesakes import in_library, in_party
from vtt.screen.paste_preview import Card, preview_of
from vtt.storage.campaigns import Scene, SeatCredential
from vtt.uploads import reading, worker
from vtt.views.table import scene_of

_LARGEST_CONFIRMATION = 4 * 1024 * 1024
_DAMAGED = "That preview is damaged. Paste the text again."
_Cards = Annotated[list[dict[str, Any]], Meta(max_length=MOST_KEPT)]
_Kept = TypeVar("_Kept", bound=Command)


class _Confirmation(Struct):
    key: Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,80}\Z")]
    arrival: Arrival = "none"
    replace: bool = False
    monster: _Cards = []
    table: _Cards = []
    character: _Cards = []


def _gms_seat(request: HttpRequest, seat_id: str) -> tuple[SeatCredential, Scene]:
    credential = credential_or_404(request, seat_id)
    scene = scene_of(credential)
    if not scene.view.gm:
        raise Http404
    return credential, scene


def _read(file: "UploadedFile[bytes]", name: str, kind: anything.Kind) -> Findings:
    if (file.size or 0) <= anything.LARGEST_BYTES:
        return anything.read(file.read(), name, kind)
    with worker.on_disk(file, maps.LARGEST_BYTES) as path:
        found = worker.FOR_UPLOADS.run(reading.pasted_file, path, name, kind)
    if found is None:
        raise anything.IsAMap
    return found


@require_POST
def upload_paste(request: HttpRequest, seat_id: str) -> HttpResponse:
    """Answers with a preview, and saves nothing."""
    _, scene = _gms_seat(request, seat_id)
    kind: anything.Kind = next((each for each in get_args(anything.Kind) if each == request.POST.get("kind")), "")
    cards: list[Card] = []
    remarks, map_names = [], []
    for file in request.FILES.getlist("file"):
        name = "" if "typed" in request.POST else file.name or ""
        try:
            found = preview_of(scene.view.book, _read(file, name, kind))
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
    context = {"cards": cards, "remarks": remarks, "maps": map_names, "key": new_secret(), "scene": scene}
    context |= {"namesakes": in_library(scene.view, cards), "in_party": in_party(scene.view, cards)}
    return HttpResponse(template("paste/preview.html").render(context, classes=classes(scene.view.book).values()))


@require_POST
def upload_kept(request: HttpRequest, seat_id: str) -> HttpResponse:
    """The corrected preview. It is too large for a socket's command, so it comes as a file."""
    credential, _ = _gms_seat(request, seat_id)
    try:
        sent = _confirmation(request)
        monsters, tables = _commands(SaveMonster, sent.monster), _commands(SaveTable, sent.table)
        characters = _commands(BringCharacter, sent.character)
    except Refusal as refusal:
        return JsonResponse({"ok": False, "error": refusal.message}, status=400)
    performed = perform(credential, sent.key, KeepPaste(monsters, tables, characters, sent.arrival, sent.replace))
    announce(performed.updates)
    return JsonResponse({"ok": performed.answer.ok, "error": performed.answer.error}, status=performed.status)


def _confirmation(request: HttpRequest) -> _Confirmation:
    file = request.FILES.get("file")
    if file and (file.size or 0) > _LARGEST_CONFIRMATION:
        raise Refusal("That is too much to keep at once. Untick some, and paste them again afterwards.")
    try:
        return msgspec.json.decode(file.read() if file else b"", type=_Confirmation)
    except (msgspec.MsgspecError, RecursionError, UnicodeError):
        raise Refusal(_DAMAGED) from None


def _ticked_powers(fields: dict[str, Any]) -> dict[str, Any]:
    """Each tick's value is a power as JSON."""
    if "powers" not in fields:
        return {}
    try:
        return {"powers": [msgspec.json.decode(each) for each in fields["powers"] if each]}
    except (msgspec.MsgspecError, RecursionError, TypeError, UnicodeError):
        raise Refusal(_DAMAGED) from None


def _commands(kind: type[_Kept], cards: list[dict[str, Any]]) -> list[_Kept]:
    commands = []
    for fields in cards:
        with naming(str(fields.get("name") or "One without a name")[:60]):
            command = read_command({**fields, **_ticked_powers(fields), "command": name_of(kind)})
        assert isinstance(command, kind)
        commands.append(command)
    return commands


@require_GET
def paste_template(request: HttpRequest, seat_id: str, kind: str) -> HttpResponse:
    _gms_seat(request, seat_id)
    if kind not in TEMPLATES:
        raise Http404
    headers = {"Content-Disposition": f'attachment; filename="{kind}.csv"'}
    return HttpResponse(TEMPLATES[kind], content_type="text/csv; charset=utf-8", headers=headers)


seat_patterns: list[URLPattern] = [
    path("paste", upload_paste, name="upload_paste"),
    path("paste/keep", upload_kept, name="upload_kept"),
    path("paste/<slug:kind>.csv", paste_template, name="paste_template"),
]
