"""What is pushed, to whom and when, as a browser reads it behind a stand-in for its service."""

import json
import re
import time
from datetime import UTC, datetime, timedelta
from datetime import time as clock

import jwt
import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.push_browser import claims_of, decoded
from tests.web.cases import bleed
from tests.web.delivering import deliver
from tests.web.subscribing import Phone
from vtt.live import presence
from vtt.models import Destination, Notice, Presence
from vtt.notify.push import protocol
from vtt.notify.push.quiet_hours import first_allowed
from vtt.storage.push_devices import Device

HOUR = 3600


@pytest.fixture(autouse=True)
def now():
    """It is 23:00 in Berlin."""
    with time_machine.travel(datetime(2024, 1, 15, 22, tzinfo=UTC), tick=False) as traveller:
        yield traveller


@pytest.fixture
def ann(w, service):
    return Phone(w, service, zone="Europe/Berlin")


def whisper(w, words="Psst"):
    w.do("bob", "say", text=f"/w Ann {words}")


def test_a_push_is_encrypted_signed_and_labelled_as_the_services_ask(w, service, ann):
    whisper(w)
    deliver(after=10)
    [request], seat = ann.requests, w.seats["ann"]
    assert ann.notices == [
        {"title": "The Barrow", "body": "Bob whispers: Psst", "url": f"/t/{seat.id}/", "tag": seat.id}
    ]
    claims = claims_of(request, ann.key)
    assert (claims["aud"], claims["sub"]) == (service.origin, "https://testserver")
    assert HOUR < claims["exp"] - time.time() < 24 * HOUR
    assert (request.headers["ttl"], request.headers["urgency"]) == (str(72 * HOUR - 10), "normal")
    assert re.fullmatch(r"[\w-]{32}", request.headers["topic"])
    assert len(decoded(request.headers["topic"])) == 24
    assert not any(each in str(request) for each in (seat.id, seat.token, "Psst"))


def test_a_token_is_used_again_for_hours_and_never_after_it_expires(w, ann, now):
    for hours in (0, 2, 11):
        now.shift(timedelta(hours=hours))
        whisper(w)
        deliver()
        assert claims_of(ann.requests[-1], ann.key)["exp"] > time.time() + HOUR
    first, second, third = (each.headers["authorization"] for each in ann.requests)
    assert first == second != third


def test_a_token_still_lapses_after_the_clock_was_set_back(now):
    for hours in (48, -48, 13):
        now.shift(timedelta(hours=hours))
        token = protocol._token(protocol.server_key().private, "https://push.example", "https://testserver")
        assert jwt.decode(token, options={"verify_signature": False})["exp"] == time.time() + protocol.TOKEN_SECONDS


def test_a_turn_is_told_to_its_players_and_once(w, service, ann):
    bob, gm = Phone(w, service, "bob"), Phone(w, service, "gm")
    w.fight()
    deliver()
    w.do("bob", "say", text="Hmm")
    deliver(after=600)
    assert ann.bodies == ["It is Brann's turn in round 1\nIt is Cleo's turn in round 1"]
    assert (bob.bodies, gm.bodies) == (["It is Mab's turn in round 1"], [])
    assert ann.requests[0].headers["urgency"] == "high"


def test_the_gm_is_told_when_the_last_orders_are_in(w, service):
    gm = Phone(w, service, "gm")
    w.do("gm", "start_fight")
    for who, name in (("ann", "Brann"), ("ann", "Cleo"), ("bob", "Mab")):
        deliver()
        assert gm.bodies == []
        attack = {"command": "attack", "attackers": [w.id(name)], "targets": [w.id("Goblin 1")]}
        w.do(who, "give_orders", creature=w.id(name), orders=[attack])
    deliver()
    assert gm.bodies == ["Round 1 waits for you"]


def test_a_save_is_told_only_to_whoever_owes_it(w, service, ann):
    bob = Phone(w, service, "bob")
    for each in (ann, bob):
        each.choose(without=["turn", "fall"])
    bleed(w)
    w.advance()
    deliver()
    assert ann.bodies[0].startswith("Brann must save against")
    assert bob.bodies == []


def test_a_friends_fall_is_told_and_a_foes_is_not(w, ann):
    ann.choose(without=["turn"])
    w.hp("Goblin 1", "=0")
    assert not Notice.objects.exists()
    w.hp("Mab", "=0")
    deliver()
    assert ann.bodies == ["Mab is bleeding out"]


