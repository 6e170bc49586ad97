import pytest

from rules.combat.actions import Cast, Rescue
from rules.combat.movement import Move
from rules.health.hit_points import ChangeHp
from rules.health.poison import Poison
from tests.rules.table import FAIL, FOES_FIRST, PARTY_FIRST, PASS, Scene, attack

pytestmark = pytest.mark.rule("mortal-wound")


def wounded(**options):
    return Scene("mortal-wounds", **options).set("fighter", hp=3).hurt("fighter", 8)


def test_the_whole_blow_comes_again_each_round_even_after_some_healing():
    s = wounded().prepare("cleric", "c_cure_light_wounds")
    assert s.save(PASS)["fighter"].hp == -5
    assert s.advance().save(PASS)["fighter"].hp == -13
    assert s.do(Cast("cleric", "c_cure_light_wounds", ["fighter"]), [5]).health("fighter") == (-7, "mortal")
    assert s.advance()["fighter"].hp == -15


def test_a_failed_save_is_death_at_once_or_later():
    assert wounded().save(FAIL).health("fighter") == (-5, "slain")
    assert wounded().save(PASS).advance().save(FAIL).health("fighter") == (-13, "slain")


def test_the_ticks_stop_at_1_hp_and_not_at_0():
    s = wounded().save(PASS)
    assert s.do(ChangeHp("fighter", "+5")).health("fighter") == (0, "mortal")
    assert s.do(ChangeHp("fighter", "+1")).advance().health("fighter") == (1, None)


def test_further_damage_forces_no_save_and_does_not_change_the_wound():
    s = wounded().save(PASS).hurt("fighter", 2)
    assert not s.saves
    assert s.advance()["fighter"].hp == -15


def test_first_aid_rescues_nobody():
    assert wounded().save(PASS).refused(Rescue("cleric", "fighter")).rule == "rescue"


def test_felled_before_their_turn_the_victim_has_bought_this_round():
    s = Scene("mortal-wounds").foe().set("fighter", hp=3).start(FOES_FIRST).attack("orc", "fighter", [15, 5])
    assert s.save(PASS).end_turn().end_turn()["fighter"].hp == -7


def test_felled_after_their_turn_the_victim_has_bought_the_next_round():
    s = Scene("mortal-wounds").foe().set("fighter", hp=3).start(PARTY_FIRST).end_turn()
    assert s.attack("orc", "fighter", [15, 5]).save(PASS).next_round(PARTY_FIRST)["fighter"].hp == -2
    assert s.end_turn().end_turn()["fighter"].hp == -7


def test_only_a_dagger_or_a_crossbow_can_be_used():
    s = wounded(order="free").save(PASS).foe().give("fighter", "dagger")
    assert s.refused(attack("fighter", "orc", "sword")).rule == "mortal-wound"
    assert s.attack("fighter", "orc", [15, 4], "dagger")["orc"].hp == 6


def test_a_failed_stagger_leaves_only_crawling():
    s = wounded().save(PASS)
    assert s.refused(Move("fighter")).rule == "mortal-wound"
    assert "20 ft" in s.do(Move("fighter", "stagger"), [FAIL]).entries[0].text
    assert s.advance().save(PASS).refused(Move("fighter", "stagger")).rule == "mortal-wound"
    assert "5 ft" in s.do(Move("fighter", "crawl")).entries[0].text


def test_venom_ticks_before_the_wound():
    s = wounded().save(PASS).do(Poison(["fighter"])).advance().save(PASS).advance()
    assert (s.saves[0].hazard.rule, s["fighter"].hp) == ("venom", -13)
    assert (s.save(PASS).saves[0].hazard.rule, s["fighter"].hp) == ("mortal-wound", -21)
