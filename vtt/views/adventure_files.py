"""Adventures coming in and going out: a module's preview, saving it, and our own exports."""

import re
from functools import partial
from typing import Annotated, Any

import msgspec
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.urls import URLPattern, path
from django.views.decorators.http import require_GET, require_POST
from msgspec import Meta, Struct

from rules.adventure_files.exporting import bundle_of
from rules.adventure_files.importing import ImportAdventure, summary_of
from rules.adventure_files.keeping import MOST_ENTRIES, KeepAdventure, OwnMonster, OwnTable
from rules.adventure_files.rooms import LongText
from rules.bx.monsters.own_monsters import SaveMonster
from rules.engine import system_of
from rules.exploration.places import MOST_PLACES
from rules.prep.looks import PictureId
from rules.prep.tables import SaveTable
from rules.refusal import Refusal
from rules.table.command import Command, Id, Words
from vtt.actions.perform import perform
from vtt.archive import adventure_file
from vtt.chance import new_secret
from vtt.live.publishing import announce
from vtt.readers.adventures.found import Adventure, AdventureFindings
from vtt.readers.adventures.recutting import cuts_of, recut
from vtt.screen.jinja import template
from vtt.screen.previews.adventure import adventure_preview
from vtt.storage.campaigns import Scene, SeatCredential
from vtt.uploads import adventure_pictures, map_files, portraits, worker
from vtt.views.answers import outcome_of, refused
from vtt.views.downloads import download
from vtt.views.paste_cards import Key, command_of, fault_of, sent_as
from vtt.views.seats import gms_seat, state_and_person

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")


class _Cutting(Struct):
    source: LongText
    name: str
    pictures: dict[str, PictureId]
    cuts: Annotated[list[Annotated[int, Meta(ge=0)]], Meta(max_length=MOST_PLACES + 1)]


class _Card(Struct):
    label: Words
    read: Id
    keep: bool
    fields: dict[str, Any]


_Cards = Annotated[list[_Card], Meta(max_length=MOST_ENTRIES)]


class _Corrected(Struct):
    key: Key
    name: str
    rooms: list[dict[str, Any]]
    adventure: str = ""
    before: str = ""
    after: str = ""
    pictures: list[str] = []
    monsters: _Cards = []
    tables: _Cards = []


def _preview(scene: Scene, found: Adventure, pictures: dict[str, str]) -> str:
    preview = adventure_preview(scene.view, found, pictures, partial(fault_of, scene))
    return template("paste/adventure.html").render(adventure=preview, key=new_secret())


def first_preview(
    credential: SeatCredential, scene: Scene, read: adventure_file.AdventureFile | AdventureFindings, size: int
) -> str:
    if isinstance(read, adventure_file.AdventureFile):
        facts = {"name": read.bundle.adventure.name, "summary": summary_of(read.bundle), "size": size}
        return template("paste/adventure_file.html").render(facts, key=new_secret())
    pictures, warnings = adventure_pictures.store(credential.campaign, read.pictures)
    found = read.adventure
    if _CONTROL.search(found.source):  # text copied out of a PDF has them, and no command takes them
        found = worker.FOR_UPLOADS.run(recut, _CONTROL.sub(" ", found.source), found.name, cuts_of(found))
    found.warnings = [*read.warnings, *found.warnings, *warnings]
    return _preview(scene, found, pictures)


def _performed(credential: SeatCredential, key: str, command: Command) -> HttpResponse:
    performed = perform(credential, key, command)
    announce(performed.updates)
    saved = next((line.about for line in performed.answer.log if line.about), "")
    return outcome_of(performed, screen=f"adventure/{saved}")


@require_POST
def upload_cuts(request: HttpRequest, seat_id: str) -> HttpResponse:
    """The preview again, split or joined."""
    _, scene = gms_seat(request, seat_id)
    try:
        sent = sent_as(request, _Cutting)
        found = worker.FOR_UPLOADS.run(recut, sent.source, sent.name, sent.cuts)
    except Refusal as refusal:
        return refused(refusal.message)
    return JsonResponse({"ok": True, "html": _preview(scene, found, sent.pictures)})


def _keeping(sent: _Corrected) -> KeepAdventure:
    if not sent.name.strip():
        raise Refusal("Give the adventure a name.")
    notes = "\n\n".join(filter(None, [sent.before.strip(), sent.after.strip()]))
    whole = {"name": sent.name, "adventure": sent.adventure, "notes": notes, "pictures": sent.pictures}
    command = command_of(KeepAdventure, whole)
    for room in sent.rooms:
        if not str(room.get("name", "")).strip():
            raise Refusal(f"Give place {str(room.get('key', ''))[:12] or len(command.rooms) + 1} a name.")
        # One at a time, so that a refusal names the room.
        command.rooms += command_of(KeepAdventure, {"name": room["name"], "rooms": [room]}).rooms
    for card in filter(lambda each: each.keep, sent.monsters):
        command.monsters.append(OwnMonster(label=card.label, read=card.read, save=command_of(SaveMonster, card.fields)))
    for card in filter(lambda each: each.keep, sent.tables):
        command.tables.append(OwnTable(label=card.label, read=card.read, save=command_of(SaveTable, card.fields)))
    command.left_out = [each.label for each in sent.monsters if not each.keep]
    return command


@require_POST
def upload_adventure(request: HttpRequest, seat_id: str) -> HttpResponse:
    """The corrected preview."""
    credential, _ = gms_seat(request, seat_id)
    try:
        command = _keeping(sent := sent_as(request, _Corrected))
        pictures = {*command.pictures, *(each for room in command.rooms for each in room.pictures)}
        adventure_pictures.check_stored(credential.campaign, pictures)
    except Refusal as refusal:
        return refused(refusal.message)
    return _performed(credential, sent.key, command)


@require_GET
def export_adventure(request: HttpRequest, seat_id: str, adventure: str) -> HttpResponseBase:
    credential, _ = gms_seat(request, seat_id)
    game = state_and_person(credential)[0].game
    if adventure not in game.adventures:
        raise Http404
    bundle = bundle_of(game, system_of(game.book), game.adventures[adventure])
    write = partial(adventure_file.pack, credential.campaign, bundle)
    return download(write, "application/zip", bundle.adventure.name, ".adventure.zip")


@require_POST
def upload_adventure_file(request: HttpRequest, seat_id: str) -> HttpResponse:
    credential, _ = gms_seat(request, seat_id)
    try:
        key = msgspec.convert(request.POST.get("key"), Key)
        if not (file := request.FILES.get("file")):
            raise Refusal("Choose an adventure's file.")
        opened = adventure_file.AdventureFile(file)
        portraits.sweep(credential.campaign)
        map_files.sweep(credential.campaign, state_and_person(credential)[0].game)
        bundle = opened.store_pictures(credential.campaign)
    except msgspec.ValidationError:
        return refused("That preview is damaged. Drop the file again.")
    except Refusal as refusal:
        return refused(refusal.message)
    return _performed(credential, key, ImportAdventure(bundle))


seat_patterns: list[URLPattern] = [
    path("paste/recut", upload_cuts, name="upload_cuts"),
    path("paste/adventure", upload_adventure, name="upload_adventure"),
    path("adventure-file", upload_adventure_file, name="upload_adventure_file"),
    path("adventure-file/<slug:adventure>", export_adventure, name="export_adventure"),
]