def test_a_post_is_told_to_its_readers_in_its_latest_words(w, service, ann):
    bob = Phone(w, service, "bob")
    [line] = w.do("gm", "post", text="The door **opens**.", npc="A voice", to=[w.seats["ann"].id]).log
    w.do("gm", "edit_post", entry=line.id, text="The door\n\n*creaks*.")
    deliver()
    assert (ann.bodies, bob.bodies) == (["A voice: The door creaks."], [])


def test_a_line_that_was_read_or_removed_is_not_announced(w, ann):
    [line] = w.do("bob", "say", text="/w Ann Psst").log
    ann.client.post(w.url("ann", "read"), {"line": line.id})
    [line] = w.do("bob", "post", text="Oops").log
    w.do("bob", "remove_post", entry=line.id)
    assert Notice.objects.count() == 2
    deliver()
    assert ann.bodies == []


def test_a_nudge_says_what_is_wanted(w, service):
    w.fight()
    ann, bob = Phone(w, service), Phone(w, service, "bob")
    w.do("gm", "nudge", seat=w.seats["bob"].id)
    deliver()
    assert (ann.bodies, bob.bodies) == ([], ["The table is waiting on you\nIt is Mab's turn in round 1"])


def test_nobody_is_told_of_their_own_act(w, service, ann):
    bob = Phone(w, service, "bob")
    whisper(w)
    deliver()
    assert (len(ann.bodies), bob.bodies) == (1, [])


def test_a_burst_is_one_notice_and_the_next_waits_a_minute(w, ann, now):
    for number in range(7):
        whisper(w, str(number))
    deliver(after=9)
    assert ann.bodies == []
    deliver(after=10)
    assert ann.bodies == ["".join(f"Bob whispers: {number}\n" for number in (6, 5, 4, 3)) + "And 3 more"]
    now.shift(timedelta(seconds=11))
    whisper(w, "More")
    deliver(after=10), deliver(after=58)
    assert len(ann.bodies) == 1
    deliver(after=59)
    assert ann.bodies[1:] == ["Bob whispers: More"]


@pytest.mark.parametrize(("looking", "silent_for", "told"), [(True, 0, False), (False, 0, True), (True, 600, True)])
def test_nothing_is_sent_to_someone_who_is_looking(w, ann, looking, silent_for, told):
    whisper(w)
    presence.arrive("socket", w.seats["ann"].id)
    presence.look("socket", looking)
    Presence.objects.update(seen=timezone.now() + timedelta(seconds=10 - silent_for))
    deliver(after=10)
    assert (bool(ann.bodies), Notice.objects.count()) == (told, 0)


def test_a_kind_that_is_not_ticked_is_neither_sent_nor_mentioned(w, ann):
    ann.choose(without=["turn"])
    w.fight()
    deliver()
    whisper(w)
    deliver()
    assert ann.bodies == ["Bob whispers: Psst"]


def test_what_quiet_hours_held_comes_as_one_without_what_is_past(w, ann):
    ann.choose(without=["turn"], quiet="on")
    whisper(w)
    w.hp("Mab", "=0")
    deliver()
    w.hp("Mab", "=5")
    w.hp("Cleo", "=0")
    deliver(after=9 * HOUR - 1)
    assert ann.bodies == []
    deliver(after=9 * HOUR)
    assert ann.bodies == ["Cleo is bleeding out\nBob whispers: Psst"]


def test_a_turn_that_has_passed_is_not_announced(w, ann):
    w.fight()
    w.do("gm", "end_fight", token=w.game.fight.token)
    deliver()
    assert (ann.bodies, Notice.objects.count()) == ([], 0)


def test_turning_quiet_hours_off_lets_go_of_what_they_held(w, ann):
    ann.choose(quiet="on")
    whisper(w)
    deliver()
    ann.choose()
    deliver()
    assert ann.bodies == ["Bob whispers: Psst"]


@pytest.mark.parametrize("failures", [0, 1])
def test_a_test_goes_at_once_even_in_quiet_hours_and_to_someone_who_is_looking(w, ann, failures):
    Destination.objects.update(failures=failures)
    ann.choose(quiet="on")
    whisper(w)
    deliver()
    presence.arrive("socket", w.seats["ann"].id)
    ann.post("test")
    deliver()
    assert ann.bodies == ["This is a test. Notices work on this device."]


