"""My characters: starting one with no campaign, copying one to or from a table, and reading one's story."""

from collections.abc import Callable
from hashlib import sha256

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse
from django.views.decorators.http import require_GET, require_POST

from rules.character_files.folders import BringCharacter, KeepCharacter
from rules.options import PRESETS
from rules.refusal import Refusal
from rules.state.creature import Creature
from rules.state.game import Game
from rules.state.things import creature_key
from rules.table.command import Command
from rules.table.table import Person
from vtt import throttle
from vtt.accounts import access
from vtt.actions.folders import open_folder
from vtt.archive import character_file
from vtt.chance import new_secret
from vtt.models import Seat
from vtt.screen.listing import page_asked
from vtt.screen.my_characters import RULES, card_of, cards_of, tables_for
from vtt.storage import games
from vtt.storage.campaigns import SeatCredential
from vtt.storage.played import Played, played_by
from vtt.storage.stories import story_of
from vtt.uploads import portraits
from vtt.views.accounts import form_page
from vtt.views.seats import state_and_person


def all_seats(request: HttpRequest) -> list[Seat]:
    seats = access.seats_held(request, folders=True).select_related("campaign")
    return list(seats.order_by("-campaign__created", "place"))


def _seat(request: HttpRequest, seat_id: str, *, folders: bool = False) -> Seat:
    return get_object_or_404(access.seats_held(request, folders=folders), id=seat_id)


def _own_character(seat: Seat, creature: str) -> tuple[Game, Person, Creature]:
    """Living or buried. Someone else's and none at all answer alike."""
    now, me = state_and_person(SeatCredential.of(seat))
    game = games.with_shelved(seat.campaign_id, now.game, [creature_key(creature)])
    found = game.creatures.get(creature)
    if not found or not found.is_character or found.deleted or not me.controls(game, found):
        raise Http404
    return game, me, found


def _copy(
    request: HttpRequest, to: Seat, creature: str, webp: bytes, command: Callable[[str], Command]
) -> HttpResponse:
    """Django masks the CSRF token afresh for each page, so with it for a key, one page's button acts once."""
    throttle.COPIES.spend(str(request.user.pk))
    page = request.POST.get("csrfmiddlewaretoken") or new_secret()
    key = sha256(f"{page} {creature}".encode()).hexdigest()
    answer = portraits.perform_with(SeatCredential.of(to), webp, command, key=key).answer
    if not answer.ok:
        raise Refusal(answer.error)
    return redirect(f"{reverse('table', args=[to.id])}#sheet/{answer.log[0].about}")


@login_required
@form_page
def new_character(request: HttpRequest) -> HttpResponse:
    account, preset = access.account_of(request), request.POST.get("preset", "")
    if account and preset in PRESETS:
        return redirect(reverse("table", args=[open_folder(account, preset).id]) + "#new")
    choices = [(key, RULES[key], words.partition(": ")[2]) for key, words in PRESETS.items()]
    return render(request, "characters/new.html", {"choices": choices}, status=400 if request.method == "POST" else 200)


@require_GET
def kept_characters(request: HttpRequest, seat_id: str) -> HttpResponse:
    """Those that could come to this table. They are the account's, so a seat's link alone shows none."""
    here = _seat(request, seat_id)
    folders = [seat for seat in all_seats(request) if seat.campaign.is_folder] if access.account_of(request) else []
    cards = [each for each in cards_of([here, *folders]) if each.tables] if folders else []
    return render(request, "characters/kept.html", {"cards": cards})


@require_POST
def bring_character(request: HttpRequest, seat_id: str) -> HttpResponse:
    to, creature = _seat(request, seat_id), request.POST.get("character", "")
    folders = access.seats_held(request, folders=True).exclude(campaign__folder_of=None)
    folder = get_object_or_404(folders, characters__key=creature if creature.isalnum() else "")
    game, _, found = _own_character(folder, creature)
    file = character_file.of(folder.campaign_id, game, found)
    return _copy(
        request,
        to,
        creature,
        file.portrait,
        lambda picture: BringCharacter(file.character, file.notes, picture, file.homebrew),
    )


@require_POST
def keep_character(request: HttpRequest, seat_id: str, creature: str) -> HttpResponse:
    seat = _seat(request, seat_id)
    game, _, found = _own_character(seat, creature)
    if not (account := access.account_of(request)):
        return render(request, "characters/needs_account.html", {"name": found.name}, status=403)
    file = character_file.of(seat.campaign_id, game, found)
    return _copy(
        request,
        open_folder(account, game.book.preset),
        creature,
        file.portrait,
        lambda picture: KeepCharacter(file.character, file.notes, picture, file.homebrew, book=game.book),
    )


@require_GET
def story(request: HttpRequest, seat_id: str, creature: str) -> HttpResponse:
    seat = _seat(request, seat_id, folders=True)
    game, me, found = _own_character(seat, creature)
    seats = all_seats(request) if seat.campaign.is_folder else []
    card = card_of(Played(seat, game.book, found), tables_for(game.book, seats, played_by(seats)))
    page, whole = page_asked(request.GET), "whole" in request.GET
    told = story_of(seat.campaign_id, me, creature, page, whole=whole)
    return render(request, "characters/story.html", {"card": card, "story": told, "page": page, "whole": whole})


urlpatterns = [path("characters/new/", new_character, name="new_character")]
seat_patterns = [
    path("kept-characters", kept_characters, name="kept_characters"),
    path("bring", bring_character, name="bring_character"),
    path("keep-<slug:creature>", keep_character, name="keep_character"),
    path("story-<slug:creature>", story, name="story"),
]
