"""Moving on a map, and the rules that read from it."""

import pytest

from rules.combat.actions import Cast
from rules.combat.movement import Move
from rules.maps.charts import EditMap
from rules.maps.doors import SwingDoor
from rules.maps.painting import PaintFog
from rules.refusal import Forbidden
from rules.state.bx import NaturalAttack
from tests.rules.dungeon import Dungeon
from tests.rules.table import ANN, BEN, FOES_FIRST, GM, PARTY_FIRST, Scene, attack
from tests.rules.three_d6_table import ThreeD6Scene

HALL = " ".join(["#" * 30] * 3)


def fighting(scene, drawing=HALL, **options):
    dungeon = Dungeon(scene.foe(), drawing, **options).put("orc", 1, 1)
    scene.do(EditMap(lit=True)).start(PARTY_FIRST)
    return dungeon


def test_walls_and_shut_doors_stop_players_but_not_the_gm():
    dungeon = Dungeon(Scene(), "##+## ..... #####")
    for square in ((2, 0), (0, 2)):
        assert "no open way" in dungeon.scene.refused(dungeon.step("fighter", *square), by=ANN).message
    assert dungeon.walk(0, 2, by=GM).where("fighter") == (0, 2)


def test_players_move_only_their_own():
    dungeon = Dungeon(Scene(), "####")
    assert isinstance(dungeon.scene.refused(dungeon.step("fighter", 1), by=BEN), Forbidden)


def test_in_the_dark_one_can_feel_the_way_a_step_at_a_time():
    dungeon = Dungeon(Scene(), "####", torch="")
    assert dungeon.scene.refused(dungeon.step("fighter", 2), by=ANN)
    assert dungeon.walk(1).walk(2).where("fighter") == (2, 0)


def test_a_door_opens_only_from_close_by_and_a_locked_one_only_for_the_gm():
    dungeon = Dungeon(Scene(), "####+#!#")
    refused = dungeon.scene.refused
    assert "within reach" in refused(SwingDoor(border=dungeon.west_of(4)), by=ANN).message
    dungeon.walk(2).swing(4, by=ANN).walk(5)
    assert refused(SwingDoor(border=dungeon.west_of(6)), by=ANN).message == "It will not open."
    assert dungeon.swing(6).farthest() == 7


@pytest.mark.rule("move-and-act")
def test_a_move_is_counted_over_the_round_and_going_further_takes_the_action():
    dungeon = fighting(Scene()).walk(5).walk(8)
    scene = dungeon.scene
    assert (scene["fighter"].turn.feet, scene["fighter"].turn.action) == (40, "")
    assert dungeon.pieces()["token-fighter"].reach == [(0, ""), (40, "with the action"), (80, "at a run")]
    assert dungeon.walk(16).scene["fighter"].turn.action == "move"
    assert scene.refused(dungeon.step("fighter", 17), by=ANN).rule == "move-and-act"


@pytest.mark.rule("move-and-act")
def test_a_move_comes_before_or_after_the_attack_but_not_both():
    after = fighting(Scene())
    after.scene.attack("fighter", "orc", [2])
    assert after.walk(2).walk(3).where("fighter") == (3, 0)
    split = fighting(Scene()).walk(1)
    split.scene.attack("fighter", "orc", [2])
    assert "split" in split.scene.refused(split.step("fighter", 2), by=ANN).message


@pytest.mark.rule("combat-movement")
def test_a_run_is_three_moves():
    dungeon = fighting(Scene())
    dungeon.scene.do(Move("fighter", "run"))
    assert dungeon.walk(24).scene.refused(dungeon.step("fighter", 25), by=ANN)


@pytest.mark.rule("round")
def test_a_player_waits_for_their_turn():
    dungeon = Dungeon(Scene().foe(), HALL)
    assert dungeon.scene.start(FOES_FIRST).refused(dungeon.step("fighter", 1), by=ANN).rule == "round"


@pytest.mark.rule("hex-movement")
def test_each_hex_beyond_the_move_costs_a_point_of_defence():
    dungeon = fighting(ThreeD6Scene(), torch="").walk(11, key="brann").walk(12, key="brann")
    assert dungeon.scene["brann"].conditions[0].effects[0].defence == -2


