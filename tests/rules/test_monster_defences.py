"""What the bestiary shrugs off, and how it heals. The figures are the SRD's."""

import pytest

from rules.combat.morale import CheckMorale
from rules.combat.rounds import Advance
from rules.combat.surprise import RollSurprise
from rules.health.poison import Poison
from rules.state.effects import Damage
from rules.state.items import Truth
from tests.rules.monsters import HIT, MISS, added, aim, answer, can_be, enchant, facing, lost_to, marks, prompts, use
from tests.rules.table import ANN, FAIL, FOES_FIRST, GM, PARTY_FIRST, PASS, attack

pytestmark = pytest.mark.rule("monster-powers")
VAMPIRES = [f"vampire_{hd}_hd" for hd in (7, 8, 9)]
GOLEMS = [f"{kind}_golem" for kind in ("amber", "bone", "bronze", "wood")]
ELEMENTALS = [
    f"{kind}_elemental_{size}"
    for kind in ("air", "earth", "fire", "water")
    for size in ("lesser", "intermediate", "greater")
]
LYCANTHROPES = ["devil_swine", "werebear", "wereboar", "wererat", "weretiger", "werewolf"]
SWARMS = [f"insect_swarm_{hd}_hd" for hd in (2, 3, 4)]
# What 10 damage comes to, when it is plain, silver, magical, plain fire and plain cold.
TAKEN = {
    (0, 0, 10, 0, 0): [
        *ELEMENTALS,
        *VAMPIRES,
        *["amber_golem", "bone_golem", "bronze_golem", "wood_golem", "djinni_lesser", "efreeti_lesser", "gargoyle"],
        *["flame_salamander", "frost_salamander", "shadow", "spectre"],
    ],
    (0, 10, 10, 0, 0): [*LYCANTHROPES, "wight"],
    (0, 5, 10, 0, 0): ["wraith"],
    (0, 0, 5, 5, 0): ["mummy"],
    (0, 0, 0, 10, 0): ["black_pudding", "yellow_mould"],
    (0, 0, 0, 10, 10): ["green_slime", "ochre_jelly", *SWARMS],
    (10, 10, 10, 0, 10): [f"hellhound_{hd}_hd" for hd in range(3, 8)],
}


def rounds(s, number):
    for _ in range(number):
        s.next_round(PARTY_FIRST if s["it"].is_active else None)
    return s


@pytest.mark.parametrize(("key", "taken"), [(key, taken) for taken, keys in TAKEN.items() for key in keys])
def test_what_gets_through(key, taken):
    always = tuple(each for each in facing(key)["it"].sheet.powers if each.trigger == "always")
    ways = (("", ()), ("", ("silver",)), ("", ("magic",)), ("fire", ()), ("cold", ()))
    assert tuple(lost_to(facing(key, powers=always), kind, tags) for kind, tags in ways) == taken


def test_a_plain_sword_does_nothing_to_a_gargoyle_and_a_magic_one_does():
    assert facing("gargoyle").attack("fighter", "it", [19, 5])["it"].hp == 40
    assert enchant(facing("gargoyle")).attack("fighter", "it", [19, 5])["it"].hp == 35


@pytest.mark.parametrize(
    ("foe", "dice", "lost"), [("orc", [19, 2], 0), ("hill_giant", [19, 1, 1], 2), ("werewolf", [19, 1, 1], 2)]
)
def test_monsters_of_five_hit_dice_and_the_invulnerable_get_through(foe, dice, lost):
    assert facing("gargoyle").foe("foe", like=foe).attack("foe", "it", dice)["it"].hp == 40 - lost


@pytest.mark.parametrize(
    ("key", "kinds"),
    [
        ("bone_golem", "fire cold lightning"),
        ("bronze_golem", "fire"),
        ("fire_giant", "fire"),
        ("flame_salamander", "fire"),
        ("frost_giant", "cold"),
        ("frost_salamander", "cold"),
        ("gelatinous_cube", "cold lightning"),
        ("grey_ooze", "fire cold"),
        ("hellhound_3_hd", ""),
        ("storm_giant", "lightning"),
    ],
)
def test_energy_immunity(key, kinds):
    assert [kind for kind in ("fire", "cold", "lightning") if not lost_to(facing(key), kind)] == kinds.split()


@pytest.mark.parametrize(
    ("colour", "kind"),
    [("black", "acid"), ("blue", "lightning"), ("gold", "fire"), ("green", "gas"), ("red", "fire"), ("white", "cold")],
)
def test_a_dragon_ignores_its_own_breath_and_always_saves_against_the_like(colour, kind):
    key = f"{colour}_dragon"
    assert (lost_to(facing(key), kind, ("breath", "magic")), lost_to(facing(key), kind, ())) == (0, 0)
    assert aim(facing(key), Damage("10", kind, on_save="half"), save="spells", dice=[1])["it"].hp == 35


