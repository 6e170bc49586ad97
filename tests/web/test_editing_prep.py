"""An edit in the library reaches what depends on it, and spoils nothing else."""

from bs4 import BeautifulSoup

from rules.prep.notes import DropPicture
from rules.state.library import Note
from tests.rules.table import Scene
from tests.web.encounter_cases import ambush
from tests.web.library_cases import saved


def test_a_saved_encounter_follows_its_library_monster(w):
    hag = saved(w, "save_monster", name="Hag", hd="2")
    encounter = ambush(w, hag)
    w.do("gm", "add_troop", encounter=encounter, monster="orc")
    step = w.do("gm", "save_monster", entry=hag, name="Bog hag", hd="6", hit_points="31").step
    own, orc = w.game.encounters[encounter].troops
    assert (own.name, own.sheet.hd, own.hit_points, own.count, orc.name) == ("Bog hag", "6", (31,), "3", "Orc")
    w.do("gm", "undo", step=step)
    assert w.game.encounters[encounter].troops[0].sheet.hd == "2"


def test_new_hit_dice_change_the_figures_that_followed_them_and_no_others(w):
    hag = saved(w, "save_monster", name="Hag", hd="1", xp=77)
    page = BeautifulSoup(w.get("gm", f"drawer/library/{hag}").text, "html.parser")
    shown = {name: page.find("input", {"name": name}).get("value", "") for name in ("hp", "thac0", "xp", "saves")}
    w.do("gm", "save_monster", entry=hag, name="Hag", hd="6", **shown)
    sheet = w.game.library[hag].sheet
    assert (sheet.hp, sheet.thac0, sheet.saves[0], sheet.xp) == ("6d8", 14, 10, 77)


def test_taking_a_picture_out_leaves_the_others_in_their_places():
    s = Scene()
    s.game.library["n"] = Note("n", "Maps", '![door](1)A ![key](2) B ![map](3 "Old") [a link](2)', ("a", "b", "c"))
    note = s.do(DropPicture("n", "a")).game.library["n"]
    assert (note.text, note.pictures) == ('A ![key](1) B ![map](2 "Old") [a link](2)', ("b", "c"))


def test_a_handouts_line_opens_it(w):
    note = saved(w, "save_note", name="A letter", text="Come at once")
    w.do("gm", "show_note", entry=note, everyone=True)
    assert f'<a href="#handouts/{note}">A handout: A letter.</a>' in w.get("ann").text
