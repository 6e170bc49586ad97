"""The page that settles an expedition."""

from bs4 import BeautifulSoup

from tests.web.roll_under_cases import ThreeD6World


def page(w, who):
    return BeautifulSoup(w.get(who, "drawer/home?open=summary").text, "html.parser")


def test_it_adds_up_what_was_brought_back(w):
    assert w.game.stash.coins == {"gp": 30}
    w.do("gm", "give_loot", loot="270 gp\n2 gems worth 50 gp each")
    for who in ("gm", "ann"):
        assert page(w, who).select_one("#brought-back p b").text == "400 gp"
    assert page(w, "gm").select_one("#divide-at-home [name=xp]")["value"] == "400"
    assert not page(w, "ann").select("#divide-at-home, #pool")


def test_the_summary_is_of_the_latest_expedition_and_outlasts_the_sharing(w):
    among = [w.id("Brann")]
    for loot in ("111 gp", "222 gp"):
        w.do("gm", "give_loot", loot=loot)
        w.do("gm", "divide_coins", among=among, xp=100)
        w.do("gm", "pay_xp")
    summary = page(w, "ann").textarea.text
    assert summary == page(w, "gm").textarea.text
    assert ("222 gp" in summary, "111 gp" in summary, summary.count("Brann gains")) == (True, False, 1)


def test_it_opens_in_the_3d6_game(monkeypatch, db):
    assert page(ThreeD6World(monkeypatch), "gm").select_one("#award-grid")
