"""Circumstances of an attack. With none, it needs a 10."""

import pytest

from rules.combat.attacks import SetCeiling
from rules.combat.declarations import Declare
from rules.gear.wares import ware
from rules.health.conditions import AddCondition
from tests.rules.table import ANN, FOES_FIRST, PARTY_FIRST, Scene, attack

rule = pytest.mark.rule
BOW = "short_bow:shot"


def archery(preset="house", **options):
    return Scene(preset, **options).foe().give("fighter", "short_bow").give("fighter", "arrow", 20)


def shot(s, **situation):
    return 10 - s.needs("fighter", "orc", BOW, **situation)


@rule("cover")
@rule("ranges")
def test_two_in_between_three_quarters_hard_cover_and_long_range_make_minus_7():
    assert shot(archery(), between=2, cover=3, hard_cover=True, range=-1) == -7


@rule("cover")
def test_full_soft_cover_is_minus_4_and_full_hard_cover_allows_no_shot():
    s = archery()
    assert (shot(s, cover=4), shot(s, cover=4, between=4)) == (-4, -8)
    assert s.refused(attack("fighter", "orc", BOW, cover=4, hard_cover=True)).rule == "cover"


@rule("cover")
def test_cover_does_nothing_in_melee():
    assert archery().needs("fighter", "orc", "sword", cover=3, between=2) == 10


@pytest.mark.parametrize(
    ("switch", "chip"), [("cover", "between"), ("blindness", "unseen"), ("high-ground", "ground"), ("mounted",) * 2]
)
def test_a_rule_that_is_switched_off_has_no_chip(switch, chip):
    s = archery(**{switch: "off"})
    assert chip not in [each.key for each in s.view().chips]
    assert chip in s.refused(attack("fighter", "orc", **{chip: 1})).message


@rule("blindness")
@pytest.mark.parametrize(("who", "condition"), [("fighter", "Blind"), ("orc", "Invisible")])
def test_an_unseen_foe_is_minus_4_in_melee_too_and_soft_cover_adds_nothing(who, condition):
    s = archery().do(AddCondition([who], condition))
    assert (s.needs("fighter", "orc", "sword"), shot(s), shot(s, cover=2)) == (14, -4, -4)


@rule("blindness")
def test_a_foe_not_known_to_be_there_cannot_be_attacked():
    assert archery().refused(attack("fighter", "orc", unseen=2)).rule == "blindness"


@rule("blindness")
def test_with_the_switch_off_the_blind_cannot_attack():
    s = archery(blindness="off").do(AddCondition(["fighter"], "Blind"))
    assert s.refused(attack("fighter", "orc")).rule == "attack"


@rule("high-ground")
def test_high_ground_is_plus_1_from_it_and_minus_1_against_it():
    assert [archery().needs("fighter", "orc", ground=ground) for ground in (1, -1)] == [9, 11]


@rule("exhaustion")
@pytest.mark.parametrize("switch", ["on", "off"])
def test_the_exhausted_attack_at_minus_2_deal_2_less_and_are_hit_2_more_easily(switch):
    s = Scene(exhaustion=switch).foe().do(AddCondition(["fighter"], "Exhausted"))
    assert (s.needs("fighter", "orc"), s.needs("orc", "fighter")) == (12, 8)
    assert s.needs("fighter", "orc", exhausted=True) == 12
    assert s.attack("fighter", "orc", [15, 5])["orc"].hp == 7


@rule("ranges")
def test_a_short_bow_at_each_edge_of_its_ranges():
    s = archery()
    assert [shot(s, feet=feet) for feet in (5, 50, 51, 100, 101, 150)] == [1, 1, 0, 0, -1, -1]
    assert [s.refused(attack("fighter", "orc", BOW, feet=feet)).rule for feet in (4, 151)] == ["ranges"] * 2


@rule("ranges")
@pytest.mark.parametrize(
    ("keys", "feet"),
    [
        ("arbalest", (100, 200, 300)),
        ("heavy_crossbow", (80, 160, 240)),
        ("long_bow crossbow", (70, 140, 210)),
        ("sling", (40, 80, 120)),
        ("javelin", (30, 60, 90)),
        ("spear dart", (20, 40, 60)),
        ("dagger oil hand_axe rock", (10, 30, 50)),
    ],
)
def test_each_missile_has_its_house_ranges(keys, feet):
    for key in keys.split():
        s = Scene(ammunition="off").foe().give("fighter", key)
        assert [s.needs("fighter", "orc", f"{key}:shot", feet=each) for each in feet] == [9, 10, 11]
        assert s.refused(attack("fighter", "orc", f"{key}:shot", feet=feet[-1] + 1)).rule == "ranges"


