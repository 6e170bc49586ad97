"""A module is previewed, corrected, saved and revised."""

import io
from zipfile import ZipFile

import pytest

from tests.web.furnished import picture
from tests.web.modules import MILL, bring_in, form_of, keyed, preview, recut, save, send
from tests.web.roll_under_cases import ThreeD6World
from vtt.models import LogEntry, Picture


def last_line():
    return LogEntry.objects.latest("id").data


def illustrated():
    with ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mill.md", MILL.replace("A bed,", "![The den](den.png)\n\nA bed,"))
        archive.writestr("den.png", picture().getvalue())
    return file.getvalue()


def test_a_preview_shows_all_of_the_source_and_saves_nothing(w):
    before, page = w.game, preview(w)
    assert "".join(each.text for each in page.select(".printed")).split() == MILL.split()
    assert page.select_one("[role=status]").text == "4 places, 1 new monster, 1 table"
    assert w.game == before


def test_each_room_is_saved_with_what_it_holds_and_one_undo_takes_it_all_back(w):
    before = w.game
    bring_in(w)
    wheel, pit, granary, _ = keyed(w).values()
    [mill], [imps] = w.game.adventures.values(), wheel.monsters
    assert (wheel.name, wheel.aloud, wheel.loot) == ("Wheel Room", "Black water turns a broken wheel.", "120 gp")
    assert (w.game.library[imps.monster].name, imps.count) == ("Mud Imp", "3")
    assert [(each.monster, each.count) for each in granary.monsters] == [("skeleton", "4")]
    assert [each.kind for each in (*pit.features, *granary.features)] == ["traps", "secret_doors"]
    assert pit.features[0].trap.chance == 2
    assert mill.tables == (wheel.table,)
    assert "has not been seen" in mill.notes
    w.do("gm", "undo", step=w.api("gm", "view").json()["last_step"]["handle"])
    assert w.game == before


def test_a_rooms_monsters_come_on_with_the_hit_points_that_it_prints(w):
    bring_in(w)
    w.do("gm", "rouse_place", place=keyed(w)["1"].id)
    assert [each.hp for each in w.game.roster() if each.name == "Mud Imp"] == [6, 4, 2]


def test_control_characters_in_the_text_do_not_stop_it(w):
    bring_in(w, MILL.replace("a stool", "a\x02stool"))
    assert "a stool" in keyed(w)["4"].notes


def test_a_double_click_saves_once(w):
    sent = form_of(preview(w))
    assert save(w, sent)["ok"]
    assert save(w, sent)["ok"]
    assert len(w.game.adventures) == 1


def test_places_are_split_and_joined_and_no_text_is_lost(w):
    alcove = MILL.split("\n").index("Rotten sacks are heaped in an alcove.")
    page = recut(w, preview(w), lambda cuts: [cuts[0], *cuts[2:], alcove])
    assert "".join(each.text for each in page.select(".printed")).split() == MILL.split()
    wheel, granary, sacks, _ = form_of(page)["rooms"]
    assert (wheel["name"], wheel["monsters"][:11]) == ("Wheel Room", "3 × Mud Imp")
    assert "covered pit" in wheel["traps"]
    assert "Rotten sacks" not in granary["notes"]
    assert "Rotten sacks" in sacks["notes"] + sacks["name"]


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"monsters": "2 × Snark"}, "1. Wheel Room: No monster is called “Snark”"),
        ({"monsters": "0 × Orc"}, "comes to no monsters"),
        ({"name": " "}, "Give place 1 a name."),
        ({"pictures": ["0" * 32]}, "Drop the file again"),
        ({"loot": "x" * 10_001}, "Wheel Room: "),
    ],
)
def test_a_bad_correction_is_named_and_nothing_is_saved(w, change, error):
    sent = form_of(preview(w))
    sent["rooms"][0] |= change
    assert error in save(w, sent)["error"]
    assert not w.game.adventures


def test_monsters_may_be_typed_plainly_or_left_out(w):
    sent = form_of(preview(w))
    sent["monsters"][0]["keep"] = False
    sent["rooms"][0]["monsters"] += "\n2d4 orcs\nOgre"
    assert save(w, sent)["ok"]
    assert [(each.monster, each.count) for each in keyed(w)["1"].monsters] == [("orc", "2d4"), ("ogre", "1")]


def test_a_monster_that_could_not_be_saved_comes_unticked_and_does_not_hold_up_the_rest(w, monkeypatch):
    monkeypatch.setattr("rules.bx.monsters.own_monsters.MOST_BLOWS", 1)
    page = preview(w, MILL.replace("#AT 1", "#AT 2"))
    assert "ways to attack" in page.select_one(".pasted > .to-do").text
    assert save(w, form_of(page))["ok"]
    assert keyed(w)["1"].monsters == ()
    assert "AC 7" in keyed(w)["1"].notes


def test_namesakes_with_other_figures_stay_apart_and_the_same_ones_are_one(w):
    more = "2 mud imps (AC 7, HD 1, hp 3, 3, #AT 1, D 1-4, ML 8) sleep.\n\n## 5. Loft\n\n"
    bring_in(w, f"{MILL}\n{more}A mud imp (AC 2, HD 4, #AT 1, D 1-8, ML 10) broods here.\n")
    first, same, other = (keyed(w)[key].monsters[0].monster for key in "145")
    assert first == same != other
    assert (w.game.library[other].name, w.game.library[other].sheet.ac) == ("Mud Imp", 2)


