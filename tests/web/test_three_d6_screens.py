import re

import pytest
from bs4 import BeautifulSoup

from tests.web import screens
from tests.web.roll_under_cases import ThreeD6World, coma

OF_THE_OTHER_GAME = re.compile(r"\b(THAC0|AC|HD|XP|CHA|WIS|d20 \(|B/X|[Cc]lass(es)?|Hit Dice|[Ll]evel up|Read Magic)\b")


@pytest.mark.parametrize("who", ["gm", "ann"])
def test_no_screen_shows_anything_of_bx(monkeypatch, who):
    w = ThreeD6World(monkeypatch)
    w.keep_secrets()
    coma(w)
    for path, (status, body) in screens.everything(w, who).items():
        assert status in (200, 404), path
        if not path.startswith("/api") and path != "snapshot":
            assert OF_THE_OTHER_GAME.findall(re.sub(r"<[^>]*>", " ", body)) == [], path


def test_each_game_refuses_the_others_commands(monkeypatch):
    w = ThreeD6World(monkeypatch)
    assert "another game" in w.send("ann", "roll_abilities").error
    assert "cannot change" in w.send("gm", "set_options", preset="house").error


def test_the_sheet_gives_the_exact_chance_of_a_check(monkeypatch):
    w = ThreeD6World(monkeypatch)
    sheet = BeautifulSoup(w.get("ann", f"drawer/sheet/{w.id('Brann')}?by=body&at=-2").text, "html.parser")
    assert sheet.find("button", value="Melee").find_all("small")[-1].text == "62.5%"
