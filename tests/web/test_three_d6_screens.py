import re

import pytest
from bs4 import BeautifulSoup

from tests.web import screens
from tests.web.roll_under_cases import ThreeD6World, coma, spell

OF_THE_OTHER_GAME = re.compile(
    r"\b(THAC0|AC|HD|XP|CHA|WIS|d20 \(|B/X|[Cc]lass(es)?|Hit Dice|[Ll]evel up|new levels|Read Magic"
    r"|Hit Die|Spellbook|[Pp]riest(&#39;|')s level|(a|of) level(?! of)|elf(?=\))|dwarf(?=\)))\b"
)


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


def test_the_editor_offers_no_effect_that_needs_a_class(monkeypatch):
    layout = ThreeD6World(monkeypatch).get("gm", "editor/layout").json()["layout"]
    assert [each["title"] for each in layout["kinds"] if re.search("(?i)level|alignment", each["title"])] == []


def test_the_sheet_leads_to_a_first_spell_and_the_gm_to_what_it_does(monkeypatch):
    w = ThreeD6World(monkeypatch)
    sheet = f"drawer/sheet/{w.id('Brann')}"
    assert f'href="#edit/{w.id("Brann")}">write one in' in w.get("ann", sheet).text
    powers = f"#powers/{w.id('Brann')}.{spell(w)}"
    assert w.log("ann")[-1] == "Brann: wrote in Spark, a Low Magic spell."
    assert powers in w.get("gm", sheet).text
    assert powers not in w.get("ann", sheet).text


def test_someone_who_is_cared_for_wakes_at_the_time_that_is_shown(monkeypatch):
    w = ThreeD6World(monkeypatch)
    w.hp("Brann", "=0")
    w.do("ann", "rescue", victim=w.id("Brann"), helper=w.id("Cleo"), faces=[3])
    assert w.api("ann", "view").json()["view"]["alerts"][0]["text"].endswith("will wake at 08:30.")


def test_a_round_that_has_only_come_to_its_declarations_is_not_counted_as_fought(monkeypatch):
    w = ThreeD6World(monkeypatch)
    w.fight()
    while w.game.fight.round == 1:
        w.advance()
    assert w.do("gm", "end_fight", token=w.game.fight.token).log[0].text.startswith("The fight ends after 1 round.")
