"""Two campaigns that differ only in secrets send Discord the same messages, for every command."""

import pytest

from tests.web.every_case import CASES
from tests.web.snapshots import rolled_back
from tests.web.world import frozen_clock
from vtt.models import Destination
from vtt.notify.discord import Discord, wording
from vtt.storage import log


def mirrored(monkeypatch, case, secrets):
    """The messages that the outbox would make. The webhook has no address, and nothing is sent."""
    with rolled_back(), frozen_clock():
        w = case.world(monkeypatch, secrets=secrets)
        Destination.objects.create(id="mirror", campaign=w.campaign, channel="discord")
        w.forget()
        who, fields = case.prepare(w)
        # The channel can tell that someone was nudged, as docs/notices.md says, and must learn nothing more by it.
        if secrets or not case.secret or case.command == "nudge":
            w.do(who, case.command, **fields)
        webhook, bodies = Destination.objects.filter(seat=None, stopped=False).first(), []
        notices = waiting = list(webhook.notices.order_by("id")) if webhook else []
        while waiting and (message := Discord().compose(webhook, waiting)):
            bodies.append(message.body)
            waiting = waiting[message.covers :]
        return len(notices), bodies


@pytest.mark.parametrize("name", CASES)
def test_discord_cannot_tell_two_campaigns_apart(monkeypatch, caplog, name):
    assert mirrored(monkeypatch, CASES[name], True) == mirrored(monkeypatch, CASES[name], False)
    assert not caplog.records


def test_the_twins_would_catch_the_gms_working(monkeypatch):
    monkeypatch.setattr(wording, "rows_of", lambda line: [line.text, *line.secret])
    as_given = log.Logged.line
    monkeypatch.setattr(log.Logged, "line", lambda logged, gm: as_given(logged, True))
    attack = next(each for each in CASES.values() if each.command == "attack")
    assert mirrored(monkeypatch, attack, True) != mirrored(monkeypatch, attack, False)
