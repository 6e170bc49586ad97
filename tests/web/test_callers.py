"""Every route and every command, as each of six callers. Routes are found in `vtt.urls`."""

import re
from contextlib import contextmanager
from copy import deepcopy

import pytest
from django.apps import apps
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve, reverse

from tests.web import test_map_pictures
from tests.web.every_case import CASES
from tests.web.library_cases import letter
from tests.web.test_library import illustrated
from tests.web.test_people import sign_up
from tests.web.test_routes import picture, upload
from vtt.actions import seating
from vtt.actions.parsing import COMMANDS
from vtt.models import Campaign, HostInvitation, Seat


def _portrait(w):
    upload(w, "ann", "Brann", picture())
    return w.creature("Brann").portrait


def _tile(w):
    test_map_pictures.upload(w, test_map_pictures.painting(), across=10)
    test_map_pictures.show_three_columns(w)
    return resolve(f"/t/seat/{test_map_pictures.tile_paths(w, 'ann')[0]}").kwargs


def _note(w):
    note, _ = illustrated(w)
    return {"note": note, "picture": w.game.library[note].pictures[0]}


def _encounter(w):
    w.do("gm", "save_encounter", name="Nobody yet")
    return next(iter(w.game.encounters))


# For routes whose arguments go together.
ALL_ARGUMENTS = {"tile": _tile, "note_picture": _note}
# A value for each argument that a route may take, by its name. It should name something that exists.
ARGUMENTS = {
    "before": lambda w: w.api("ann", "log").json()["lines"][-1]["id"],
    "code": lambda w: HostInvitation.objects.create().code,
    "creature": lambda w: w.id("Brann"),
    "encounter_id": _encounter,
    "invite": lambda w: Campaign.objects.get(id=w.campaign.id).invite,
    "kind": lambda w: "monsters",
    "note": letter,
    "name": lambda w: "sheet",
    "picture_id": _portrait,
    "subject": lambda w: w.id("Brann"),
    "token": lambda w: w.seats["ann"].token,
}
# A seat's other routes must be closed to players.
FOR_PLAYERS = {
    *("table", "snapshot", "earlier", "drawer", "print_sheet", "picture", "tile", "upload_portrait"),
    *("export_party", "export_log", "export_character", "upload_character"),
}
# These find nothing in a campaign as `World` leaves it, even for the GM.
FIND_NOTHING = {"bring_back"}
# What `World.keep_secrets` keeps from Ann.
SECRETS = re.compile("Shade|Wyrmtooth|Ring of woe|The vault|A sliding stone|the ring is cursed|Robs Brann")
CLOSED = {403, 404, 405}


def _routes(patterns, arguments=()):
    for each in patterns:
        names = (*arguments, *each.pattern.regex.groupindex)
        if isinstance(each, URLResolver):
            yield from _routes(each.url_patterns, names)
        else:
            yield pytest.param(each.name, names, id=each.name or str(each.pattern))


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def rows_of(w):
    models = [each for each in apps.get_app_config("vtt").get_models() if hasattr(each, "campaign")]
    rows = [each.objects.filter(campaign=w.campaign) for each in models] + [Campaign.objects.filter(id=w.campaign.id)]
    return [list(each.order_by("pk").values_list()) for each in rows]


def visit(w, client, path):
    """A GET and a POST, each taken back afterwards: their statuses, their text, and whether the campaign changed."""
    statuses, text, before, changed = [], "", rows_of(w), False
    for method in ("get", "post"):
        with undone():
            copy = Client()
            copy.cookies = deepcopy(client.cookies)
            response = getattr(copy, method)(path)
            statuses.append(response.status_code)
            text += response.getvalue().decode(errors="replace")
            changed |= rows_of(w) != before
    assert max(statuses) < 500
    return statuses, text, changed


@pytest.fixture
def callers(w):
    w.keep_secrets()
    w.seats["cy"] = seating.join(w.campaign, "Cy", None)[0]
    outsider = sign_up("Outsider")
    outsider.post("/new/", {"name": "Elsewhere", "preset": "house"})
    callers = {who: w.client(who) for who in w.seats} | {"outsider": outsider, "anonymous": Client()}
    w.do("gm", "remove_seat", seat=w.seats["cy"].id)
    return callers


@pytest.mark.parametrize(("route", "arguments"), list(_routes(get_resolver().url_patterns)))
def test_a_route_gives_each_caller_only_their_due(w, callers, route, arguments):
    assert route, "Give this route a name, so that it can be tried."
    values = ALL_ARGUMENTS[route](w) if route in ALL_ARGUMENTS else {}
    if unknown := set(arguments) - {"seat_id", *values, *ARGUMENTS}:
        pytest.fail(f"The route {route!r} takes {sorted(unknown)}. Add a value for each to ARGUMENTS in {__file__}.")
    values |= {name: ARGUMENTS[name](w) for name in arguments if name not in ("seat_id", *values)}
    if "seat_id" not in arguments:
        for who, client in callers.items():
            _, text, changed = visit(w, client, reverse(route, kwargs=values))
            assert not SECRETS.search(text), who
            assert w.seats["gm"].token not in text, who
            assert not changed or route == "personal_link", who
        return

    def at(seat_id, who):
        return visit(w, callers[who], reverse(route, kwargs=values | {"seat_id": seat_id}))

    for who in callers:
        nowhere = at("0" * 12, who)
        assert set(nowhere[0]) <= CLOSED
        for holder in ("gm", "ann", "cy"):
            if holder != who or who == "cy":
                assert at(w.seats[holder].id, who) == nowhere, f"{who} got in at the seat of {holder}"
    if route not in FIND_NOTHING:
        assert set(at(w.seats["gm"].id, "gm")[0]) - CLOSED, "Even the GM is refused: see ARGUMENTS and FIND_NOTHING."
    statuses, text, changed = at(w.seats["ann"].id, "ann")
    assert not SECRETS.search(text)
    if route not in FOR_PLAYERS:
        assert set(statuses) <= CLOSED, f"A player can use {route!r}. If that is meant, add it to FOR_PLAYERS."
        assert not changed


@pytest.mark.parametrize(
    "case", {each.command: each for each in CASES.values()}.values(), ids=lambda case: case.command
)
def test_a_command_obeys_only_those_who_may_send_it(monkeypatch, case):
    w = case.world(monkeypatch)
    sender, fields = case.prepare(w)
    removed = Seat.objects.create(campaign=w.campaign, name="Cy", removed=True)
    outsider = seating.found_campaign("Elsewhere", w.preset, "Odo", None)
    tokens = {who: seat.token for who, seat in (w.seats | {"removed": removed, "outsider": outsider}).items()}
    before, statuses = rows_of(w), {}
    for who, token in (tokens | {"anonymous": ""}).items():
        with undone():
            body, headers = {"key": "k", "command": case.command, **fields}, {"Authorization": f"Bearer {token}"}
            statuses[who] = Client().post("/api/v1/commands", body, "application/json", headers=headers).status_code
            # The outsider's own campaign may well obey.
            if statuses[who] != 200 or who == "outsider":
                assert rows_of(w) == before, who
    assert statuses[sender] == 200
    assert statuses["removed"] == statuses["anonymous"] == 401
    assert max(statuses.values()) < 500
    if not COMMANDS[case.command].for_players:
        assert statuses["ann"] == statuses["bob"] == 403
