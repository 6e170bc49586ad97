import pytest

from rules.clock.passing import PassTime
from rules.combat.actions import Cast
from rules.combat.item_use import UseItem
from rules.health.hit_points import ChangeHp
from rules.health.poison import Poison
from tests.rules.table import ANN, FAIL, FOES_FIRST, PASS, Scene, attack

rule = pytest.mark.rule
CUP = Poison(["fighter"], swallowed=True)


def poisoned(level=3):
    return Scene().set("fighter", level=level, hp=9).give("cleric", "antidote").do(CUP).save(FAIL)


def wait(s, duration="", dice=()):
    return s.do(PassTime(s.game.clock.token, duration), dice)


@rule("swallowed-poison")
def test_two_failed_saves_and_an_antidote_leave_0_then_minus_1_then_stable_at_0():
    s = poisoned()
    assert s.health("fighter") == (0, "poisoned")
    assert s.advance().save(FAIL).health("fighter") == (-1, "poisoned")
    assert s.do(UseItem("cleric", "antidote", "fighter")).health("fighter") == (0, "stable")
    assert s.foe().refused(attack("fighter", "orc")).rule == "swallowed-poison"
    assert s.do(ChangeHp("fighter", "+1")).health("fighter") == (1, None)


@rule("swallowed-poison")
def test_the_first_save_keeps_it_out_and_no_later_one_cures():
    assert Scene().do(CUP).save(PASS).health("fighter") == (10, None)
    assert poisoned().advance().save(20).health("fighter") == (0, "poisoned")


@rule("swallowed-poison")
def test_the_drop_never_raises_hp_and_replaces_bleeding():
    s = Scene().set("fighter", level=3).hurt("fighter", 12).do(CUP).save(FAIL)
    assert s.health("fighter") == (-2, "poisoned")
    assert not s.advance().save(PASS).saves


@rule("swallowed-poison")
@rule("dying")
def test_at_minus_level_the_poison_save_is_followed_by_a_death_save():
    s = poisoned(level=1).advance().save(FAIL)
    assert s.saves[0].hazard.rule == "dying"
    assert s.save(FAIL).health("fighter") == (-1, "slain")


@rule("swallowed-poison")
@rule("rescue")
def test_healing_and_rescue_add_hp_and_leave_the_poison():
    potion = UseItem("cleric", "healing_potion", "fighter")
    assert poisoned().give("cleric", "healing_potion").do(potion, [4]).health("fighter") == (5, "poisoned")
    assert poisoned().give("cleric", "healing_potion").hurt("fighter", 5).do(potion).health("fighter") == (
        1,
        "poisoned",
    )


@rule("swallowed-poison")
def test_the_cure_comes_from_another_character():
    s = poisoned().give("fighter", "antidote").prepare("cleric", "c_neutralize_poison")
    assert s.refused(UseItem("fighter", "antidote")).rule == "swallowed-poison"
    assert s.do(Cast("cleric", "c_neutralize_poison", ["fighter"])).health("fighter") == (0, "stable")


@rule("venom")
def test_a_tick_of_3_costs_three_hit_dice_9_hp():
    s = wait(Scene().set("fighter", level=3).do(Poison(["fighter"])), "1 round")
    assert s.save(FAIL, 3)["fighter"].hp == 1


@rule("venom")
@pytest.mark.parametrize(("hd", "lost"), [("1/2", 3), ("1-1", 3), ("2+2", 6)])
def test_hit_dice_are_at_least_1_and_ignore_pluses(hd, lost):
    s = Scene().foe(hd=hd).do(Poison(["orc"], saves=1))
    assert wait(s, "1 turn", [FAIL, 3])["orc"].hp == 10 - lost


@rule("venom")
def test_passing_time_stops_at_each_of_three_saves_and_starts_no_rounds():
    s = Scene().do(Poison(["fighter"]))
    began = s.game.clock.now
    wait(s, "1 turn").save(PASS)
    assert (s.game.clock.now - began, s.game.fight) == (6, None)
    wait(wait(wait(s).save(FAIL, 2).do(ChangeHp("fighter", "+1"))).save(FAIL, 4))
    assert (s["fighter"].hp, s["fighter"].venoms, s.game.clock.now - began) == (5, [], 600)


@rule("venom")
def test_a_bite_ticks_no_sooner_than_the_end_of_the_next_round_and_runs_on_after_the_fight():
    s = Scene().foe("viper", like="pit_viper").start(FOES_FIRST).attack("viper", "fighter", [15, 1])
    assert not s.next_round(FOES_FIRST).saves
    s.end_turn().end_turn().save(PASS).hurt("viper", 10).end_fight(first_aid=[])
    assert [each.hazard.rule for each in s.saves] == ["venom"]


@rule("venom")
def test_a_monsters_venom_keeps_its_own_onset():
    s = Scene().foe("snake", like="sea_snake").attack("snake", "fighter", [15, 2])
    assert s["fighter"].venoms[0].due - s.game.clock.now == 5 * 600


@rule("venom")
def test_a_hidden_poison_that_is_resisted_never_shows():
    s = wait(Scene().do(Poison(["fighter"], hidden=True)), "1 turn", [PASS] * 3)
    assert "poison" not in s.read_by(ANN)
    assert not s.game.clock.owed


@rule("venom")
@pytest.mark.parametrize(
    ("preset", "swallowed", "fall"),
    [("classic", True, "slain"), ("bleeding-out", False, "slain"), ("bleeding-out", True, "poisoned")],
)
def test_other_presets_ask_for_one_save_at_once(preset, swallowed, fall):
    assert Scene(preset).do(Poison(["fighter"], swallowed)).save(FAIL)["fighter"].fall.kind == fall


@rule("venom")
def test_under_mortal_wounds_swallowed_poison_is_venom_too():
    s = Scene("mortal-wounds").do(CUP)
    assert (len(s["fighter"].venoms), s.saves) == (1, [])
