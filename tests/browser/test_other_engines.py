"""One short fight in each engine that the other tests do not use."""

import pytest

from tests.browser.other_engines import firefox, webkit
from tests.browser.people import ABILITIES
from tests.server.client import Host

NEXT, ATTACK = "#next", "#actions .attack .go"


# Selenium's WebKit driver sets this off by itself.
@pytest.mark.filterwarnings("ignore:setting remote_server_addr")
@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_fight(engine, own_server, tmp_path_factory):
    server, dice = own_server
    with engine(tmp_path_factory.mktemp("home")) as window, server, Host(server.url) as host:
        gm, ann = host.table("Ann")
        scores = dict.fromkeys(map(str.lower, ABILITIES), 12)
        ann.do("enter_character", name="Brannoc", character_class="fighter", level=1, scores=scores, hp=8, gold=120)
        ann.do("buy_kit", creature=ann.rows()["Brannoc"]["id"], kit="outfit")
        gm.do("add_foe", name="Ogre", ac=5, hp="3")
        gm.do("start_fight")

        window.sit_down(gm)
        assert not window.find("#old-browser").is_displayed()
        assert window.lines_of("Brannoc", "#roster") == 1
        with dice.showing(d6=[6, 1]):
            window.press(NEXT)
            window.sees("Initiative")
        assert window.complaints == []

        window.sit_down(ann)
        server.stop(kill=True)
        window.until(lambda: window.find("body:not([data-connected])"), "the outage")
        server.start()
        window.connected()
        with dice.showing(d20=19, d6=6, d8=6):
            window.press(ATTACK)
            window.sees("Brannoc hits Ogre")
        window.sees("dead", "#roster")
        window.run("location.hash = 'sheet'")
        window.sees("Brannoc", "#drawer")
        assert window.complaints == []