def test_a_picture_is_stored_once_and_is_the_gms_alone(w):
    preview(w, illustrated(), "mill.zip")
    bring_in(w, illustrated(), "mill.zip")
    den = keyed(w)["4"]
    assert den.pictures == (Picture.objects.get().id,)
    assert "](1)" in den.notes
    w.do("gm", "take_turn", token=w.game.clock.token, to=den.id)
    answers = [w.client(who).get(f"/t/{w.seats[who].id}/picture/{den.pictures[0]}") for who in ("gm", "ann")]
    assert [each.status_code for each in answers] == [200, 404]


def test_the_3d6_game_takes_the_rooms_and_leaves_the_stat_lines_in_their_notes(monkeypatch):
    bring_in(w := ThreeD6World(monkeypatch))
    assert "AC 7" in keyed(w)["1"].notes
    assert not any(each.kind == "monster" for each in w.game.library.values())


@pytest.mark.parametrize("path", ["paste/adventure", "paste/recut", "adventure-file"])
def test_a_damaged_form_is_refused_and_players_have_no_such_route(w, path):
    assert "damaged" in send(w, path, "{").json()["error"]
    assert send(w, path, "{}", who="ann").status_code == 404


def test_the_same_file_again_changes_nothing(w):
    bring_in(w)
    before, page = w.game, preview(w)
    assert "4 the same" in page.legend.text
    assert save(w, form_of(page))["ok"]
    assert w.game == before


def test_a_revision_changes_what_the_author_changed_and_keeps_edits_and_play(w):
    bring_in(w)
    was = keyed(w)
    w.do("gm", "loot_place", place=was["1"].id)
    w.do("gm", "save_place", place=was["3"].id, name="Bone store")
    w.do("gm", "save_place", place=was["4"].id, notes="The miller hides under the bed.")
    revised = MILL.replace("120 gp", "150 gp").replace("Four skel", "Six skel").replace("cold hearth", "warm stove")
    bring_in(w, revised.replace("AC 7", "AC 5").replace("## 2. Pit", "## 1a. Sluice\n\nWeed and eels.\n\n## 2. Pit"))
    now = keyed(w)
    assert list(now) == ["1", "1a", "2", "3", "4"]
    assert now["2"].features == was["2"].features
    assert now["1"].loot == ""
    assert "The revised file gives the loot as:**\n\n150 gp" in now["1"].notes
    assert w.game.library[was["1"].monsters[0].monster].sheet.ac == 5
    assert (now["3"].id, now["3"].name, now["3"].monsters[0].count) == (was["3"].id, "Bone store", "6")
    assert now["4"].notes.startswith("The miller hides under the bed.")
    assert "warm stove" in now["4"].notes
    assert "New: 1a. Sluice." in last_line()


def test_a_correction_in_the_preview_outlasts_a_revision(w):
    sent = form_of(preview(w))
    sent["rooms"][2]["monsters"] = "2 × Ghoul"
    save(w, sent)
    bring_in(w, MILL.replace("cold hearth", "warm stove"))
    assert keyed(w)["3"].monsters[0].monster == "ghoul"
    bring_in(w, MILL.replace("Four skel", "Six skel"))
    assert keyed(w)["3"].monsters[0].monster == "ghoul"
    assert "6 × Skeleton" in keyed(w)["3"].notes


def test_renumbered_rooms_are_followed_and_only_untouched_ones_go_with_the_file(w):
    bring_in(w)
    was = keyed(w)
    w.do("gm", "save_place", place=was["4"].id, loot="A brass key")
    cut = MILL[: MILL.index("## 2.")] + MILL[MILL.index("## 3.") : MILL.index("## 4.")].replace("## 3.", "## 2.")
    bring_in(w, f"{cut}## 3. Weir\n\nA roaring drop.\n")
    now = keyed(w)
    assert now["2"].id == was["3"].id
    assert now["4"].loot == "A brass key"
    assert was["2"].id not in w.game.places


def test_a_revision_leaves_a_found_door_found_and_an_edited_monster_and_notes_as_they_are(w):
    bring_in(w)
    wheel, granary = keyed(w)["1"], keyed(w)["3"]
    w.do("gm", "show_feature", place=granary.id, feature=granary.features[0].id)
    w.do("gm", "save_monster", entry=wheel.monsters[0].monster, name="Silt fiend", ac=3)
    w.do("gm", "save_adventure", adventure=wheel.adventure, notes="My own hook.")
    bring_in(w, MILL.replace("the bins", "the vats").replace("AC 7", "AC 5").replace("the flood", "harvest"))
    assert [(each.id, each.state) for each in keyed(w)["3"].features] == [(granary.features[0].id, "shown")]
    assert w.game.library[wheel.monsters[0].monster].sheet.ac == 3
    assert w.game.adventures[wheel.adventure].notes.startswith("My own hook.")
    assert "since harvest" in w.game.adventures[wheel.adventure].notes


def test_a_forgotten_place_stays_forgotten_and_a_copy_can_be_asked_for(w):
    bring_in(w)
    w.do("gm", "drop_place", place=keyed(w)["2"].id)
    bring_in(w)
    assert list(keyed(w)) == ["1", "3", "4"]
    assert save(w, form_of(preview(w)) | {"adventure": ""})["ok"]
    assert len(w.game.adventures) == 2


def test_a_tables_printed_chance_is_kept_with_it(w):
    bring_in(w, MILL.replace("| d6 | Meeting |", "Something comes on 2 in 6, every 3 turns.\n\n| d6 | Meeting |"))
    table = w.game.library[keyed(w)["1"].table]
    assert (table.wanders, table.check_every) == (2, 3)
