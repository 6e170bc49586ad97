"""What the server draws in a form is the value that a page falls back to, so it must be the right one."""

import pytest
from bs4 import BeautifulSoup

from tests.web.roll_under_cases import ThreeD6World


def screen(w, who, path=""):
    return BeautifulSoup(w.client(who).get(f"/t/{w.seats[who].id}/{path}").content, "html.parser")


def test_notes_are_not_written_over_a_change_that_the_writer_has_not_seen(w):
    brann = w.id("Brann")
    w.do("gm", "write_notes", creature=brann, notes="Is cursed\n", was="")
    assert "changed while you were writing" in w.send("ann", "write_notes", creature=brann, notes="Rich", was="").error
    assert w.game.notes[brann] == "Is cursed"
    w.do("ann", "write_notes", creature=brann, notes="Is cursed, and rich", was="Is cursed\n")
    w.do("ann", "write_notes", creature=brann, notes="Poor")
    assert w.game.notes[brann] == "Poor"


def test_coins_are_not_written_over_a_change_that_the_writer_has_not_seen(w):
    w.do("gm", "give_loot", loot="100 gp")
    assert "changed to 130 gp" in w.send("ann", "set_coins", holder="stash", coins={"gp": 25}, was={"gp": 30}).error
    w.do("ann", "set_coins", holder="stash", coins={"sp": 7}, was={"sp": 0})
    assert w.game.stash.coins == {"gp": 130, "sp": 7}


def test_coin_is_offered_as_xp_once(w):
    def offered():
        return int(screen(w, "gm", "drawer/camp").select_one("#divide [name=xp]")["value"])

    brann, party = w.id("Brann"), [w.id(name) for name in ("Brann", "Cleo", "Mab")]
    w.do("gm", "give_loot", loot="2 gp")
    assert offered() == 32
    w.do("gm", "divide_coins", among=party, xp=32)
    assert (w.game.stash.coins["gp"], offered()) == (2, 0)
    w.do("ann", "give", holder=brann, to="stash", coins={"gp": 10})
    assert offered() == 0
    w.do("gm", "give_loot", loot="50 gp")
    w.do("ann", "give", holder="stash", to=brann, coins={"gp": 10})
    assert offered() == 50
    w.do("gm", "set_coins", holder="stash", coins={"gp": 0})
    w.do("gm", "give_loot", loot="5 gp")
    assert offered() == 5


@pytest.mark.parametrize("game", ["bx", "three-d6"])
def test_a_sheet_has_one_save_for_its_name_and_its_scores(request, monkeypatch, game):
    w = request.getfixturevalue("w") if game == "bx" else ThreeD6World(monkeypatch)
    brann = w.id("Brann")
    (save,) = screen(w, "ann", f"drawer/edit/{brann}").find_all("button", string="Save")
    assert {"name", "max_hp"} < {each["name"] for each in save.find_parent("form").select("[name]")}
    command, score = ("edit_sheet", {"xp": 17}) if game == "bx" else ("edit_hero", {"body": 11})
    w.do("ann", command, creature=brann, name="Bran", max_hp=21, **score)
    edited = w.creature("Bran")
    assert edited.max_hp == 21
    assert {name: getattr(edited.sheet, name) for name in score} == score


def test_last_words_stay_in_their_box(w):
    w.do("gm", "set_options", preset="classic")
    w.do("gm", "change_hp", creature=w.id("Brann"), change="-40")
    w.do("ann", "say_last_words", creature=w.id("Brann"), words='Tell "Ma"')
    assert screen(w, "ann").select_one("#alerts [name=words]")["value"] == 'Tell "Ma"'
    w.do("gm", "confirm_death", creature=w.id("Brann"))
    assert screen(w, "ann").select_one("#alerts [name=words]")["value"] == 'Tell "Ma"'


def test_stay_hidden_stays_ticked_for_the_next_attack(w):
    def is_ticked():
        return screen(w, "gm").select_one("[name=stay_hidden]").has_attr("checked")

    w.do("gm", "add_foe", name="Shade", ac=2, hp="8", damage="1", side="Below", hidden=True)
    assert not is_ticked()
    w.do("gm", "attack", attackers=[w.id("Shade")], targets=[w.id("Brann")], stay_hidden=True)
    assert is_ticked()


def test_cast_beside_a_spell_leads_to_that_spells_button(w):
    mab = w.id("Mab")
    for spell in ("m_sleep", "m_shield"):
        w.do("gm", "learn_spell", creature=mab, spell=spell, source="A teacher")
    w.do("bob", "prepare_spells", creature=mab, spells=["m_sleep", "m_shield"])
    links = screen(w, "bob", f"drawer/sheet/{mab}").find_all("a", string="Cast…")
    assert [each["href"] for each in links] == [f"#act/{mab}?spell={key}" for key in ("m_sleep", "m_shield")]
    # The page presses the bar's button for that spell, as tests/browser/test_find.py shows.
    slots = screen(w, "bob", f"drawer/act/{mab}").select(".slot[data-spell]")
    assert {each["data-spell"] for each in slots} == {"m_sleep", "m_shield"}


@pytest.mark.parametrize(
    ("text", "aside"), [("d20", "blind, for the GM"), ("/r d20", "blind, for the GM"), ("/sr d20", "to yourself")]
)
def test_the_eyes_chosen_hold_for_a_roll_that_names_none(w, text, aside):
    before = len(w.frames["bob"])
    assert [line.aside for line in w.do("ann", "say", text=text, rolls_for="blind").log] == [aside]
    assert len(w.frames["bob"]) == before
    w.do("ann", "say", text="Hello", rolls_for="blind")
    assert "Hello" in w.frames["bob"][-1]
