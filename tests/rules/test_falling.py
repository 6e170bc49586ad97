"""Death, saves, conditions and energy drain."""

import pytest

from rules.bx.characters.checks import RollCheck
from rules.bx.characters.editing import EditSheet
from rules.bx.monsters.drain import DrainEnergy
from rules.clock.passing import PassTime
from rules.health.conditions import AddCondition
from rules.health.death import Bury, ConfirmDeath, SayLastWords
from rules.health.hazards import Threaten
from rules.health.hit_points import ChangeHp
from rules.health.saves import EndEffect, RollOut, RollSave
from rules.party.house_rules import SetOptions
from tests.rules.table import ANN, FAIL, GM, PASS, Scene, attack

rule = pytest.mark.rule


@rule("falling")
def test_under_classic_0_hp_is_death_which_the_gm_confirms():
    s = Scene("classic").hurt("fighter", 10)
    assert "not confirmed" in s.refused(Bury("fighter"), by=ANN).message
    s.do(ConfirmDeath("fighter")).do(SayLastWords("fighter", "Mind the step."), by=ANN).do(Bury("fighter"), by=ANN)
    assert (s["fighter"].buried, s["fighter"].last_words) == (True, "Mind the step.")


@rule("falling")
def test_monsters_die_at_0_unless_marked_to_fall_with_hit_dice_for_a_level():
    s = Scene().foe().foe("chief", falls=True, hd="3+1").hurt("orc", 10).hurt("chief", 12)
    assert (s.health("orc"), s.health("chief")) == ((0, "dead"), (-2, "bleeding"))
    assert "dying" in s.hurt("chief", 1).entries[-1].text


@rule("falling")
def test_the_gm_may_roll_a_save_roll_the_rest_out_or_end_the_effect():
    assert Scene().hurt("fighter", 10).advance().advance([PASS]).health("fighter") == (1, "stabilised")
    assert Scene().hurt("fighter", 10).do(RollOut("fighter"), [FAIL, PASS, FAIL])["fighter"].is_dead
    s = Scene().hurt("fighter", 10).advance().do(EndEffect("fighter"))
    assert (s.health("fighter"), s.saves) == ((1, "stabilised"), [])


@rule("falling")
@pytest.mark.parametrize(("typed", "hp"), [("-5", 1), ("−5", 1), ("+3", 9), ("+99", 10), ("7", 7), ("=-2", -2)])
def test_hit_points_are_typed_as_damage_healing_or_a_number(typed, hp):
    assert Scene().set("fighter", hp=6).do(ChangeHp("fighter", typed), by=ANN)["fighter"].hp == hp


@rule("falling")
def test_while_someone_is_down_neither_their_player_nor_an_option_lifts_them():
    s = Scene().hurt("fighter", 10)
    assert s.refused(ChangeHp("fighter", "+5"), by=ANN).rule == "falling"
    assert s.refused(SetOptions({"zero-hp": "dead"})).rule == "falling"


@rule("saves")
def test_a_breath_is_rolled_once_and_each_save_halves_it():
    s = Scene().foe().do(Threaten(["fighter", "cleric", "orc"], "breath", damage="2d6", halves=True), [3, 4, FAIL])
    s.save(15).save(15)
    assert [s[key].hp for key in ("fighter", "cleric", "orc")] == [7, 3, 3]


@rule("saves")
def test_wisdom_counts_against_spells_and_not_against_poison():
    s = Scene().set("fighter", wis=16)
    assert s.do(RollCheck("fighter", "spells"), [14]).entries[0].result == "Success"
    assert s.do(RollCheck("fighter", "poison"), [11]).entries[0].result == "Failure"


@rule("saves")
def test_a_secret_save_and_what_it_lets_in_are_the_gms_alone():
    s = Scene().do(Threaten(["fighter"], "spells", condition="Cursed", secret=True), [FAIL])
    assert (s.read_by(ANN), s.view(ANN).row("fighter").marks) == ("", [])
    assert [mark.name for mark in s.view(GM).row("fighter").marks] == ["Cursed"]


@rule("saves")
def test_a_save_can_be_rolled_on_a_real_die():
    s = Scene().do(Threaten(["fighter"], "death", damage="4"))
    assert s.do(RollSave(s.saves[0].token, faces=[11]), by=ANN)["fighter"].hp == 6


@rule("conditions")
def test_a_condition_holds_until_its_time_is_up():
    s = Scene().foe().do(AddCondition(["fighter"], "Held", "2 turns"))
    assert s.do(PassTime(s.game.clock.token, "1 turn")).refused(attack("fighter", "orc")).rule == "conditions"
    assert not s.do(PassTime(s.game.clock.token, "1 turn"))["fighter"].conditions


@rule("conditions")
def test_a_hidden_condition_counts_without_showing():
    s = Scene().foe().do(AddCondition(["fighter"], "Hexed", hidden=True, attack=-2)).attack("fighter", "orc", [11])
    assert s["orc"].hp == 10
    assert "hexed" not in s.read_by(ANN).lower()


@rule("conditions")
def test_a_ghoul_paralyses_all_but_elves():
    s = Scene().foe("ghoul", like="ghoul").do(EditSheet("mage", "elf"))
    assert not s.attack("ghoul", "mage", [15, 1, 2, 2]).saves
    assert s.attack("ghoul", "fighter", [15, 1, 2, 2, 2, 2]).save(FAIL)["fighter"].is_helpless


@rule("energy-drain")
def test_a_drain_takes_a_level_with_its_hit_points_and_spells():
    s = Scene().set("mage", level=2).prepare("mage", "m_sleep", "m_shield").do(DrainEnergy("mage"))
    sheet = s["mage"].sheet
    assert (sheet.level, sheet.xp, s["mage"].max_hp, s["mage"].hp, len(sheet.prepared)) == (1, 1250, 5, 5, 1)


@rule("energy-drain")
def test_a_wights_touch_kills_at_level_1():
    assert Scene().foe("wight", like="wight").attack("wight", "fighter", [15])["fighter"].is_dead


@rule("falling")
def test_a_number_past_the_maximum_says_so_first_and_in_the_log():
    s = Scene()
    assert "maximum HP from 10 to 30" in s.refused(ChangeHp("fighter", "30", cautious=True)).message
    assert s.overrule(ChangeHp("fighter", "30", cautious=True))["fighter"].max_hp == 30
    assert "maximum HP 10 → 30" in s.read_by(ANN)


@rule("falling")
def test_a_program_raises_the_maximum_without_being_asked():
    s = Scene().do(ChangeHp("fighter", "30"), by=ANN)
    assert (s["fighter"].max_hp, "maximum HP 10 → 30" in s.read_by(ANN)) == (30, True)