@rule("ranges")
def test_the_added_weapons_have_their_dice_and_prices():
    found = [ware(Scene().game.book, key) for key in ("arbalest", "heavy_crossbow", "crossbow", "dart")]
    assert [(each.damage, each.price // 100) for each in found] == [("1d10", 75), ("1d8", 50), ("1d6", 30), ("1d3", 1)]


@rule("ranges")
def test_with_the_switch_off_the_base_distances_hold():
    assert Scene(ranges="off").foe().refused(attack("mage", "orc", "dagger:shot", feet=31)).rule == "ranges"


@rule("ranges")
def test_a_low_ceiling_bars_long_range_only():
    s = archery().start(PARTY_FIRST).do(SetCeiling(low=True))
    assert s.refused(attack("fighter", "orc", BOW, feet=101)).rule == "ranges"
    assert shot(s, feet=100) == 0


@rule("non-proficiency")
def test_an_untrained_weapon_attacks_at_thac0_20_and_keeps_other_modifiers():
    s = Scene().foe().set("cleric", level=5, str=13).give("cleric", "sword")
    assert (s.needs("cleric", "orc", "mace"), s.needs("cleric", "orc", "sword")) == (7, 10)


@rule("non-proficiency")
def test_oil_and_rocks_need_no_training_but_thrown_daggers_and_axes_do():
    s, keys = Scene().foe(), ("oil", "rock", "dagger", "hand_axe")
    assert [s.give("cleric", key).needs("cleric", "orc", f"{key}:shot") for key in keys] == [10, 10, 11, 11]


@rule("non-proficiency")
def test_with_the_switch_off_a_class_keeps_to_its_own_weapons():
    s = Scene("classic").foe().give("cleric", "sword")
    assert s.refused(attack("cleric", "orc", "sword")).rule == "classes"
    assert s.overrule(attack("cleric", "orc", "sword"), [15, 8])["orc"].hp == 2


def two_weapons(who="fighter", second="dagger", **options):
    return Scene(**options).foe(hp=20).give(who, second, equipped=True)


@rule("dual-wield")
def test_two_attacks_are_at_minus_2_and_minus_4():
    assert two_weapons().attack("fighter", "orc", [11, 13], "pair:both")["orc"].hp == 20
    assert two_weapons().attack("fighter", "orc", [12, 8, 14, 4], "pair:both")["orc"].hp == 8


@rule("dual-wield")
def test_one_attack_takes_the_better_d20_and_the_main_weapons_damage():
    assert two_weapons().attack("fighter", "orc", [1, 10, 8], "pair:best")["orc"].hp == 12


@rule("dual-wield")
@pytest.mark.parametrize("setting", [{"who": "cleric"}, {"second": "mace"}, {"dual_wield": "off"}])
def test_a_pair_needs_the_class_a_small_second_weapon_and_the_switch(setting):
    s = two_weapons(**setting)
    assert "no such weapon" in s.refused(attack(setting.get("who", "fighter"), "orc", "pair:both")).message


@rule("defensive")
def test_ac_4_becomes_0_for_a_fighter_and_2_for_a_cleric_for_one_round():
    s = Scene().foe(thac0=15).start()
    for who in ("fighter", "cleric"):
        s.give(who, "chainmail", equipped=True).give(who, "shield", equipped=True).do(Declare(who, defensive=True))
    s.advance(FOES_FIRST)
    assert (s.needs("orc", "fighter"), s.needs("orc", "cleric")) == (15, 13)
    assert s.next_round(FOES_FIRST).needs("orc", "fighter") == 11


@rule("defensive")
def test_defence_gives_up_the_attack_and_goes_with_a_withdrawal_but_no_retreat():
    s = Scene().foe().start()
    assert s.refused(Declare("fighter", leaving="retreat", defensive=True)).rule == "defensive"
    s.do(Declare("fighter", leaving="withdraw", defensive=True), by=ANN).advance(PARTY_FIRST)
    assert s.refused(attack("fighter", "orc")).rule == "defensive"


@rule("defensive")
def test_with_the_switch_off_nobody_fights_defensively():
    assert Scene("mortal-wounds").foe().start().refused(Declare("fighter", defensive=True)).rule == "defensive"


@rule("from-behind")
@pytest.mark.parametrize(("switch", "needs"), [("on", [8, 6]), ("off", [10, 6])])
def test_from_behind_is_plus_2_and_a_thiefs_plus_4_replaces_it(switch, needs):
    s = Scene(from_behind=switch).foe()
    assert [s.needs(who, "orc", behind=True) for who in ("fighter", "thief")] == needs
    assert s.attack("thief", "orc", [15, 3], behind=True)["orc"].hp == 4


@rule("mounted")
def test_a_rider_has_plus_1_only_in_melee_with_a_long_weapon_against_a_foe_on_foot():
    s = archery()
    assert s.needs("fighter", "orc", "sword", mounted=True) == 9
    assert s.needs("fighter", "orc", "sword", mounted=True, towering=True) == 10
    assert [s.needs(who, "orc", mounted=True) for who in ("mage", "thief")] == [10, 10]
    assert shot(s, mounted=True) == 0
