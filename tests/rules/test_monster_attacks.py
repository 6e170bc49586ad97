"""What the bestiary's blows carry with them. The figures are the SRD's."""

import pytest

from rules.camp.rest import PassDays
from rules.clock.passing import PassTime
from rules.health.conditions import RemoveCondition
from rules.state.clock import DAY, HOUR, TURN
from rules.state.effects import Heal, Power
from tests.rules.monsters import HIT, MISS, added, answer, facing, marks, prompts, use
from tests.rules.table import ANN, FAIL, FOES_FIRST, PARTY_FIRST, PASS, attack

pytestmark = pytest.mark.rule("monster-powers")


def bitten(key, dice, weapon="", **stats):
    return facing(key, **stats).attack("it", "fighter", dice, weapon)


def wait(s, time, dice=()):
    return s.do(PassTime(s.game.clock.token, time), dice)


def lost_in_a_round(s, dice):
    """Starts a fight, and gives what the fighter loses as the second round begins."""
    before = s.start(PARTY_FIRST).end_turn()["fighter"].hp
    return before - s.advance(dice)["fighter"].hp


@pytest.mark.parametrize(
    ("key", "dice", "weapon"),
    [
        ("giant_rockfish", [HIT, 1, MISS, MISS, MISS], ""),
        ("giant_scorpion", [MISS, MISS, HIT, 1], ""),
        ("killer_bee", [HIT, 1], ""),
        ("pit_viper", [HIT, 1], ""),
        ("purple_worm", [MISS, HIT, 1], ""),
        ("wyvern", [MISS, HIT, 1], ""),
    ],
)
def test_poison_that_kills_at_once(key, dice, weapon):
    assert bitten(key, dice, weapon).save(FAIL)["fighter"].is_dead


@pytest.mark.parametrize(
    ("key", "dice", "weapon", "turns", "modifier"),
    [
        ("black_widow", [HIT, 1, 1], "", 1, 0),
        ("crab_spider", [HIT, 1, 4], "", 4, 2),
        ("giant_rattler", [HIT, 1, 6, MISS], "", 6, 0),
        ("medusa", [HIT, 1], "", 1, 0),
        ("sea_snake", [HIT, 4], "", 7, 0),
        ("spitting_cobra", [HIT, 1, 10], "1", 10, 0),
    ],
)
def test_poison_that_takes_its_time(key, dice, weapon, turns, modifier):
    [venom] = bitten(key, dice, weapon)["fighter"].venoms
    assert (venom.due, venom.modifier) == (turns * TURN, modifier)


def test_only_a_wyverns_sting_is_poisonous():
    assert not bitten("wyvern", [HIT, 1, 1, MISS]).saves


@pytest.mark.parametrize(
    ("key", "dice", "weapon", "save", "condition", "seconds"),
    [
        ("basilisk", [HIT, 1], "", "paralysis", "Petrified", None),
        ("bull_shark", [HIT], "1", "paralysis", "Stunned", 30),
        ("cave_locust", [HIT], "2", "poison", "Retching", TURN),
        ("cockatrice", [HIT, 1], "", "paralysis", "Petrified", None),
        ("gelatinous_cube", [HIT, 1, 1, 3, 4], "", "paralysis", "Paralysed", 7 * TURN),
        ("ghoul", [HIT, 1, 3, 4, MISS, MISS], "", "paralysis", "Paralysed", 7 * TURN),
        ("giant_centipede", [HIT], "", "poison", "Sick", 10 * DAY),
        ("giant_shrew", [HIT, 1, MISS], "", "death", "Afraid", None),
        ("giant_vampire_bat", [HIT, 1, 10], "", "paralysis", "Unconscious", 100),
        ("normal_rat", [HIT, 1, 6], "", "death", "Prone", 10),
        ("spitting_cobra", [HIT], "0", "poison", "Blind", None),
        ("tarantella", [HIT, 1, 6, 6], "", "poison", "Dancing", 12 * TURN),
        ("thoul", [HIT, 1, 3, 4, MISS], "", "paralysis", "Paralysed", 7 * TURN),
    ],
)
def test_a_hit_that_is_saved_against(key, dice, weapon, save, condition, seconds):
    s = bitten(key, dice, weapon)
    assert s.saves[0].hazard.save == save
    assert [(each.name, each.until) for each in s.save(FAIL)["fighter"].conditions] == [(condition, seconds)]
    assert not marks(bitten(key, dice, weapon).save(PASS), "fighter")


