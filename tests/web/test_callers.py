"""Every route and every command, as each of six callers. Routes are found in `vtt.urls`."""

import re
from copy import deepcopy

import pytest
from django.test import Client

from tests.web import addresses
from tests.web.addresses import FOR_PLAYERS, ROUTES, Addresses
from tests.web.every_case import CASES
from tests.web.furnished import Fighting
from tests.web.snapshots import campaign_rows, rolled_back
from tests.web.test_people import sign_up
from vtt.actions import seating
from vtt.actions.parsing import COMMANDS
from vtt.models import Seat

# What `World.keep_secrets` keeps from Ann.
SECRETS = re.compile("Shade|Wyrmtooth|Ring of woe|The vault|A sliding stone|the ring is cursed|Robs Brann")
CLOSED = {403, 404, 405}


class Crowded(Fighting):
    """With Cy, who has been removed, and an outsider who runs a campaign elsewhere."""

    def furnish(self):
        super().furnish()
        self.seats["cy"] = seating.join(self.campaign, "Cy", None)[0]
        outsider = sign_up("Outsider")
        outsider.post("/new/", {"name": "Elsewhere", "preset": "house"})
        self.callers = {who: self.client(who).cookies for who in self.seats} | {"outsider": outsider.cookies}
        self.callers["anonymous"] = Client().cookies
        self.do("gm", "remove_seat", seat=self.seats["cy"].id)


def visit(w, who, path):
    """A GET and a POST, each taken back afterwards: their statuses, their text, and whether the campaign changed."""
    statuses, text, before, changed, client = [], "", campaign_rows(w.campaign), False, w.client("gm")
    for method in (client.get, client.post):
        with rolled_back():
            client.cookies = deepcopy(w.callers[who])
            response = method(path)
            statuses.append(response.status_code)
            text += "" if response.streaming else response.content.decode(errors="replace")
            changed |= campaign_rows(w.campaign) != before
    assert max(statuses) < 500
    return statuses, text, changed


@pytest.mark.parametrize("route", ROUTES)
def test_a_route_gives_each_caller_only_their_due(monkeypatch, route):
    w = Crowded(monkeypatch)
    address = Addresses(w).of(route)[0]
    if not ROUTES[route].at_a_seat and route != "bring_back":
        for who in w.callers:
            _, text, changed = visit(w, who, address)
            assert not SECRETS.search(text), who
            assert w.seats["gm"].token not in text, who
            assert not changed or route == "personal_link", who
        return

    def at(seat_id, who):
        return visit(w, who, w.url("gm", address).replace(w.seats["gm"].id, seat_id))

    for who in w.callers:
        nowhere = at("0" * 12, who)
        assert set(nowhere[0]) <= CLOSED
        for holder in ("gm", "ann", "cy"):
            if holder != who or who == "cy":
                assert at(w.seats[holder].id, who) == nowhere, f"{who} got in at the seat of {holder}"
    statuses, text, changed = at(w.seats["ann"].id, "ann")
    assert not SECRETS.search(text)
    if route not in FOR_PLAYERS:
        assert set(statuses) <= CLOSED, f"If players may use {route!r}, add it to FOR_PLAYERS in {addresses.__file__}."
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
    before, statuses, client = campaign_rows(w.campaign), {}, Client()
    for who, token in (tokens | {"anonymous": ""}).items():
        with rolled_back():
            body, headers = {"key": "k", "command": case.command, **fields}, {"Authorization": f"Bearer {token}"}
            statuses[who] = client.post("/api/v1/commands", body, "application/json", headers=headers).status_code
            # The outsider's own campaign may well obey.
            if statuses[who] != 200 or who == "outsider":
                assert campaign_rows(w.campaign) == before, who
    assert statuses[sender] == 200
    assert statuses["removed"] == statuses["anonymous"] == 401
    assert max(statuses.values()) < 500
    if not COMMANDS[case.command].for_players:
        assert statuses["ann"] == statuses["bob"] == 403
