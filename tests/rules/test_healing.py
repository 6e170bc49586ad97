"""First aid after a fight, rest and rations."""

import pytest

from rules.camp.rest import Rest, TakeBreather
from rules.combat.actions import Cast
from rules.combat.first_aid import FirstAid
from tests.rules.table import FAIL, PASS, Scene

rule = pytest.mark.rule


def rest(s, dice=(), **fields):
    return s.do(Rest(s.game.clock.token, **fields), dice)


def meal(s):
    return TakeBreather(s.game.clock.token, ["fighter"])


@rule("first-aid")
def test_at_level_2_three_fights_in_a_day_give_1_and_1_and_nothing():
    s = Scene().set("fighter", level=2).give("fighter", "bandage", 3)
    assert [s.start().hurt("fighter", 2).end_fight()["fighter"].hp for _ in range(3)] == [9, 8, 6]
    assert s.carried("fighter", "bandage") == 1


@rule("first-aid")
@pytest.mark.parametrize(("face", "hp"), [(PASS, 8), (FAIL, 7)])
def test_without_a_clean_bandage_it_takes_a_health_save(face, hp):
    assert Scene().start().hurt("fighter", 3).end_fight([face])["fighter"].hp == hp


@rule("first-aid")
def test_a_trap_is_one_incident_and_an_old_wound_is_none():
    s = Scene().set("fighter", level=3).give("cleric", "bandage", 3).hurt("fighter", 3).do(FirstAid("fighter"))
    assert s.refused(FirstAid("fighter")).rule == "first-aid"
    assert s.start().end_fight()["fighter"].hp == 8


@rule("first-aid")
def test_purifying_cleans_used_bandages():
    s = Scene().give("fighter", "bandage").prepare("cleric", "c_purify_food_and_water")
    assert s.hurt("fighter", 3).do(FirstAid("fighter")).carried("fighter", "bandage") == 0
    assert s.do(Cast("cleric", "c_purify_food_and_water")).carried("fighter", "bandage") == 1


@rule("first-aid")
def test_with_the_option_off_there_is_none():
    s = Scene("bleeding-out").give("fighter", "bandage").start().hurt("fighter", 3).end_fight()
    assert (s["fighter"].hp, s.refused(FirstAid("fighter")).rule) == (7, "first-aid")


@rule("rest-by-level")
@pytest.mark.parametrize(("fields", "hp"), [({}, 4), ({"whole_day": True}, 7), ({"broken": True}, 1)])
def test_a_night_heals_1_per_level_a_whole_day_as_much_again_and_a_broken_night_nothing(fields, hp):
    assert rest(Scene("mortal-wounds").set("fighter", level=3, hp=1), **fields)["fighter"].hp == hp


@rule("rest-hit-die")
def test_a_night_heals_one_roll_of_the_class_die_without_constitution():
    assert rest(Scene().set("fighter", level=3, hp=1, con=18), [8])["fighter"].hp == 9


@rule("rest-hit-die")
def test_level_0_has_no_hit_die_to_heal_by():
    s = Scene().set("fighter", character_class="normal_human", level=0, hp=1).give("fighter", "ration")
    assert s.refused(meal(s)).rule == "ration"
    assert rest(s)["fighter"].hp == 1


@rule("rest")
def test_under_classic_only_a_whole_day_heals():
    s = Scene("classic").set("fighter", hp=1)
    assert rest(s)["fighter"].hp == 1
    assert rest(s, [3], whole_day=True)["fighter"].hp == 4


@rule("ration")
def test_a_ration_heals_a_hit_die_once_a_day():
    s = Scene().set("fighter", hp=1).give("fighter", "ration", 3)
    assert (s.do(meal(s), [3])["fighter"].hp, s.carried("fighter", "ration")) == (4, 2)
    assert s.refused(meal(s)).rule == "ration"
    assert rest(s, [1]).do(meal(s), [2])["fighter"].hp == 7


@rule("ration")
def test_it_needs_both_a_ration_and_the_option():
    for s in (Scene(), Scene("mortal-wounds").give("fighter", "ration")):
        assert s.refused(meal(s)).rule == "ration"


@rule("time")
def test_a_night_ends_at_dawn_and_never_begins_in_a_fight():
    s = rest(Scene())
    assert (s.game.clock.day, s.game.clock.time) == (2, "06:00")
    assert s.start().refused(Rest(s.game.clock.token)).rule == "time"
