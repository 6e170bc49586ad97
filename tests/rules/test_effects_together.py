"""Spells, powers and items where they meet. Figures are the SRD's."""

import pytest
from msgspec.structs import replace

from rules.bx.prep.homebrew import SaveSpell, SaveWeapon
from rules.combat.actions import Cast
from rules.combat.item_use import UseItem
from rules.gear.inventory import AddItem
from rules.gear.wares import ware
from tests.rules.monsters import HIT, facing, marks, use
from tests.rules.spells import cast, speed
from tests.rules.table import ANN, FAIL, GM, PARTY_FIRST, Scene

pytestmark = pytest.mark.rule("powers")
SLEEP = [4, 4, 1, 1, 1, 1]


def test_one_stroke_of_a_blade_kills_a_sleeper():
    s = cast(facing("ogre", hp=19), "m_sleep", "it", SLEEP)
    assert s.attack("fighter", "it", [2, 1])["it"].is_dead


def test_a_mace_only_wounds_a_sleeper_and_wakes_it():
    s = cast(facing("ogre", hp=19), "m_sleep", "it", SLEEP).attack("cleric", "it", [2, 1])
    assert (s["it"].hp, marks(s, "it")) == (18, [])


def test_steel_does_nothing_to_a_sleeping_werewolf():
    s = cast(facing("werewolf", hp=19), "m_sleep", "it", SLEEP)
    assert s.attack("fighter", "it", [2, 1])["it"].hp == 19


def test_a_sword_that_the_gm_reprices_is_still_a_blade():
    s = Scene().do(SaveWeapon("Sword", "1d8", existing="sword", price=12, qualities=["melee"]))
    assert ware(s.game.book, "sword").qualities == ("melee", "blade")


def test_stone_cannot_be_poisoned():
    s = use(facing("medusa"), "gaze", "fighter").save(FAIL).attack("it", "fighter", [HIT, 1])
    assert marks(s, "fighter") == ["Petrified"]
    assert not s["fighter"].venoms


@pytest.mark.parametrize(("key", "dice", "lost"), [("white_ape", [HIT, 3], 0), ("cyclops", [HIT, 1, 1, 1], 3)])
def test_only_a_huge_stone_passes_protection_from_normal_missiles(key, dice, lost):
    s = cast(facing(key), "m_protection_from_normal_missiles", "fighter").attack("it", "fighter", dice, "1")
    assert s["fighter"].hp == 100 - lost


def test_bless_keeps_its_damage_when_saved_with_flat_figures():
    s = Scene().do(SaveSpell("Bless", "cleric", 2, existing="c_bless", duration="6 turns", attack=2))
    s = cast(s.foe(), "c_bless", "fighter").attack("fighter", "orc", [8, 3])
    assert s["orc"].hp == 6


@pytest.mark.parametrize(("key", "power"), [("doppelganger", "steal a shape"), ("djinni_lesser", "illusion")])
def test_a_disguise_or_an_illusion_is_not_announced(key, power):
    assert use(facing(key), power).read_by(ANN) == ""


def test_a_foes_phantasm_is_not_called_one():
    told = facing("medium").overrule(Cast("it", "m_phantasmal_force")).read_by(ANN)
    assert "Strange beast appears" in told
    assert "hantasm" not in told


def test_concentrating_does_not_tell_how_long_a_potion_lasts():
    s = facing("orc").do(AddItem("fighter", "Potion of plant control"))
    potion = s["fighter"].pack.items[-1]
    potion.truth = replace(potion.truth, identified=False)
    s.do(UseItem("fighter", potion.id, targets=["it"]), [3, 3])
    assert "Concentrating" in s.read_by(ANN)
    assert "turns" not in s.read_by(ANN)


def test_a_slime_by_another_name_still_dies_of_cure_disease():
    assert cast(facing("green_slime", name="Ceiling Horror"), "c_cure_disease", "it", use="slime")["it"].is_dead


def test_the_gm_is_told_of_a_troll_that_the_fights_end_leaves_unburnt():
    s = facing("troll", hp=3, preset="house").start(PARTY_FIRST).attack("fighter", "it", [HIT, 4, 3, 3]).end_fight()
    assert "It would have got up again" in s.read_by(GM)
    assert "got up" not in s.read_by(ANN)


def test_haste_and_a_potion_of_speed_only_double():
    s = cast(Scene(), "m_haste", "fighter").do(AddItem("fighter", "Potion of speed"))
    assert speed(s.do(UseItem("fighter", s["fighter"].pack.items[-1].id), [1]), "fighter") == 80