def test_a_ghoul_cannot_paralyse_what_is_bigger_than_an_ogre():
    s = facing("ghoul").foe("giant", like="hill_giant").attack("it", "giant", [19, 1, MISS, MISS])
    assert not marks(s, "giant")


def test_dancers_fight_badly_and_the_dance_is_catching():
    s = use(facing("tarantella", ac=9), "catching dance", "fighter", dice=[1, 1]).save(FAIL)
    assert s.needs("fighter", "it") == 14


def test_blisters_are_two_off_to_hit_for_a_day():
    s = bitten("oil_beetle", [MISS, HIT], ac=9)
    assert (s.needs("fighter", "it"), s["fighter"].conditions[0].until) == (12, 24 * HOUR)


def test_a_chameleons_tail_stops_attacks():
    assert not bitten("horned_chameleon", [MISS, MISS, HIT])["fighter"].can("attack")


@pytest.mark.parametrize("key", ["black_bear", "cave_bear", "grizzly_bear", "polar_bear", "owl_bear"])
def test_both_paws_bring_a_hug(key):
    assert bitten(key, [HIT, 1, HIT, 1, 8, 8, MISS])["fighter"].hp == 82
    assert bitten(key, [HIT, 1, MISS, HIT, 1, *[1] * (key == "cave_bear")])["fighter"].hp >= 97


def test_a_werebear_hugs_too():
    assert bitten("werebear", [HIT, 1, 1, HIT, 1, 1, 8, 8, MISS])["fighter"].hp == 80


def test_a_natural_twentys_second_hit_is_not_a_second_paw():
    assert bitten("black_bear", [20, 1, HIT, 1, MISS, MISS], preset="house")["fighter"].hp == 98


@pytest.mark.parametrize(
    ("key", "dice", "each_round"),
    [
        ("giant_leech", [HIT, 1], [6]),
        ("giant_weasel", [HIT, 1, 1], [4, 4]),
        ("grey_ooze", [HIT, 1, 1], [8, 8]),
        ("ochre_jelly", [HIT, 1, 1], [6, 6]),
        ("rock_python", [HIT, 1, 4, 4], [4, 4]),
        ("stirge", [HIT, 1], [3]),
    ],
)
def test_what_fastens_on_does_damage_each_round_in_place_of_attacking(key, dice, each_round):
    s = bitten(key, dice)
    assert "no attack" in s.refused(attack("it", "cleric")).message
    assert lost_in_a_round(s, each_round) == sum(each_round)
    assert not marks(s.hurt("it", 40), "fighter")


def test_a_stirge_lets_go_of_the_dead():
    s = bitten("stirge", [HIT, 1]).hurt("fighter", 100)
    assert s.attack("it", "cleric", [HIT, 2])["cleric"].hp == 8


def test_each_tentacle_squeezes_until_it_is_severed():
    s = bitten("giant_octopus", [HIT, 1, HIT, 1, *[MISS] * 7], ac=9)
    assert s.needs("fighter", "it") == 12
    s.attack("it", "cleric", [MISS] * 7).do(RemoveCondition("fighter", s["fighter"].conditions[0].id))
    assert lost_in_a_round(s.attack("it", "cleric", [MISS] * 8), [3]) == 3
    assert lost_in_a_round(bitten("giant_squid", [HIT, 1, *[MISS] * 10]), [4]) == 4


@pytest.mark.parametrize(
    ("key", "swallows", "does_not", "each_round"),
    [
        ("caecilia", [19, 1], [18, 1], [8]),
        ("giant_sturgeon", [18, 1, 1], [17, 1, 1], [6, 6]),
        ("purple_worm", [4, 1, 1, MISS], [3, 1, 1, MISS], [6, 6, 6]),
        ("sperm_whale", [4, 1, 1, 1], [3, 1, 1, 1], [6, 6, 6]),
    ],
)
def test_swallowing(key, swallows, does_not, each_round):
    """With THAC0 9, any roll reaches AC 9, and 4 is 4 more than it needs."""
    assert not marks(bitten(key, does_not, thac0=9), "fighter")
    s = bitten(key, swallows, thac0=9, ac=9)
    assert (s.save(PASS) if s.saves else s).needs("fighter", "it") == 14
    assert lost_in_a_round(s, each_round) == sum(each_round)
    assert not marks(s.hurt("it", 40), "fighter")


