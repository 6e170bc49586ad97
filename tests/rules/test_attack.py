"""The attack roll, the natural 20 and real dice."""

import pytest

from rules.clock.passing import PassTime
from rules.combat.attacks import Attack, Cleave
from rules.health.conditions import AddCondition
from rules.state.items import Truth
from tests.rules.table import ANN, GM, PARTY_FIRST, Scene, attack

rule = pytest.mark.rule


@rule("attack")
@pytest.mark.parametrize("style", ["descending", "ascending", "both"])
def test_thac0_17_misses_ac_3_on_13_and_hits_on_14(style):
    s = Scene(ac=style).set("fighter", level=4).foe(ac=3)
    assert s.attack("fighter", "orc", [13])["orc"].hp == 10
    assert s.attack("fighter", "orc", [14, 5])["orc"].hp == 5


@rule("attack")
def test_a_natural_1_misses_however_easy_the_target():
    s = Scene().set("fighter", level=14, str=18).foe()
    assert s.needs("fighter", "orc") == 2
    assert s.attack("fighter", "orc", [1])["orc"].hp == 10


@rule("attack")
def test_a_hit_deals_at_least_1():
    assert Scene().set("fighter", str=3).foe().attack("fighter", "orc", [19, 1])["orc"].hp == 9


@rule("attack")
def test_strength_counts_in_melee_and_dexterity_with_missiles():
    s = Scene().set("mage", str=16, dex=13).foe()
    assert (s.needs("mage", "orc", "dagger"), s.needs("mage", "orc", "dagger:shot")) == (8, 9)
    assert s.attack("mage", "orc", [15, 1], "dagger")["orc"].hp == 7
    assert s.attack("mage", "orc", [15, 1], "dagger:shot")["orc"].hp == 6


@rule("attack")
def test_the_helpless_are_always_hit_in_melee_only():
    s = Scene().foe().do(AddCondition(["orc"], "Asleep"))
    assert (s.needs("mage", "orc", "dagger"), s.needs("mage", "orc", "dagger:shot")) == (2, 10)


@rule("attack")
def test_a_wight_shrugs_off_steel_but_not_silver():
    s = Scene().foe("wight", like="wight").give("fighter", "silver_dagger")
    assert s.attack("fighter", "wight", [19, 4], "sword")["wight"].hp == 10
    assert s.attack("fighter", "wight", [19, 4], "silver_dagger")["wight"].hp == 6


@rule("attack")
def test_an_unidentified_bonus_counts_without_being_shown():
    s = Scene().foe().give("fighter", "spear", truth=Truth("Heartseeker", 2)).attack("fighter", "orc", [8, 3], "spear")
    assert s["orc"].hp == 5
    assert "Heartseeker" in s.read_by(GM)
    assert "Heartseeker" not in s.read_by(ANN)


@rule("attack")
def test_a_group_spreads_its_attacks_and_passes_over_whoever_has_just_fallen():
    s = Scene().foe("a").foe("b").foe("c").set("mage", hp=2)
    s.do(Attack(["a", "b", "c"], ["mage", "fighter"]), [15, 2, 15, 3, 15, 4])
    assert (s["mage"].hp, s["fighter"].hp) == (0, 3)


@rule("bonus-hit")
@pytest.mark.parametrize(("dice", "hp"), [([20, 4, 3], 6), ([20, 3], 10)])
def test_a_20_that_misses_adds_a_second_die_and_counts_modifiers_once(dice, hp):
    s = Scene().set("fighter", str=13).foe(ac=-6)
    assert s.attack("fighter", "orc", dice)["orc"].hp == hp
    assert s.entries[0].rule == "bonus-hit"


@rule("bonus-hit")
def test_a_20_that_hits_earns_a_fresh_attack_and_another_20_chains():
    s = Scene().foe().attack("fighter", "orc", [20, 1, 20, 2, 10, 3])
    assert s["orc"].hp == 4


@rule("bonus-hit")
def test_a_20_that_fells_in_melee_lets_the_attacker_choose_another_foe():
    s = Scene().foe(hp=3).foe("goblin").foe("wolf").start(PARTY_FIRST).attack("fighter", "orc", [20, 3])
    s.do(Cleave(s.game.owed()[0].token, "wolf"), [10, 4], by=ANN)
    assert (s["goblin"].hp, s["wolf"].hp, s.game.prompts) == (10, 6, {})


@rule("bonus-hit")
def test_the_free_attack_is_not_for_the_foe_who_has_just_fallen():
    s = Scene().foe().set("mage", hp=1).attack("orc", "mage", [20, 3])
    assert s.refused(Cleave(s.game.owed()[0].token, "mage")).rule == "bonus-hit"


@rule("bonus-hit")
def test_the_dead_take_no_free_attack():
    s = Scene("classic", natural_20="bonus").foe(hp=1).foe("wolf").attack("fighter", "orc", [20, 3])
    assert not s.hurt("fighter", 10).game.prompts


@rule("bonus-hit")
def test_a_free_attack_does_not_keep_while_time_passes():
    s = Scene().foe(hp=1).foe("wolf").attack("fighter", "orc", [20, 3])
    assert s.game.prompts
    assert not s.do(PassTime(s.game.clock.token, "1 turn")).game.prompts


@rule("bonus-hit")
def test_a_missile_spends_no_second_arrow_and_never_cleaves():
    s = Scene().foe(hp=8).foe("wolf").give("fighter", "short_bow").give("fighter", "arrow", 5)
    s.attack("fighter", "orc", [20, 2, 20, 6], "short_bow:shot")
    assert (s["orc"].is_dead, s.carried("fighter", "arrow"), s.game.prompts) == (True, 4, {})


@rule("bonus-hit")
def test_a_monsters_two_hits_are_one_wound():
    s = Scene("mortal-wounds").foe().attack("orc", "fighter", [20, 6, 15, 5])
    assert (s["fighter"].hp, s["fighter"].fall.blow) == (-1, 11)


@rule("bonus-hit")
def test_with_the_option_off_a_20_always_hits_and_does_no_more():
    assert Scene("classic").foe(ac=-9).attack("fighter", "orc", [20, 4])["orc"].hp == 6


@rule("attack")
def test_real_dice_stand_in_for_the_rolls_and_the_log_says_so():
    s = Scene().foe().do(Attack(["fighter"], ["orc"], faces=[15, 7]), by=ANN)
    assert s["orc"].hp == 3
    assert "real dice" in s.read_by(ANN)


@rule("attack")
def test_dice_that_were_not_typed_are_rolled():
    assert Scene().foe().do(Attack(["fighter"], ["orc"], faces=[15]), [2], by=ANN)["orc"].hp == 8


@rule("attack")
@pytest.mark.parametrize("faces", [[21], [0], [15, 9], [2, 9]])
def test_an_impossible_face_is_refused_whether_or_not_the_blow_would_land(faces):
    assert "no face" in Scene().foe().refused(Attack(["fighter"], ["orc"], faces=faces), by=ANN).message


@rule("attack")
def test_the_last_weapon_is_remembered():
    s = Scene().foe().give("fighter", "javelin", 2).attack("fighter", "orc", [2], "javelin:shot")
    assert s.do(attack("fighter", "orc"), [2]).carried("fighter", "javelin") == 0
