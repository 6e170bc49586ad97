"""Bleeding out, dying and rescue."""

import pytest

from rules.combat.actions import Cast, Rescue
from rules.combat.ending import EndFight
from rules.combat.item_use import UseItem
from rules.combat.movement import Move
from rules.health.hit_points import ChangeHp
from rules.health.saves import RollSave
from rules.refusal import Forbidden
from tests.rules.table import ANN, BEN, FAIL, FOES_FIRST, PASS, Scene, attack

rule = pytest.mark.rule


def felled(to=0, level=2):
    return Scene("bleeding-out").set("fighter", level=level, hp=3).hurt("fighter", 3 - to)


@rule("bleeding-out")
@rule("dying")
def test_fail_fail_pass_fail_at_level_2_is_minus_1_minus_2_no_change_and_death():
    s = felled()
    course = [s.advance().save(face).health("fighter") for face in (FAIL, FAIL, PASS, FAIL)]
    assert course == [(-1, "bleeding"), (-2, "bleeding"), (-2, "bleeding"), (-2, "slain")]


@rule("bleeding-out")
def test_a_passed_save_stabilises_at_1_hp_still_slow_and_unable_to_fight():
    s = felled(-1).advance().save(PASS).foe()
    assert s.health("fighter") == (1, "stabilised")
    assert s.refused(attack("fighter", "orc")).rule == "bleeding-out"
    assert "20 ft" in s.do(Move("fighter")).entries[0].text


@rule("bleeding-out")
def test_the_bleeding_neither_attack_nor_cast():
    s = Scene().foe().prepare("mage", "m_shield").hurt("mage", 10)
    assert [s.refused(each).rule for each in (attack("mage", "orc"), Cast("mage", "m_shield"))] == ["bleeding-out"] * 2


@rule("bleeding-out")
def test_any_healing_or_first_aid_treats_the_stabilised():
    assert felled().advance().save(PASS).do(ChangeHp("fighter", "+1")).health("fighter") == (2, None)
    assert felled().advance().save(PASS).do(Rescue("cleric", "fighter"), [10]).health("fighter") == (1, None)


@rule("bleeding-out")
def test_falling_to_0_again_restarts_the_bleeding():
    assert felled().advance().save(PASS).hurt("fighter", 1).health("fighter") == (0, "bleeding")


@rule("bleeding-out")
def test_the_save_comes_at_the_end_of_the_victims_own_turn_and_is_theirs_to_roll():
    s = Scene().foe().set("fighter", hp=3).start(FOES_FIRST).attack("orc", "fighter", [15, 3])
    assert not s.end_turn().saves
    roll = RollSave(s.end_turn().saves[0].token)
    assert isinstance(s.refused(roll, by=BEN), Forbidden)
    assert s.do(roll, [FAIL], by=ANN)["fighter"].hp == -1
    assert "already" in s.refused(roll, by=ANN).message


@rule("falling")
def test_a_fall_outside_a_fight_starts_rounds_that_cannot_end_while_it_ticks():
    s = felled()
    assert s.refused(EndFight(s.game.fight.token)).rule == "falling"
    assert s.advance().save(PASS).end_fight().game.fight is None


@rule("dying")
def test_damage_to_the_fallen_can_start_them_dying_but_forces_no_save():
    s = felled().hurt("fighter", 20)
    assert (s["fighter"].hp, s.view().row("fighter").state, s.saves) == (-20, "dying", [])


@rule("dying")
def test_a_natural_20_leaves_the_dying_stabilised_at_1_hp():
    assert felled(-9).advance().save(20).health("fighter") == (1, "stabilised")


@rule("rescue")
def test_a_potion_from_a_friend_brings_the_dying_from_minus_4_to_exactly_1():
    s = Scene().set("fighter", hp=2).give("cleric", "healing_potion").hurt("fighter", 6)
    assert (s["fighter"].hp, s.view().row("fighter").state) == (-4, "dying")
    s.do(UseItem("cleric", "healing_potion", "fighter"), by=BEN)
    assert (s.health("fighter"), s.carried("cleric", "healing_potion")) == ((1, None), 0)


@rule("rescue")
def test_a_healing_spell_rescues_from_any_depth():
    s = felled(-30).prepare("cleric", "c_cure_light_wounds").do(Cast("cleric", "c_cure_light_wounds", ["fighter"]))
    assert s.health("fighter") == (1, None)


@rule("rescue")
def test_first_aid_needs_the_helpers_wisdom_takes_the_action_and_may_be_tried_next_round():
    s, aid = felled().set("cleric", wis=14), Rescue("cleric", "fighter")
    assert s.do(aid, [15]).health("fighter") == (0, "bleeding")
    assert s.refused(aid).rule == "move-and-act"
    assert s.advance().save(FAIL).do(aid, [14]).health("fighter") == (1, None)


@rule("rescue")
def test_nobody_rescues_themselves():
    s = felled(-5).give("fighter", "healing_potion")
    assert s.refused(Rescue("fighter", "fighter")).rule == "rescue"
    assert s.do(UseItem("fighter", "healing_potion"), [1]).health("fighter") == (-3, "bleeding")