@pytest.mark.parametrize(
    ("key", "proof"),
    [
        *((key, "asleep charmed held") for key in (*GOLEMS, *VAMPIRES)),
        *(
            (key, "asleep charmed held")
            for key in ["ghoul", "mummy", "skeleton", "spectre", "wight", "wraith", "zombie"]
        ),
        *((key, "asleep charmed") for key in ("doppelganger", "gargoyle", "shadow")),
        *((f"{kind}_living_statue", "asleep") for kind in ("crystal", "iron", "rock")),
        ("orc", ""),
    ],
)
def test_spell_immunity(key, proof):
    assert [each for each in ("asleep", "charmed", "held") if not can_be(facing(key), each)] == proof.split()


@pytest.mark.parametrize("key", ["cave_locust", "zombie"])
def test_poison_does_nothing_to_some(key):
    assert facing(key).foe("snake", like="pit_viper").attack("snake", "it", [19, 1])["it"].hp == 39
    assert not facing(key).do(Poison(["it"]))["it"].is_dead


@pytest.mark.parametrize(("key", "save", "needs"), [("harpy", "breath", 13), ("medusa", "spells", 12)])
def test_magic_resistance_is_two_on_saves(key, save, needs):
    lost = [
        40 - aim(facing(key, saves=(0, 0, 0, 15, 14)), Damage("10"), save=save, dice=[face])["it"].hp
        for face in (needs - 1, needs)
    ]
    assert lost == [10, 0]


def test_a_wood_golem_burns_well():
    s = aim(facing("wood_golem", saves=(15,) * 5), Damage("2d6", "fire"), save="spells", dice=[3, 3, 16])
    assert s["it"].hp == 32


def test_a_pixie_is_two_harder_to_hit():
    assert facing("pixie", ac=9).needs("fighter", "it") == 12


def test_a_blink_dog_that_has_struck_cannot_be_hit_back_that_round():
    s = facing("blink_dog", preset="house").start(FOES_FIRST).attack("it", "fighter", [MISS]).end_turn()
    assert s.attack("fighter", "it", [19, 5])["it"].hp == 40
    assert s.next_round(PARTY_FIRST).attack("fighter", "it", [19, 5])["it"].hp == 35


@pytest.mark.parametrize(("key", "hp"), [("thoul", 1), *((each, 3) for each in VAMPIRES)])
def test_regeneration(key, hp):
    assert facing(key).hurt("it", 10).start(PARTY_FIRST).next_round()["it"].hp == 30 + hp


def test_a_troll_regenerates_from_the_third_round_but_not_its_burns():
    s = facing("troll").start(PARTY_FIRST).hurt("it", 7)
    lost_to(s, "fire")
    assert [rounds(s, 1)["it"].hp for _ in range(6)] == [23, 23, 26, 29, 30, 30]


def fallen_troll(dice):
    return aim(facing("troll", hp=10), Damage("10"), dice=dice)


def test_a_troll_gets_up_in_2d6_rounds():
    s = fallen_troll([1, 2]).start()
    assert [s.next_round()["it"].is_dead for _ in range(3)] == [True, True, False]
    assert not prompts(s)


def test_a_troll_stays_dead_if_fire_fells_it_or_its_body_is_burned():
    burned = facing("troll", hp=10)
    lost_to(burned, "fire")
    for s in (burned, answer(fallen_troll([1, 1]))):
        assert s.start().next_round().next_round().next_round()["it"].is_dead


def morale(s):
    """The highest roll at which it holds."""
    held = [total for total in range(2, 13) if _holds(s, total)]
    return max(held)


