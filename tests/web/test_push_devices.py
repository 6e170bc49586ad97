"""Turning notices on and off, and every way in which a device loses them."""

import json
import zipfile
from io import BytesIO

import pytest
from django.test import Client

from tests.push_browser import PushBrowser, encoded
from tests.web.addresses import Addresses
from tests.web.delivering import deliver
from tests.web.subscribing import Phone
from tests.web.test_people import PASSWORD, sign_up, signed_in
from vtt.actions import destinations
from vtt.models import Destination, Notice, PushKey
from vtt.notify.channel import Outcome
from vtt.server import sending_loop
from vtt.storage.push_devices import Device


@pytest.fixture
def ann(w, service):
    return Phone(w, service)


def another_browser(w, who="ann"):
    client = Client()
    client.get(f"/s/{w.seats[who].token}/")
    return client


def test_the_key_is_made_once_and_neither_it_nor_a_device_is_exported(w, ann):
    assert Client().post("/push/key").json()["key"] == ann.key
    archive = zipfile.ZipFile(BytesIO(w.get("gm", Addresses(w).of("export_campaign")[0]).getvalue()))
    exported = b"".join(map(archive.read, archive.namelist())).decode(errors="replace")
    assert "Brann" in exported
    for secret in (PushKey.objects.get().private.split("\n")[1], ann.path, *ann.subscription["keys"].values()):
        assert secret not in exported + ann.screen


def test_subscribing_again_keeps_one_device_and_its_choices(w, ann):
    ann.choose(without=["post"], quiet="on", zone="Asia/Tokyo")
    ann.subscribe("ann")
    device = Device.read(Destination.objects.get().options)
    assert (device.muted, device.quiet, device.zone) == (("post",), True, "Asia/Tokyo")


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"endpoint": "https://push.example.invalid/a"}, "not one that the server may send to"),
        ({"endpoint": 5}, "not a push subscription"),
        ({"name": "a" * 101}, "not a push subscription"),
        ({"keys": {"p256dh": encoded(b"\4" + bytes(64)), "auth": encoded(bytes(16))}}, "cannot be used"),
        ({"keys": {"p256dh": "!", "auth": ""}}, "cannot be used"),
    ],
)
def test_a_bad_subscription_is_refused_and_the_old_one_stands(ann, changes, error):
    before = list(Destination.objects.values())
    assert error in ann.subscribe("ann", **changes).json()["error"]
    assert list(Destination.objects.values()) == before


@pytest.mark.parametrize("fields", [{"quiet_from": "25:00"}, {"quiet": "on", "quiet_until": "22:00"}])
def test_bad_quiet_hours_are_refused(ann, fields):
    before, answer = ann.row.options, ann.choose(**fields)
    assert (answer.status_code, "not saved" in answer.text, ann.row.options) == (409, True, before)


def test_an_unknown_zone_is_never_stored(w, service):
    ann = Phone(w, service, zone="../Nowhere")
    ann.choose(zone="Mars/Olympus")
    assert Device.read(ann.row.options).zone == "UTC"


def test_a_seat_sees_and_removes_its_own_devices_and_no_others(w, service, ann):
    tablet, bob = Phone(w, service, path="/push/tablet", client=another_browser(w)), Phone(w, service, "bob")
    tablet.subscribe("ann")
    assert (tablet.row.id in ann.screen, bob.row.id in ann.screen) == (True, False)
    for action in ("remove", "test", "choose"):
        assert ann.post(action, device=bob.row.id).status_code == 404
    ann.post("remove", device=tablet.row.id)
    assert set(Destination.objects.all()) == {ann.row, bob.row}


def test_one_browser_holds_two_seats_and_moves_both_to_a_new_subscription(w, service, ann):
    ann.client.get(f"/s/{w.seats['bob'].token}/")
    ann.subscribe("bob")
    renewed, worker = PushBrowser(service, "/push/renewed"), Client(enforce_csrf_checks=True)
    worker.cookies = ann.client.cookies
    worker.post("/push/renew", renewed.subscription, "application/json")
    for name in ("Ann", "Bob"):
        w.do("gm", "say", text=f"/w {name} Hello")
    deliver()
    assert ann.notices == []
    assert {each["url"] for each in renewed.notices} == {w.url(who, "") for who in ("ann", "bob")}
    assert len({each.headers["topic"] for each in renewed.requests}) == 2


def test_the_end_of_an_old_subscription_does_not_stop_the_one_that_replaced_it(w, service, ann):
    w.do("gm", "say", text="/w Ann Hello")
    Notice.objects.update(due=ann.row.created)
    on_its_way, renewed = sending_loop.prepare(ann.row.id), PushBrowser(service, "/push/renewed")
    ann.client.post("/push/renew", renewed.subscription, "application/json")
    destinations.settle(on_its_way.destination, on_its_way.notices, Outcome("stop", "It has ended."))
    deliver()
    assert renewed.bodies == ["Gus whispers: Hello"]


def test_neither_a_stranger_nor_a_form_on_another_site_renews_a_subscription(service, ann):
    other = PushBrowser(service, "/push/other").subscription
    Client().post("/push/renew", other, "application/json")
    ann.client.post("/push/renew", json.dumps(other), "text/plain")
    assert Destination.objects.get().address.endswith(ann.path)


@pytest.mark.parametrize("command", ["remove_seat", "reissue_link"])
def test_a_lost_seat_loses_its_devices(w, ann, command):
    w.do("gm", command, seat=w.seats["ann"].id)
    assert not Destination.objects.exists()


def test_signing_out_ends_this_browsers_notices_and_no_others(w, service, ann):
    sign_up("Ann", ann.client)
    tablet = Phone(w, service, path="/push/tablet", client=signed_in("Ann"))
    w.do("bob", "say", text="/w Ann Before")
    ann.client.post("/logout/")
    w.do("bob", "say", text="/w Ann After")
    deliver()
    assert (ann.bodies, len(tablet.bodies)) == ([], 1)


def test_a_guests_seat_that_outlasts_a_signing_out_keeps_its_notices(w, ann):
    sign_up("Hosta")
    ann.client.post("/login/", {"username": "Hosta", "password": PASSWORD})
    ann.client.post("/claim/")
    ann.client.post("/logout/")
    assert 'data-on="yes"' in ann.screen


def test_signing_in_as_someone_else_ends_the_last_accounts_notices(w, ann):
    sign_up("Ann", ann.client), sign_up("Hosta")
    ann.client.post("/login/", {"username": "Hosta", "password": PASSWORD})
    assert not Destination.objects.exists()


def test_a_new_password_ends_the_other_browsers_notices(w, service, ann):
    sign_up("Ann", ann.client)
    Phone(w, service, path="/push/stolen", client=signed_in("Ann"))
    new = dict.fromkeys(("new_password1", "new_password2"), "wick and wax candles")
    ann.client.post("/password/", {"old_password": PASSWORD, **new})
    assert list(Destination.objects.all()) == [ann.row]


def test_signing_out_reaches_a_campaign_that_is_deleted_and_brought_back(w, service):
    gm = Phone(w, service, "gm")
    sign_up("Gus", gm.client)
    gm.client.post(w.url("gm", "delete"))
    gm.client.post("/logout/")
    signed_in("Gus").post(f"/bring-back/{w.seats['gm'].id}/")
    w.do("ann", "say", text="/w Gus Hello")
    assert not Destination.objects.exists()


def test_the_screen_says_when_the_host_has_turned_notices_off(w, settings):
    settings.SENDS_NOTICES = False
    screen = w.get("ann", "drawer/notices").text
    assert ("turned notices off" in screen, "Turn on" in screen) == (True, False)
