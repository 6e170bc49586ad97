import json

from bs4 import BeautifulSoup

from rules.options import OPTIONS, WHOLE_EXPEDITION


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
