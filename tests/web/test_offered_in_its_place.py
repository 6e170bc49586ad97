"""Screens offer what applies, and put first what matters most."""

import pytest
from bs4 import BeautifulSoup
from msgspec.structs import replace

from rules.table.table import Person
from rules.visibility import view_for
from tests.web.furnished import picture
from tests.web.hireling_cases import owed_wages
from tests.web.world import SCORES, frozen_clock
from vtt import throttle
from vtt.screen.action_bar import cards_at_hand


def page(w, who, path=""):
    return BeautifulSoup(w.get(who, path).text, "html.parser")


def test_only_a_monster_with_spells_is_offered_casting(w):
    w.do("gm", "add_monsters", monster="medium", count="1", alias="Seer")
    sheets = [page(w, "gm", f"drawer/sheet/{w.id(name)}") for name in ("Goblin 1", "Seer")]
    assert [bool(each.select("#monster-casts")) for each in sheets] == [False, True]


def test_a_place_remembers_by_the_calendar(w):
    w.do("gm", "save_place", name="Vault", loot="5 gp")
    vault = next(each.id for each in w.game.places.values() if each.name == "Vault")
    w.do("gm", "take_turn", token=w.game.clock.token, to=vault)
    w.do("gm", "loot_place", place=vault)
    assert "on day 1:" in page(w, "gm").select_one(".memory").text
    w.do("gm", "set_calendar", months="Thaw 30, Seedtime 28", day=12)
    for path in ("", f"drawer/places/{vault}"):
        assert "on 12 Thaw:" in page(w, "gm", path).select_one(".memory").text


def test_a_players_own_character_comes_before_a_retainer_who_came_earlier(w):
    owed_wages(w)
    w.do("ann", "enter_character", name="Dara", character_class="fighter", level=1, scores=SCORES, hp=6)
    tabs = [each["data-actor"] for each in page(w, "ann").select("[data-actor]")]
    assert tabs == [w.id(name) for name in ("Brann", "Cleo", "Dara", "Wat")]


def test_the_bar_opens_on_a_character_though_only_their_retainer_has_anything_to_use(w):
    owed_wages(w)
    w.do("gm", "dismiss", creatures=[w.id("Goblin 1"), w.id("Goblin 2")])
    view = view_for(w.game, Person(w.seats["ann"].id, "Ann", False))
    brann, wat = w.id("Brann"), w.id("Wat")
    idle = replace(view.cards[brann], spells=[], items=[], powers=[], offers=[])
    busy = replace(view.cards[wat], spells=view.cards[w.id("Cleo")].spells)
    view = replace(view, mine=[brann, wat], cards={brann: idle, wat: busy})
    assert [each.id for each in cards_at_hand(view)] == [brann, wat]


def test_an_arrival_is_shown_on_the_stage(w):
    w.do("gm", "dismiss", creatures=[w.id("Goblin 1"), w.id("Goblin 2")])
    w.do("gm", "set_course", destination="Highfell", miles=1)
    w.do("gm", "travel", token=w.game.clock.token)
    (line,) = page(w, "ann").select(".arrival[data-verdict]")
    assert "The party comes to Highfell." in line.text


@pytest.mark.parametrize("drawer", ["camp", "home", "party"])
def test_the_gm_is_warned_of_whom_a_share_would_overload(w, drawer):
    def warning():
        return " ".join(
            word for each in page(w, "gm", f"drawer/{drawer}").select(".overloads") for word in each.text.split()
        )

    w.do("gm", "set_options", options={"encumbrance": "detailed"})
    assert warning() == ""
    w.do("gm", "give_loot", loot="3,000 cp")
    assert warning() == "Shared among fewer, it could overload Brann, Cleo and Mab."
    w.do("gm", "set_coins", holder=w.id("Mab"), coins={"gp": 900})
    assert "would leave Mab overloaded" in warning()


def test_small_pictures_are_limited_for_each_seat(w, settings, monkeypatch):
    def send(who, path):
        return w.client(who).post(w.url(who, path), {"picture": picture()})

    monkeypatch.setattr(throttle.PICTURES, "most", 1)
    settings.RATE_FACTOR = 1
    throttle.counts().clear()
    with frozen_clock():
        assert send("ann", f"portrait/{w.id('Brann')}").json()["ok"]
        for path in (f"portrait/{w.id('Brann')}", "post-picture"):
            refused = send("ann", path)
            assert (refused.status_code, "too many pictures" in refused.json()["error"]) == (429, True)
        assert send("bob", f"portrait/{w.id('Mab')}").json()["ok"]
