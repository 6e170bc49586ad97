"""Two campaigns that differ only in secrets push a player the same words, as often and at the same times."""

import pytest

from tests.web.delivering import deliver
from tests.web.every_case import CASES
from tests.web.snapshots import rolled_back
from tests.web.subscribing import Phone
from tests.web.world import frozen_clock
from vtt.models import Notice


@pytest.mark.parametrize("name", CASES)
def test_a_players_notices_do_not_tell_two_campaigns_apart(monkeypatch, service, name):
    case, pushed = CASES[name], []
    for secrets in (True, False):
        with rolled_back(), frozen_clock():
            w = case.world(monkeypatch, secrets=secrets)
            ann = Phone(w, service, path=f"/push/{secrets}")
            who, sent = case.prepare(w)
            if secrets or not case.secret:
                w.do(who, case.command, **sent)
            waiting = list(Notice.objects.filter(destination__channel="push").order_by("id").values("due", "expires"))
            deliver()
            labels = [(each.headers["ttl"], each.headers["urgency"], len(each.body)) for each in ann.requests]
            pushed.append((waiting, ann.notices, labels))
    assert pushed[0] == pushed[1]
