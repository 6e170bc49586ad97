"""The outbox, through a channel that sends each line's text."""

from datetime import timedelta

import httpx
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from rules.refusal import Refusal
from tests.stand_in import StandIn
from tests.web.delivering import deliver
from tests.web.world import frozen_clock
from vtt.actions import destinations
from vtt.actions.write import write_campaign
from vtt.models import Destination, Notice
from vtt.notify import guard, sending
from vtt.notify.channel import CHANNELS, Channel, Hold, Message, Outcome
from vtt.server import sending_loop
from vtt.storage import outbox
from vtt.storage.outbox import NewNotice


class Plain(Channel):
    name, title, services = "plain", "Plain notices", guard.PUSH

    def make(self, to, change):
        now = timezone.now()
        texts = [each.entry.text for each in change.written] or ["Something moved"]
        return [NewNotice(text, now + timedelta(seconds=5), now + timedelta(hours=1)) for text in texts]

    def compose(self, destination, notices):
        return Message("|".join(each.data for each in notices).encode(), {}, notices)


@pytest.fixture(autouse=True)
def _plain(monkeypatch):
    monkeypatch.setitem(CHANNELS, "plain", Plain())
    with frozen_clock():
        yield


def subscribe(w, address, who="ann"):
    with write_campaign(w.campaign.id, "subscribe") as write:
        return destinations.add(write, "plain", address, seat=who and w.seats[who].id)


def bodies(service):
    return [each.body.decode() for each in service.received]


def say(w, *texts):
    for text in texts:
        w.do("gm", "say", text=text)


def test_a_burst_is_held_and_goes_once_as_one_message(w, service):
    subscribe(w, f"{service.origin}/ann")
    say(w, "One", "Two")
    deliver(after=4)
    assert not service.received
    deliver(after=5), deliver(after=6)
    assert bodies(service) == ["One|Two"]


@pytest.mark.parametrize("who", ["ann", None])
def test_a_secret_step_makes_no_notice(w, service, who):
    subscribe(w, service.origin, who)
    Notice.objects.all().delete()
    w.do("gm", "add_monsters", monster="goblin", hidden=True)
    say(w, "/gmroll 3d6", "/w Bob the ring is cursed")
    assert not Notice.objects.exists()


def test_a_refused_command_and_a_repeated_one_make_no_notice(w, service):
    subscribe(w, service.origin)
    assert not w.send("ann", "start_fight").ok
    for _ in range(2):
        w.do("gm", "say", text="Once", key="same")
    assert [each.data for each in Notice.objects.all()] == ["Once"]


def test_a_campaign_with_no_destination_never_touches_the_outbox(w):
    with CaptureQueriesContext(connection) as queries:
        say(w, "Hello")
    assert not [each for each in queries if "vtt_notice" in each["sql"] or "vtt_destination" in each["sql"]]


def test_a_channel_that_breaks_does_not_fail_the_command(w, service, monkeypatch):
    subscribe(w, service.origin)
    monkeypatch.setattr(Plain, "make", lambda *arguments: 1 / 0)
    say(w, "Saved")
    assert w.log("ann")[-1] == "Saved"


def test_a_message_that_cannot_be_made_is_dropped_and_reported(w, service, monkeypatch):
    subscribe(w, service.origin)
    monkeypatch.setattr(Plain, "compose", lambda *arguments: 1 / 0)
    say(w, "Lost")
    deliver()
    assert not Notice.objects.exists()
    assert Destination.objects.get().trouble == "The server could not make a message."


def test_a_channel_can_hold_what_is_due(w, service, monkeypatch):
    subscribe(w, service.origin)
    say(w, "Late")
    with monkeypatch.context() as patch:
        patch.setattr(Plain, "compose", lambda *arguments: Hold(timezone.now() + timedelta(seconds=100)))
        deliver(after=10)
    deliver(after=109)
    assert not service.received
    deliver(after=110)
    assert bodies(service) == ["Late"]


def test_failures_back_off_keep_the_order_and_are_told_at_the_third(w, service):
    subscribe(w, service.origin)
    service.will_answer(503, times=3)
    say(w, "One")
    tried = []
    for second in range(5, 12):
        deliver(after=second)
        tried.append((len(service.received), bool(Destination.objects.get().trouble)))
    assert tried == [(1, False), (2, False), (2, False), *[(3, True)] * 4]
    say(w, "Two")
    deliver(after=12)
    assert bodies(service)[3:] == ["One|Two"]
    assert Destination.objects.get().trouble == ""


