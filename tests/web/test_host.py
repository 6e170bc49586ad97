"""The host, the host's invitations, and the limits on signing up and in."""

import logging
from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from tests.web.test_people import PASSWORD, invitation, sign_up
from vtt import throttle
from vtt.accounts import host_invitations
from vtt.live.pings import pass_on, read_ping
from vtt.models import Account, HostInvitation
from vtt.server.logging import RedactingFormatter
from vtt.server.proxy import _caller
from vtt.storage.campaigns import SeatCredential

CAMPAIGN = {"name": "My Keep", "preset": "house"}


@pytest.fixture
def public(settings):
    settings.PUBLIC_URL = "http://testserver"


@pytest.fixture
def host(public):
    client = Client()
    client.post(f"/signup/{host_invitations.first_invitation().code}/", {"name": "Host", "password": PASSWORD})
    return client


@pytest.fixture
def limited(settings):
    settings.RATE_FACTOR = 1
    throttle.counts().clear()
    with time_machine.travel(timezone.now(), tick=False) as clock:
        yield clock


def invitation_from(host):
    host.post("/host/", {"do": "invite"})
    return f"/signup/{HostInvitation.objects.get().code}/"


def test_the_first_account_is_the_hosts():
    assert [sign_up(name).get("/host/").status_code for name in ("First", "Second")] == [200, 404]


def test_a_player_on_a_public_server_cannot_claim_it_or_run_games(w, public):
    ann = sign_up("Ann", w.client("ann"))
    assert ann.get("/host/").status_code == 404
    assert ann.post("/new/", CAMPAIGN).status_code == 403
    assert host_invitations.first_invitation()


def test_an_invitation_works_once(host):
    link = invitation_from(host)
    statuses = [Client().post(link, {"name": name, "password": PASSWORD}).status_code for name in ("One", "Two")]
    assert statuses == [302, 404]
    assert [(each.is_host, each.can_host_games) for each in Account.objects.exclude(name="Host")] == [(False, True)]


def test_a_mistake_in_the_form_does_not_use_the_invitation_up(host):
    link = invitation_from(host)
    assert "taken" in Client().post(link, {"name": "host", "password": PASSWORD}).text
    assert Client().get(link).status_code == 200


def test_an_invitation_lapses_or_is_withdrawn(host):
    link = invitation_from(host)
    with time_machine.travel(timezone.now() + timedelta(days=8)):
        assert Client().get(link).status_code == 404
    host.post("/host/", {"do": f"withdraw {HostInvitation.objects.get().code}"})
    assert Client().get(link).status_code == 404


def test_a_players_account_may_host_games_by_a_link_until_the_host_forbids_it(w, host):
    ann = sign_up("Ann", w.client("ann"))
    ann.post(invitation_from(host))
    assert ann.post("/new/", CAMPAIGN).status_code == 302
    host.post("/host/", {"do": f"forbid {Account.objects.get(name='Ann').id}"})
    assert ann.post("/new/", CAMPAIGN).status_code == 403


def test_signing_in_is_limited_by_address_until_the_window_ends(limited):
    def attempt(name, address="2001:db8::1"):
        return Client().post("/login/", {"username": name, "password": "a guess"}, REMOTE_ADDR=address)

    assert {attempt(f"Name {n}").status_code for n in range(throttle.SIGN_INS.most)} == {200}
    refused = attempt("Another", "2001:db8::2")
    assert (refused.status_code, "Try again in" in refused.text) == (429, True)
    assert attempt("Another", "2001:db8:1::1").status_code == 200
    limited.shift(int(refused["Retry-After"]))
    assert attempt("Another").status_code == 200


def test_joining_and_signing_up_are_limited(w, limited):
    for rate, path in ((throttle.JOINS, invitation(w)), (throttle.SIGN_UPS, "/signup/")):
        statuses = [Client().post(path, {"name": "Ann"}).status_code for _ in range(rate.most + 1)]
        assert statuses == [200] * rate.most + [429]


def test_a_ping_goes_to_its_audience_under_the_senders_name_and_only_so_often(w, limited):
    ping, gm = read_ping('{"ping": {"chart": "draft", "x": 1.5, "y": 2}}'), w.seats["gm"]
    sent = [pass_on(SeatCredential.of(gm), ping) for _ in range(throttle.PINGS.most + 1)]
    frame = {"type": "frame", "text": '{"ping":{"chart":"draft","x":1.5,"y":2.0,"by":"Gus"}}'}
    assert sent == [[(gm.id, frame)]] * throttle.PINGS.most + [[]]
    assert pass_on(SeatCredential.of(w.seats["ann"]), ping) == []


@pytest.mark.parametrize("fields", ['"chart": "a", "x": 1e999, "y": 0', f'"chart": "{"a" * 33}", "x": 0, "y": 0', ""])
def test_a_bad_ping_is_no_ping(fields):
    assert read_ping('{"ping": {' + fields + "}}") is None


@pytest.mark.parametrize(("peer", "caller"), [("127.0.0.1", "198.51.100.7"), ("8.8.8.8", "8.8.8.8")])
def test_only_a_nearby_proxy_is_believed_and_only_its_own_entry(peer, caller):
    scope = {"client": (peer, 1), "headers": [(b"x-forwarded-for", b"203.0.113.9, 198.51.100.7")]}
    assert _caller(scope)[0] == caller


def test_logs_withhold_links_passwords_and_rows():
    message = f"/join/{'a1' * 16}/ redis://:hunter2@cache\nDETAIL:  Failing row contains (the ring is cursed)"
    logged = RedactingFormatter().format(logging.makeLogRecord({"msg": message}))
    assert logged == "/join/[withheld]/ redis://[withheld]@cache\nDETAIL:  [withheld]"