def _holds(s, total):
    game, token = s.game, s.game.morale["Foes"].token if s.game.morale else ""
    broken = s.do(CheckMorale("Foes", token), [total // 2, total - total // 2]).game.morale["Foes"].broken
    s.game = game
    return not broken


def test_fire_shakes_a_troll_and_melee_steadies_a_driver_ant():
    s = facing("troll")
    assert (morale(s), lost_to(s, "fire"), morale(s)) == (10, 10, 8)
    s = facing("driver_ant")
    assert (morale(s), "never rolled" in s.attack("it", "fighter", [MISS]).do(CheckMorale("Foes")).read_by(GM)) == (
        7,
        True,
    )


@pytest.mark.parametrize("key", VAMPIRES)
def test_a_vampire_at_0_hp_drifts_away(key):
    s = facing(key).hurt("it", 40)
    assert (s["it"].fled, s["it"].is_dead, "dies" in s.read_by(ANN)) == (True, False, False)


def test_what_repels_a_vampire():
    assert not use(facing("vampire_7_hd"), "garlic", dice=[FAIL])["it"].can("attack")
    assert use(facing("vampire_7_hd"), "sunlight", dice=[FAIL])["it"].is_dead
    assert use(facing("vampire_7_hd", thac0=19), "dazzled").needs("it", "fighter") == 14


@pytest.mark.parametrize("key", LYCANTHROPES)
def test_wolfsbane_sends_a_lycanthrope_running(key):
    assert [marks(use(facing(key), "wolfsbane", dice=[face]), "it") for face in (FAIL, PASS)] == [["Afraid"], []]


def pieces(s):
    return [(each.sheet.hd, each.hp, each.sheet.routines[0][0].damage) for each in s.game.roster()[4:]]


def test_each_hit_or_spell_splits_a_small_pudding_off():
    s = aim(facing("black_pudding").attack("fighter", "it", [19, 5, 4, 4]), Damage("5", "cold"), dice=[1, 2])
    assert pieces(s) == [("10", 40, "3d8"), ("2", 8, "1d8"), ("2", 3, "1d8")]


def test_a_weapon_breaks_a_jelly_into_1d4_plus_1():
    s = facing("ochre_jelly").attack("fighter", "it", [19, 5, 2, 1, 1, 2, 2, 3, 3])
    assert pieces(s) == [("2", 2, "1d6"), ("2", 4, "1d6"), ("2", 6, "1d6")]


def test_a_blade_lets_out_a_bronze_golems_blood():
    s = enchant(facing("bronze_golem", ac=9)).attack("fighter", "it", [HIT, 1, 6, 6])
    assert (s.saves[0].hazard.save, s.save(FAIL)["fighter"].hp) == ("death", 88)
    s["cleric"].pack.items[0].truth = Truth()
    assert not s.attack("cleric", "it", [HIT, 1]).saves


def test_rust_takes_armour_and_the_weapon_that_strikes():
    s = facing("rust_monster").give("fighter", "plate_mail", equipped=True).attack("it", "fighter", [19])
    assert (s.carried("fighter", "plate_mail"), s.attack("fighter", "it", [19, 1]).carried("fighter", "sword")) == (
        0,
        0,
    )


@pytest.mark.parametrize(
    ("key", "armour", "left"),
    [("grey_ooze", "plate_mail", 0), ("ochre_jelly", "leather", 0), ("ochre_jelly", "chainmail", 1)],
)
def test_acid_eats_armour(key, armour, left):
    assert (
        facing(key)
        .give("fighter", armour, equipped=True)
        .attack("it", "fighter", [19, 1, 1])
        .carried("fighter", armour)
        == left
    )


def test_a_sword_sticks_in_an_iron_statue_until_it_is_destroyed():
    s = facing("iron_living_statue").foe().attack("fighter", "it", [19, 1]).save(FAIL)
    assert "no such weapon" in s.refused(attack("fighter", "orc", "sword")).message
    assert s.hurt("it", 39).attack("fighter", "orc", [19, 1], "sword")["orc"].hp == 9


def test_touching_yellow_mould_may_choke():
    assert not prompts(facing("yellow_mould").attack("fighter", "it", [HIT, 1, 51]))
    s = answer(facing("yellow_mould").attack("fighter", "it", [HIT, 1, 50]), "fighter", dice=[6]).save(FAIL)
    assert s["fighter"].hp == 94
    assert not rounds(s.start(PARTY_FIRST), 5)["fighter"].is_dead
    assert s.next_round()["fighter"].is_dead


@pytest.mark.parametrize(
    ("chance", "keys"),
    [
        (3, "bugbear giant_toad treant"),
        (4, "crab_spider gelatinous_cube robber_fly tiger troglodyte wererat weretiger"),
        (5, "horned_chameleon invisible_stalker shadow"),
        (6, "pixie"),
    ],
)
def test_surprise(chance, keys):
    for key in keys.split():
        faces = [face for face in range(1, 7) if facing(key).do(RollSurprise(), [face, 6, 1, 1]).game.fight.surprised]
        assert faces == list(range(1, chance + 1))


def test_stealth_takes_the_whole_side_and_a_cloud_giant_is_wary():
    assert not facing("bugbear").foe().do(RollSurprise(), [3, 6, 1, 1]).game.fight.surprised
    assert [facing("cloud_giant").do(RollSurprise(), [6, n, 1, 1]).game.fight.surprised for n in (1, 2)] == [
        ["Foes"],
        [],
    ]


@pytest.mark.parametrize(
    ("key", "dice", "first"),
    [("zombie", [1, 6], "Party"), ("pit_viper", [6, 1], "Foes"), ("wood_golem", [3, 3], "Party")],
)
def test_initiative(key, dice, first):
    assert facing(key).start(dice).game.fight.order[0] == [first]


def test_a_shrew_is_first_until_it_has_attacked():
    s, shrew = added("giant_shrew", [4])
    assert s.start(PARTY_FIRST).game.fight.acting == ["Foes"]
    s.attack(shrew, "fighter", [MISS, MISS]).next_round()
    assert s.do(Advance(s.game.fight.token), PARTY_FIRST).game.fight.acting == ["Party"]