@pytest.mark.rule("ranges")
@pytest.mark.rule("cover")
def test_a_shot_takes_its_range_and_those_in_between_from_the_map():
    scene = Scene().give("fighter", "short_bow").give("fighter", "arrow", 20).foe("lurker", hidden=True)
    dungeon = fighting(scene).put("lurker", 2)
    needs = [dungeon.put("orc", x).scene.needs("fighter", "orc", "short_bow:shot") for x in (10, 11, 21)]
    assert needs == [9, 10, 11]
    assert dungeon.put("cleric", 5).scene.needs("fighter", "orc", "short_bow:shot") == 12
    assert scene.needs("fighter", "orc", "short_bow:shot", range=1) == 9


def archery(drawing):
    scene = Scene().give("fighter", "short_bow").give("fighter", "arrow", 20).foe()
    return Dungeon(scene, drawing), attack("fighter", "orc", "short_bow:shot")


@pytest.mark.rule("sight")
def test_a_foe_behind_a_wall_or_in_the_dark_is_refused_alike():
    dungeon, shot = archery("#" * 43 + " . " + "#" * 43)
    refusals = [dungeon.put("orc", *square).scene.refused(shot, by=ANN) for square in ((42, 2), (1, 2), (12, 0))]
    told = {(each.message, each.rule, each.overrulable) for each in refusals}
    assert told == {("Fighter cannot see Orc on the map. The GM can allow it.", "sight", True)}


@pytest.mark.rule("sight")
def test_a_foe_that_is_not_on_the_map_holds_nobody_up():
    dungeon, shot = archery("#" * 43)
    assert "Fighter misses Orc" in dungeon.scene.do(shot, [2], by=ANN).read_by(ANN)


@pytest.mark.rule("sight")
def test_the_gm_can_allow_a_blind_shot_and_it_tells_nothing_of_the_distance():
    dungeon, shot = archery("#" * 43)
    scene = dungeon.scene.do(shot, [2])
    assert dungeon.put("orc", 42).scene.refused(shot).overrulable
    assert scene.overrule(shot, [2])["fighter"].aim.situation == {}


@pytest.mark.rule("sight")
def test_what_only_a_friend_sees_cannot_be_shot_or_spelled_and_monsters_need_a_line_too():
    dungeon, shot = archery("### . ###")
    scene = dungeon.put("orc", 2, 2).put("cleric", 0, 2).scene.do(EditMap(lit=True)).prepare("mage", "m_magic_missile")
    assert "token-orc" in dungeon.pieces()
    scene.foe("archer", routines=((NaturalAttack("bow", "1d6"),),))
    dungeon.put("archer", 1, 2)
    blind = (shot, Cast("mage", "m_magic_missile", ["orc"]), attack("archer", "fighter"))
    assert [scene.refused(each).rule for each in blind] == ["sight"] * 3
    assert scene.needs("archer", "cleric") < 20


@pytest.mark.rule("ranges")
def test_other_chips_do_not_lift_the_range():
    dungeon, _ = archery("#" * 43)
    scene = dungeon.put("orc", 36).scene.do(PaintFog())
    assert "150 ft at most" in scene.refused(attack("fighter", "orc", "short_bow:shot", between=1), by=ANN).message


@pytest.mark.rule("rescue")
def test_rescue_buttons_say_who_is_adjacent_and_put_them_first():
    dungeon = fighting(Scene()).put("fighter", 9).put("thief", 8).put("cleric", 4)
    [alert] = dungeon.scene.hurt("fighter", 10).view(GM).alerts
    told = [(offer.label.split(":")[0], offer.hint.split(", ")[-1]) for offer in alert.rescues]
    assert told == [("Thief", "adjacent"), ("Cleric", "25 ft away"), ("Mage", "45 ft away")]


@pytest.mark.rule("bonus-hit")
def test_cleave_buttons_put_adjacent_foes_first():
    scene = Scene().foe("far").foe("near")
    fighting(scene).put("far", 6).put("near", 0, 1)
    [alert] = scene.set("orc", hp=1).attack("fighter", "orc", [20, 8]).view(ANN).alerts
    assert [(each.label, each.hint) for each in alert.offers] == [
        ("Near", "adjacent"),
        ("Far", "30 ft away"),
        ("Nobody", ""),
    ]
