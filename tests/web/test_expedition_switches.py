import json

import pytest
from bs4 import BeautifulSoup

from rules.gear.kits import outfit_for
from rules.options import OPTIONS, WHOLE_EXPEDITION
from rules.state.book import Book


def button(w, who):
    return BeautifulSoup(w.get(who, "drawer/settings").text, "html.parser").find("button", string="Turn them all on")


def test_the_gm_of_an_older_campaign_turns_the_expedition_on_in_one_press(w):
    assert not button(w, "ann")
    sent = json.loads(button(w, "gm")["data-command"])
    w.do("gm", sent.pop("command"), **sent)
    assert all(map(w.game.book.on, WHOLE_EXPEDITION))
    assert not button(w, "gm")


def test_each_switch_links_to_its_own_rule():
    assert len({OPTIONS[key].rule for key in WHOLE_EXPEDITION}) == len(WHOLE_EXPEDITION)


@pytest.mark.parametrize("preset", ["house", "three-d6"])
def test_any_starting_purse_buys_a_waterskin_where_water_is_counted(preset):
    book = Book(preset, {"provisions": "on"})
    for coins in range(30, 190, 10):
        assert [each.key for each in outfit_for(book, coins * 100, set(), (), ())].count("waterskin") == 1


def test_the_travel_page_does_not_put_a_party_in_town_or_underground_in_open_country(w):
    w.do("gm", "set_depth", depth=0)
    assert "<h3>Town</h3>" in w.get("gm", "drawer/travel").text
    w.do("gm", "set_depth", depth=1)
    assert "<h3>Underground</h3>" in w.get("gm", "drawer/travel").text
