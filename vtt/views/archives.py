"""Exports and imports.

Django gives each request a thread of its own, so none of this runs on the one that sockets share.
"""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils import timezone
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from rules.character_files.importing import ImportCharacter
from rules.refusal import Refusal
from rules.state.things import creature_key
from vtt import throttle
from vtt.accounts.access import account_of, credential_or_404
from vtt.addresses import link_to_share
from vtt.archive import character_file, spreadsheets
from vtt.archive.importing import create_campaign
from vtt.archive.packing import pack
from vtt.archive.unpacking import MOST_MEGABYTES, unpack
from vtt.models import Seat
from vtt.storage import database, games
from vtt.uploads import portraits
from vtt.views.answers import refused
from vtt.views.downloads import download
from vtt.views.seats import scene_of, state_and_person

_JUST_IMPORTED = "imported_campaign"
# An import holds its game in memory, and an export a connection, so a process does one of each at a time.
_importing, _exporting = threading.Lock(), threading.Lock()


class ArchiveForm(forms.Form):
    archive = forms.FileField(
        help_text=f"A .zip file from Rushlight, up to {MOST_MEGABYTES:,} MB unpacked.",
        widget=forms.FileInput({"accept": ".zip,application/zip"}),
    )


@contextmanager
def _in_turn(lock: threading.Lock) -> Iterator[None]:
    database.return_to_pool()
    with lock:
        yield


def _spreadsheet(rows: Iterable[spreadsheets.Cells], name: str, ending: str) -> HttpResponseBase:
    return download(lambda file: spreadsheets.write_csv(file, rows), "text/csv", name, ending)


@require_GET
def export_campaign(request: HttpRequest, seat_id: str) -> HttpResponseBase:
    credential = credential_or_404(request, seat_id)
    scene = scene_of(credential)
    if not scene.me.gm:
        raise Http404

    def write(file: IO[bytes]) -> None:
        with _in_turn(_exporting):
            pack(credential.campaign, file, scene.me.seat)

    response = download(write, "application/zip", scene.campaign, f"-{timezone.now():%Y-%m-%d}.zip")
    response["Content-Encoding"] = "identity"  # it is compressed already
    return response


@require_GET
def export_party(request: HttpRequest, seat_id: str) -> HttpResponseBase:
    scene = scene_of(credential_or_404(request, seat_id))
    return _spreadsheet(spreadsheets.party_rows(scene), scene.campaign, "-party.csv")


@require_GET
def export_log(request: HttpRequest, seat_id: str) -> HttpResponseBase:
    credential = credential_or_404(request, seat_id)
    scene = scene_of(credential)
    return _spreadsheet(spreadsheets.log_rows(credential.campaign, scene), scene.campaign, "-log.csv")


@require_GET
def export_character(request: HttpRequest, seat_id: str, creature: str) -> HttpResponseBase:
    credential = credential_or_404(request, seat_id)
    now, me = state_and_person(credential)
    game = games.with_shelved(credential.campaign, now.game, [creature_key(creature)])
    found = game.creatures.get(creature)
    if not found or not found.is_character or not me.controls(game, found):
        raise Http404
    data = character_file.write(credential.campaign, game, found)
    return download(lambda file: file.write(data), "application/json", found.name, ".json")


@require_POST
def upload_character(request: HttpRequest, seat_id: str) -> HttpResponse:
    credential, upload = credential_or_404(request, seat_id), request.FILES.get("character")
    try:
        if not upload:
            raise Refusal("Choose a character's file.")
        throttle.PICTURES.spend(credential.seat)  # it may hold a portrait
        file = character_file.read(upload)
    except throttle.TooOften as refusal:
        return refused(refusal.message, 429)
    except Refusal as refusal:
        return refused(refusal.message)
    answer, _, status = portraits.perform_with(
        credential, file.portrait, lambda picture: ImportCharacter(file.character, file.notes, picture, file.homebrew)
    )
    if not answer.ok:
        return refused(answer.error, status)
    return JsonResponse({"ok": True, "then": f"sheet/{answer.log[0].about}"})


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def import_campaign(request: HttpRequest) -> HttpResponse:
    form = ArchiveForm(request.POST, request.FILES) if request.method == "POST" else ArchiveForm()
    if form.is_valid():
        try:
            with _in_turn(_importing):
                gm, *_ = create_campaign(unpack(form.cleaned_data["archive"]), account_of(request))
        except Refusal as refusal:
            form.add_error("archive", refusal.message)
        else:
            request.session[_JUST_IMPORTED] = gm.campaign_id
            return redirect("imported")
    return render(request, "campaign/import.html", {"form": form})


@login_required
@require_GET
def imported(request: HttpRequest) -> HttpResponse:
    """The players' links are shown once. Later, one would let the GM read their whispers unannounced."""
    seats = Seat.objects.filter(campaign_id=request.session.pop(_JUST_IMPORTED, ""), removed=False)
    gm = seats.filter(account=account_of(request), is_gm=True).first()
    if not gm:
        return redirect("lobby")
    others = seats.exclude(id=gm.id)
    links = [(each.name, link_to_share(request, reverse("personal_link", args=[each.token]))) for each in others]
    return render(request, "campaign/imported.html", {"gm": gm, "links": links})


seat_patterns = [
    path("campaign.zip", export_campaign, name="export_campaign"),
    path("party.csv", export_party, name="export_party"),
    path("log.csv", export_log, name="export_log"),
    path("character-<slug:creature>.json", export_character, name="export_character"),
    path("character", upload_character, name="upload_character"),
]
urlpatterns = [
    path("import/", import_campaign, name="import_campaign"),
    path("import/done/", imported, name="imported"),
]
