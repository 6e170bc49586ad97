"""A search's length, wording, counter and pauses, where something is hidden and where nothing is."""

from datetime import timedelta

import pytest
import time_machine

from tests.web import screens, world
from tests.web.crawl_cases import arrive, door
from tests.web.snapshots import rolled_back
from tests.web.world import World, frozen_clock


def five_searches(monkeypatch, *, trapped, face, examine=False):
    """All that Ann is given, step by step, with every secret die showing `face`."""
    with rolled_back(), frozen_clock():
        w = World(monkeypatch)
        monkeypatch.setattr(world._Secret, "face", lambda self, sides: min(face, sides))
        ring = w.game.stash.items[0].id
        if trapped:
            w.do("gm", "add_feature", series="secret", place=door(w), kind="traps", text="A needle")
            w.do("gm", "set_truth", series="secret", holder="stash", item=ring, bonus=1)
        arrive(w)
        seen = []
        for _ in range(5):
            ask = {"item": ring, "kind": "magic"} if examine else {"kind": "traps"}
            seen.append(w.send("ann", "ask_examine" if examine else "ask_search", **ask))
            seen.append(w.api("ann", "view").content)
            if w.game.search:
                w.do("gm", "release_search", token=w.game.search.token)
        # A trap's own addresses are tried only where there is one, and must answer as missing.
        pages = screens.everything(w, "ann")
        seen += [w.frames["ann"], {at: page for at, page in pages.items() if "trap" not in at or page[0] != 404}]
    return seen


@pytest.mark.rule("searching")
@pytest.mark.parametrize("examine", [False, True])
def test_a_failed_search_reads_exactly_like_an_empty_room(monkeypatch, examine):
    missed = five_searches(monkeypatch, trapped=True, face=6, examine=examine)
    assert missed == five_searches(monkeypatch, trapped=False, face=1, examine=examine)


def test_a_find_shows_nothing_until_it_is_released(monkeypatch):
    found, empty = (five_searches(monkeypatch, trapped=trapped, face=1) for trapped in (True, False))
    assert found[:2] == empty[:2]
    assert b"A needle" in found[3]


def test_the_log_search_looks_only_at_what_the_reader_may_see(w):
    w.do("gm", "say", text="/gmroll d6 basilisk")
    w.do("ann", "attack", attackers=[w.id("Brann")], targets=[w.id("Goblin 1")], faces=[2])
    assert [len(w.api(who, "log?q=BASILISK").json()["lines"]) for who in ("gm", "ann")] == [1, 0]
    assert w.api("ann", "log?q=needs").json()["lines"] == []
    assert "misses" in w.get("ann", "drawer/record?q=brann+miss").text


def test_the_recap_tells_the_open_story_as_plain_text(w):
    w.keep_secrets()
    w.do("ann", "edit_character", creature=w.id("Cleo"), name="@everyone *Cleo*")
    w.do("gm", "undo", step=w.hp("Brann", "=0").step)
    w.hp("@everyone *Cleo*", "=0")
    recap = w.get("gm", "drawer/recap").text
    assert "- **@\u200beveryone \\*Cleo\\* falls, bleeding out.**" in recap
    assert "Brann falls" not in recap
    assert "Shade" not in recap


def test_a_long_gap_starts_a_new_evening(w):
    with time_machine.travel(timedelta(days=1)):
        w.hp("Brann", "=0")
        latest, first = (w.get("ann", f"drawer/recap/{place}").text for place in (0, 1))
    assert ("Brann falls" in latest, "Brann joins" in latest, "Brann joins" in first) == (True, False, True)