@pytest.mark.parametrize("as_a_date", [False, True])
def test_retry_after_is_honoured(w, service, as_a_date):
    subscribe(w, service.origin)
    date = (timezone.now() + timedelta(seconds=130)).strftime("%a, %d %b %Y %H:%M:%S GMT")
    service.will_answer(429, {"Retry-After": date if as_a_date else "120"})
    say(w, "One")
    deliver(after=10), deliver(after=128)
    assert bodies(service) == ["One"]
    deliver(after=131)
    assert bodies(service) == ["One", "One"]


@pytest.mark.parametrize("nonsense", ["nan", "-5", "soon", "inf", "1e400"])
def test_a_senseless_wait_holds_nothing_for_more_than_a_day(w, service, nonsense):
    subscribe(w, service.origin)
    service.will_answer(429, {"Retry-After": nonsense})
    say(w, "One")
    deliver(after=10)
    assert 10 <= (Destination.objects.get().not_before - timezone.now()).total_seconds() <= 24 * 3600 + 10


def test_an_expired_notice_is_never_sent(w, service):
    subscribe(w, service.origin)
    say(w, "Stale")
    deliver(after=3600)
    assert (service.received, Notice.objects.count()) == ([], 0)


def test_a_full_outbox_loses_its_oldest(w, service, monkeypatch):
    monkeypatch.setattr(outbox, "MOST_WAITING", 3)
    subscribe(w, service.origin)
    say(w, "One", "Two", "Three", "Four", "Five")
    deliver()
    assert bodies(service) == ["Three|Four|Five"]


def test_one_process_at_a_time_has_a_destination_until_its_lease_runs_out(w, service):
    to = subscribe(w, service.origin)
    say(w, "One")
    Notice.objects.update(due=timezone.now())
    stalled = sending_loop.prepare(to.id)
    assert sending_loop.prepare(to.id) is None
    deliver(after=59)
    assert not service.received
    deliver(after=60)
    assert bodies(service) == ["One"]
    destinations.settle(stalled.destination, stalled.notices, Outcome("stop", "Old news."))
    assert not Destination.objects.get().stopped


@pytest.mark.parametrize("command", ["remove_seat", "reissue_link"])
def test_a_seat_that_is_lost_takes_its_devices_with_it(w, service, command):
    subscribe(w, f"{service.origin}/ann"), subscribe(w, f"{service.origin}/bob", "bob")
    say(w, "Waiting")
    w.do("gm", command, seat=w.seats["ann"].id)
    deliver()
    assert [each.path for each in service.received] == ["/bob"]


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_a_redirect_is_not_followed(w, service, settings, status):
    with StandIn() as elsewhere:
        settings.NOTICE_ORIGINS = [service.origin, elsewhere.origin]
        subscribe(w, service.origin)
        service.will_answer(status, {"Location": elsewhere.origin})
        say(w, "One")
        deliver()
    assert (len(service.received), elsewhere.received) == (1, [])
    assert "redirect" in Destination.objects.get(stopped=True).trouble


def test_an_address_is_checked_when_saved_and_again_when_sent(w, service, settings):
    subscribe(w, service.origin)
    say(w, "One")
    settings.NOTICE_ORIGINS = []
    with pytest.raises(Refusal, match="not one that the server may send to"):
        subscribe(w, f"{service.origin}/another")
    deliver()
    assert not service.received
    assert Destination.objects.get().stopped


def test_a_slow_service_is_given_up_on(w, service, settings):
    settings.NOTICE_PATIENCE_SECONDS = 0.05
    subscribe(w, service.origin)
    service.awake.clear()
    say(w, "One")
    deliver()
    assert (Destination.objects.get().failures, Notice.objects.count()) == (1, 1)


def test_no_address_is_logged_or_reported_whatever_goes_wrong(w, service, caplog):
    def fail(request):
        raise RuntimeError(f"Could not reach {request.url}")

    caplog.set_level("DEBUG")
    subscribe(w, f"{service.origin}/hush-hush")
    say(w, "One")
    for minute in (1, 2, 3):
        deliver(after=60 * minute, transport=httpx.MockTransport(fail))
    assert Destination.objects.get().trouble == "The service cannot be reached."
    deliver(after=600)
    assert bodies(service) == ["One"]
    assert "hush" not in caplog.text


def test_the_tests_transport_reaches_only_a_stand_in_that_is_listed_with_it(w, service, monkeypatch, tmp_path):
    subscribe(w, service.origin)
    say(w, "One")
    monkeypatch.setenv("TESTS_STAND_INS", str(tmp_path))
    deliver(transport=sending.new_transport())
    assert (service.received, Destination.objects.get().failures) == ([], 1)
