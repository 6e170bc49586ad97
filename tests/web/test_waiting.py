"""Nudges and deadlines, in both games."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from rules.orders.running import RunRound
from tests.web.cases import slay
from tests.web.roll_under_cases import ThreeD6World
from tests.web.waiting_cases import hours_on
from tests.web.world import World
from vtt.actions.deadlines import enforce
from vtt.models import LogEntry
from vtt.screen.frames import render_frames
from vtt.storage import deadlines


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield traveller


@pytest.fixture(params=[World, ThreeD6World])
def w(request, monkeypatch):
    """In round 1, before initiative. Nobody will fall."""
    world = request.param(monkeypatch)
    for row in world.game.party():
        world.do("gm", "set_standing_orders", creature=row.id, action="defend")
        world.do("gm", "edit_character", creature=row.id, max_hp=90)
        world.hp(row.title, "+90")
    world.do("gm", "start_fight")
    return world


def deadline(w, who="ann"):
    return w.api(who, "view").json()["deadline"]


def nudges(w, who):
    return [line["aside"] for line in w.api(who, "log").json()["lines"] if line["kind"] == "nudge"]


def wait(clock, hours):
    """As the server does."""
    clock.shift(timedelta(hours=hours))
    return [enforce(each) for each in deadlines.overdue(timezone.now())]


def run(w):
    return w.do("gm", "run_round", token=w.game.fight.token)


def test_the_gm_sees_who_is_waited_on_and_players_are_spared_it(w):
    assert "Waiting on Ann and Bob" in w.get("gm").text
    assert "Waiting on" not in w.get("ann").text


def test_a_nudge_is_read_by_its_player_and_the_gm(w):
    w.do("gm", "nudge", seat=w.seats["bob"].id)
    assert (nudges(w, "gm"), nudges(w, "bob"), nudges(w, "ann")) == (["to Bob"], ["to Bob"], [])
    assert w.log("bob")[-1] == "The table is waiting on you. Mab needs orders for round 1."


def test_nudging_all_leaves_out_those_who_are_ready(w):
    mab = w.id("Mab")
    w.do("bob", "give_orders", creature=mab, orders=[{"command": "act", "creature": mab}])
    w.do("gm", "nudge")
    assert nudges(w, "gm") == ["to Ann"]


def test_a_player_is_nudged_once_in_ten_minutes(w, clock):
    w.do("gm", "nudge", seat=w.seats["bob"].id)
    assert "once in 10 minutes" in w.send("gm", "nudge", seat=w.seats["bob"].id).error
    w.do("gm", "nudge")
    assert not w.send("gm", "nudge").ok
    assert nudges(w, "gm") == ["to Bob", "to Ann"]
    clock.shift(timedelta(minutes=11))
    w.do("gm", "nudge")
    assert nudges(w, "bob") == ["to Bob"] * 2


def test_there_is_no_deadline_until_one_is_set(w, clock):
    assert (deadline(w)["at"], wait(clock, 2000), w.game.fight.round) == (None, [], 1)


def test_a_deadline_runs_its_round_once(w, clock):
    w.do("gm", "set_deadline", at=hours_on(2))
    assert f'<time datetime="{hours_on(2)}"' in w.get("ann").text
    assert wait(clock, 1) == enforce(w.campaign.id).changes == []
    w.forget()
    [updates] = wait(clock, 100)
    assert all("deadline for round 1 has passed" in frame for _, frame in render_frames(updates))
    assert (w.game.fight.round, deadline(w)["at"], len(updates.changes)) == (2, None, 3)
    assert wait(clock, 100) == enforce(w.campaign.id).changes == []


def test_the_gm_can_undo_what_a_deadline_ran_and_it_does_not_run_again(w, clock):
    w.do("gm", "set_deadline", at=hours_on(1))
    wait(clock, 2)
    w.do("gm", "undo", step=w.api("gm", "view").json()["last_step"]["handle"])
    assert (wait(clock, 100), w.game.fight.round) == ([], 1)


@pytest.mark.parametrize("how", ["run", "end", "undo", "lift"])
def test_a_stale_deadline_does_nothing(w, clock, how):
    step = run(w).step
    w.do("gm", "set_deadline", at=hours_on(1))
    {
        "run": lambda: run(w),
        "end": lambda: w.do("gm", "end_fight", token=w.game.fight.token, overrule=True),
        "undo": lambda: w.do("gm", "undo", step=step),
        "lift": lambda: w.do("gm", "set_deadline"),
    }[how]()
    lines = LogEntry.objects.count()
    assert (deadline(w)["at"], wait(clock, 100), enforce(w.campaign.id).changes) == (None, [], [])
    assert LogEntry.objects.count() == lines


def test_a_repeating_deadline_pauses_without_the_gm(w, clock):
    w.do("gm", "repeat_deadline", hours=24)
    rounds = []
    for _ in range(5):
        wait(clock, 1000)
        rounds.append(w.game.fight.round)
    assert rounds == [2, 3, 4, 4, 4]
    assert "3 deadlines in a row" in w.log("ann")[-1]
    w.frames.clear()
    w.do("gm", "say", text="/gmroll 1d6")
    assert list(w.frames) == ["gm"]
    run(w)
    assert (wait(clock, 23), len(wait(clock, 2)), w.game.fight.round) == ([], 1, 6)


def test_a_deadline_never_confirms_a_death(w, clock):
    w.hp("Brann", "-999")
    if w.creature("Brann").fall.kind != "slain":
        slay(w)
    assert w.creature("Brann").fall.kind == "slain"
    w.do("gm", "repeat_deadline", hours=1)
    for _ in range(4):
        wait(clock, 2)
    assert w.creature("Brann").fall.kind == "slain"


def test_a_round_that_stops_is_the_gms_move(w, clock):
    for goblin in ("Goblin 1", "Goblin 2"):
        w.do("gm", "add_condition", creatures=[w.id(goblin)], name="Asleep")
    w.do("gm", "repeat_deadline", hours=1)
    assert (len(wait(clock, 2)), w.game.fight.round) == (1, 1)
    assert "No foe is left fighting" in w.get("gm", "/").text
    assert w.log("ann")[-1] == "Round 1 has stopped for something that needs the GM. It is tried again in 1 hour."
    assert [len(wait(clock, 2)) for _ in range(3)] == [1, 1, 0]
    assert all("Deadline: paused" in w.get(who).text for who in ("gm", "ann"))


def test_a_repeating_deadline_goes_on_once_the_gm_has_settled_what_stopped_it(w, clock):
    w.do("gm", "add_condition", creatures=[w.id("Goblin 1"), w.id("Goblin 2")], name="Asleep")
    w.do("gm", "repeat_deadline", hours=1)
    wait(clock, 2)
    w.do("gm", "remove_condition", creature=w.id("Goblin 1"), condition=w.creature("Goblin 1").conditions[-1].id)
    wait(clock, 2)
    assert w.game.fight.round == 2


def test_a_round_that_cannot_be_run_is_tried_once(w, clock, monkeypatch, caplog):
    monkeypatch.setattr(RunRound, "run", lambda *_: 1 / 0)
    w.do("gm", "set_deadline", at=hours_on(1))
    assert (len(wait(clock, 2)), wait(clock, 2), w.game.fight.round) == (1, [], 1)
    assert w.log("ann")[-1] == "The deadline has passed. The round waits for the GM."
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.parametrize(
    ("at", "error"),
    [
        ("2001-01-01T00:00:00Z", "has passed"),
        ("0001-01-01T00:00:00+23:00", "has passed"),
        ("9999-12-31T23:59:59-23:00", "30 days"),
        ("2999-01-01T00:00:00", "with its zone"),
        ("soon", "ISO 8601"),
    ],
)
def test_a_bad_time_is_refused(w, at, error):
    assert error in w.send("gm", "set_deadline", at=at).error