def test_a_test_leaves_the_news_that_quiet_hours_hold(w, ann):
    ann.choose(quiet="on")
    whisper(w)
    ann.post("test")
    for after in (1, 2, 9 * HOUR):
        deliver(after)
    assert ann.bodies == ["This is a test. Notices work on this device.", "Bob whispers: Psst"]


@pytest.mark.parametrize(
    ("moment", "start", "end", "zone", "allowed"),
    [
        ("2030-01-15T20:59", "22:00", "08:00", "Europe/Berlin", "2030-01-15T20:59"),
        ("2030-01-15T21:00", "22:00", "08:00", "Europe/Berlin", "2030-01-16T07:00"),
        ("2030-01-16T06:59:30", "22:00", "08:00", "Europe/Berlin", "2030-01-16T07:00"),
        ("2030-01-15T04:00", "09:00", "17:00", "Asia/Kathmandu", "2030-01-15T11:15"),
        ("2030-01-15T12:00", "09:00", "17:00", "Asia/Kathmandu", "2030-01-15T12:00"),
        # The clocks go forward at 02:00, and back at 03:00.
        ("2030-03-30T22:00", "22:00", "08:00", "Europe/Berlin", "2030-03-31T06:00"),
        ("2030-03-30T22:00", "22:00", "02:30", "Europe/Berlin", "2030-03-31T01:00"),
        ("2030-10-26T22:00", "22:00", "08:00", "Europe/Berlin", "2030-10-27T07:00"),
        ("2030-10-27T01:10", "22:00", "02:30", "Europe/Berlin", "2030-10-27T01:30"),
    ],
)
def test_quiet_hours_follow_the_readers_clock(moment, start, end, zone, allowed):
    moment, allowed = (datetime.fromisoformat(f"{each}Z") for each in (moment, allowed))
    hours = {"quiet_from": clock.fromisoformat(start), "quiet_until": clock.fromisoformat(end)}
    device = Device(p256dh="", auth="", browser="", name="", site="", zone=zone, quiet=True, **hours)
    assert first_allowed(moment, device) == allowed


def test_the_longest_news_fits(w, service, ann):
    w.do("gm", "rename_campaign", name="🐉" * 60)
    for each in "🐀🐍🐺🐗🦇":
        whisper(w, each * 500)
    deliver()
    assert [len(line) for line in ann.bodies[0].split("\n")] == [140] * 5
    headers, body = protocol.request_for(ann.row, protocol.Payload("Title", "🐉" * 5000, "/", "tag"), 0, urgent=False)
    assert headers["TTL"] == "1"
    sent = ann.requests[0]._replace(body=body)
    assert json.loads(ann.decrypted(sent))["body"].endswith("🐉…")


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_has_gone_is_sent_no_more_until_it_is_turned_on_again(w, service, ann, status):
    service.will_answer(status)
    for _ in range(2):
        whisper(w)
        deliver(after=600)
    assert len(ann.requests) == 1
    assert "Stopped. The browser has ended its subscription." in ann.screen
    again = Phone(w, service, path="/push/new")
    whisper(w)
    deliver(after=600)
    assert (len(again.bodies), "Stopped" in ann.screen) == (1, False)


@pytest.mark.parametrize("status", [400, 403, 413])
def test_a_refused_notice_is_dropped_and_shown_and_the_next_is_tried(w, service, ann, status):
    service.will_answer(status)
    whisper(w, "One")
    deliver(), deliver(after=600)
    assert re.search(rf"Failing\. .*error {status}", ann.screen)
    whisper(w, "Two")
    deliver(after=601)
    assert (ann.bodies[1:], "Failing" in ann.screen) == (["Bob whispers: Two"], False)


def test_a_service_that_asks_for_a_wait_gets_it_whatever_is_pressed(w, service, ann):
    service.will_answer(429, {"Retry-After": "100"})
    whisper(w)
    deliver(after=10)
    ann.choose()
    deliver(after=109)
    assert len(ann.requests) == 1
    deliver(after=110)
    assert ann.bodies == ["Bob whispers: Psst"] * 2


def test_a_step_with_no_news_adds_no_query(w, ann):
    with CaptureQueriesContext(connection) as queries:
        w.do("bob", "say", text="Hello")
    assert not [each for each in queries if "vtt_notice" in each["sql"] or "vtt_destination" in each["sql"]]
