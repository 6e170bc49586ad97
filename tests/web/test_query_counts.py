"""The number of queries does not grow with the party, the log or the seats."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.web.world import SCORES
from vtt.actions import seating, steps
from vtt.live.heartbeat import Attendance


def attack(w):
    w.do("gm", "attack", attackers=[w.brann], targets=[w.goblin], faces=[19, 1], overrule=True)


DEEDS = {
    "attack": attack,
    "attack, in a process that has not seen the campaign": lambda w: w.cold(attack),
    "page": lambda w: w.get("ann"),
    "the GM's page": lambda w: w.get("gm"),
    "snapshot": lambda w: w.get("ann", "snapshot"),
    "graveyard": lambda w: w.get("ann", "drawer/party"),
    "people": lambda w: w.get("gm", "drawer/people"),
    "log": lambda w: w.api("ann", "log"),
    "lobby": lambda w: w.client("ann").get("/"),
    "heartbeat": lambda w: Attendance.load([w.campaign.id]),
}


def grow(w):
    for number in range(8):
        name = f"Player {number}"
        w.seats[name] = seating.join(w.campaign, name, None)[0]
        w.do(name, "enter_character", name=f"Hero {number}", character_class="thief", level=1, scores=SCORES, hp=4)
    for number in range(70):
        w.do("ann", "say", text=f"Line {number}")


def counts(w):
    found = {}
    for name, deed in DEEDS.items():
        deed(w)
        with CaptureQueriesContext(connection) as queries:
            deed(w)
        found[name] = len(queries)
    return found


@pytest.fixture(autouse=True)
def _no_sweeps(monkeypatch):
    """One step in twenty also clears old undo records, whatever the size of the campaign."""
    monkeypatch.setattr(steps, "_SWEEP_EVERY", 10**9)


def test_a_larger_campaign_takes_no_more_queries(w):
    w.brann, w.goblin = w.id("Brann"), w.id("Goblin 1")
    w.fight()
    small = counts(w)
    grow(w)
    assert counts(w) == small
    assert small["attack"] <= 10