@pytest.mark.parametrize("key", ["giant_toad", "killer_whale"])
def test_some_swallow_only_the_small(key):
    s = facing(key).set("thief", character_class="halfling").attack("it", "thief", [20, 1])
    assert (marks(s, "thief"), marks(s.attack("it", "fighter", [20, 1]), "fighter")) == (["Swallowed"], [])


def test_a_rhagodessa_bites_what_it_holds():
    assert bitten("rhagodessa", [MISS, HIT]).attack("it", "fighter", [2, 8, 8])["fighter"].hp == 84


def test_a_killer_bee_dies_and_leaves_its_stinger():
    s = facing("killer_bee").foe().start(FOES_FIRST).attack("it", "fighter", [HIT, 1]).save(PASS)
    assert (s["it"].is_dead, s.next_round()["fighter"].hp) == (True, 98)


def test_green_slime_takes_six_rounds_and_1d4_more():
    s = wait(bitten("green_slime", [HIT, 2]), "7 rounds")
    assert not s["fighter"].is_dead
    assert wait(s, "1 round")["fighter"].is_dead


@pytest.mark.parametrize(
    ("key", "dice", "level", "xp"),
    [
        ("wight", [HIT], 3, 6_000),
        ("wraith", [HIT, 1], 3, 4_000),
        ("spectre", [HIT, 1], 2, 2_000),
        *((f"vampire_{hd}_hd", [HIT, 1], 2, 2_000) for hd in (7, 8, 9)),
    ],
)
def test_energy_drain(key, dice, level, xp):
    sheet = facing(key).set("fighter", level=4, xp=9_000).attack("it", "fighter", dice)["fighter"].sheet
    assert (sheet.level, sheet.xp) == (level, xp)


def test_a_monster_is_drained_of_hit_dice():
    assert facing("wight").foe(hd="3").attack("it", "orc", [HIT])["orc"].sheet.hd == "2"


def test_a_shadow_drains_strength_for_eight_turns():
    s = facing("shadow").foe().set("fighter", str=9).attack("it", "fighter", [HIT, 1])
    assert s.needs("fighter", "orc") == 11
    assert wait(s, "8 turns").needs("fighter", "orc") == 10
    s.set("fighter", str=3)
    assert [s.attack("it", "fighter", [HIT, 1])["fighter"].is_dead for _ in range(3)] == [False, False, True]


def test_one_bite_in_twenty_brings_a_fever_that_kills_one_in_four():
    key = "giant_rat"
    assert not bitten(key, [HIT, 1, 6]).saves
    assert wait(bitten(key, [HIT, 1, 5]).save(FAIL, 2), "2 days", [25])["fighter"].is_dead
    s = wait(bitten(key, [HIT, 1, 5]).save(FAIL, 2), "2 days", [26])
    assert [(each.name, each.until) for each in s["fighter"].conditions] == [("Bedridden", 30 * DAY)]


def test_mummy_rot_defies_magic_and_slows_rest_tenfold():
    s = bitten("mummy", [HIT, 12], preset="mortal-wounds").hurt("fighter", 38)
    assert use(s.set("it", sheet=_healer(s)), "touch", "fighter")["fighter"].hp == 50
    assert s.do(PassDays(s.game.clock.token, 10))["fighter"].hp == 52


def _healer(s):
    return type(s["it"].sheet)(name="Healer", powers=(Power(name="Touch", effects=(Heal("5"),)),))


@pytest.mark.parametrize(
    ("key", "dice"),
    [
        ("devil_swine", [HIT, 1, 1]),
        ("werebear", [HIT, 1, 1, MISS, MISS]),
        ("wereboar", [HIT, 1, 1]),
        ("wererat", [HIT, 2]),
        ("weretiger", [HIT, 2, MISS, MISS]),
        ("werewolf", [HIT, 1, 1]),
    ],
)
def test_losing_more_than_half_to_a_lycanthrope_infects_in_secret(key, dice):
    s = facing(key).set("fighter", hp=52).attack("it", "fighter", dice)
    assert not prompts(s)
    s = answer(s.attack("it", "fighter", dice), dice=[12, 12])
    assert [(each.hidden, each.until) for each in s["fighter"].conditions] == [(True, 24 * DAY)]
    assert not prompts(s.attack("it", "fighter", dice))
    assert "ycanthropy" not in s.read_by(ANN)


@pytest.mark.parametrize("size", ["lesser", "intermediate", "greater"])
def test_elementals_do_1d8_more_to_their_prey(size):
    blow = [19, *[1] * (1 + ["lesser", "intermediate", "greater"].index(size))]
    for element, prey, other in (
        ("air", "griffon", "ogre"),
        ("earth", "ogre", "griffon"),
        ("fire", "frost_giant", "ogre"),
    ):
        s = facing(f"{element}_elemental_{size}").foe("prey", like=prey, hp=40).foe("other", like=other, hp=40)
        s.attack("it", "prey", [*blow, 8]).attack("it", "other", blow)
        assert s["other"].hp - s["prey"].hp == 8
    assert answer(bitten(f"water_elemental_{size}", blow), dice=[8])["fighter"].hp == 93 - len(blow)


def test_a_bronze_golems_fist_burns():
    assert bitten("bronze_golem", [HIT, 1, 1, 1, 10])["fighter"].hp == 87


def test_magma_is_fire():
    s = facing("rock_living_statue").foe("giant", like="fire_giant").attack("it", "giant", [19, 1, 1, MISS])
    assert s["giant"].hp == 10


@pytest.mark.parametrize(
    ("key", "dice", "damage"),
    [
        ("elephant", [HIT, 4, 4, MISS], 8),
        ("gorgon", [HIT, 6, 6], 12),
        ("mastodon", [HIT, 6, 6, MISS], 12),
        ("normal_rhinoceros", [HIT, 4, 4], 8),
        ("triceratops", [HIT, 6, 6, 6], 18),
        ("woolly_rhinoceros", [HIT, 6, 6], 12),
    ],
)
def test_a_charge_doubles_one_attack(key, dice, damage):
    s = use(facing(key), "charge").attack("it", "fighter", dice).attack("it", "fighter", dice)
    assert s["fighter"].hp == 100 - 3 * damage


@pytest.mark.parametrize(
    ("key", "dice"),
    [
        ("normal_hawk", [18, 2]),
        ("giant_hawk", [18, 2]),
        ("small_roc", [18, 1, MISS, MISS]),
        ("large_roc", [18, 2, MISS, MISS]),
    ],
)
def test_a_swoop_doubles_damage_and_on_18_may_carry_off(key, dice):
    s = use(facing(key), "swoop").attack("it", "fighter", dice)
    assert s["fighter"].hp == 96
    assert key == "normal_hawk" or not answer(s)["fighter"].can("move")


def test_a_giant_roc_swoops():
    assert use(facing("giant_roc"), "swoop").attack("it", "fighter", [HIT, 1, 1, 1, MISS, MISS])["fighter"].hp == 94


@pytest.mark.parametrize(
    "key",
    [
        *("elephant", "mastodon", "normal_rhinoceros", "woolly_rhinoceros", "stegosaurus", "titanothere"),
        *("triceratops", "wild_horse", "large_herd_animal", "medium_herd_animal"),
        *("small_herd_animal_1_hd", "small_herd_animal_2_hd"),
    ],
)
def test_trampling_is_at_plus_four_against_the_man_sized(key):
    s = facing(key, thac0=19).foe("horse", like="riding_horse", ac=9)
    assert (s.needs("it", "fighter", "1"), s.needs("it", "horse", "1")) == (6, 10)


@pytest.mark.parametrize(("key", "needs"), [("berserker", 8), ("cyclops", 12)])
def test_bonuses_to_hit(key, needs):
    assert facing(key, thac0=19).needs("it", "fighter") == needs


def test_a_wereboars_rage():
    assert use(facing("wereboar", thac0=19), "rage").needs("it", "fighter") == 8


def test_a_scorpion_stings_at_plus_two_once_a_claw_has_hit():
    assert bitten("giant_scorpion", [HIT, 1, MISS, 8, 1], thac0=19).saves
    assert not bitten("giant_scorpion", [MISS, MISS, 8], thac0=19).saves


def test_a_stirges_first_attack_is_at_plus_two():
    s, stirge = added("stirge", [4])
    assert (s.needs(stirge, "fighter"), s.attack(stirge, "fighter", [MISS]).needs(stirge, "fighter")) == (8, 10)


@pytest.mark.parametrize("heads", range(5, 13))
def test_a_hydra_loses_a_head_for_each_8_hp(heads):
    s = facing(f"hydra_{heads}_hd", hp=8 * heads).hurt("it", 17)
    assert len(s.attack("it", "fighter", [MISS] * (heads - 2)).entries) == heads - 2


def test_the_gm_is_told_when_the_drained_will_rise():
    s = bitten("wight", [HIT])
    assert ("a wight in 1d4 days" in s.entries[-1].text, "a wight" in s.read_by(ANN)) == (True, False)
