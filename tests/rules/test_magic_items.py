"""Potions, rings, wands, staves, scrolls and oddments. Figures are the SRD's."""

import pytest

from rules.bx.characters.checks import save_terms
from rules.bx.characters.numbers import load
from rules.bx.prep.hoards import _figures
from rules.combat.actions import Cast
from rules.combat.item_use import UseItem
from rules.combat.powers import AnswerPower, UsePower
from rules.effects.items import item_played
from rules.effects.vetting import check_powers
from rules.engine import system_of
from rules.gear.catalogue import printed, read_name
from rules.gear.inventory import AddItem, EditItem, Equip, Give
from rules.gear.loot import GiveLoot, SetTruth
from rules.health.conditions import AddCondition
from rules.party.tongues import ReadItem
from rules.state.afflictions import Hazard
from rules.state.effects import Damage, Power
from rules.visibility.checker import Checker
from tests.rules.table import ANN, CAT, FAIL, GM, PARTY_FIRST, PASS, Scene

pytestmark = pytest.mark.rule("magic-items")
TURN, LASTS = 600, 1  # a potion's die of 1 is 7 turns


def having(name, who="mage", scene=None, *, worn=False):
    scene = (scene or Scene().foe(hp=60)).do(AddItem(who, name))
    return scene.do(Equip(who, last(scene, who).id)) if worn else scene


def last(scene, who="mage"):
    return scene[who].pack.items[-1]


def using(scene, targets=(), who="mage", **fields):
    return UseItem(who, last(scene, who).id, targets=list(targets), **fields)


def used(name, dice=(), targets=(), who="mage", scene=None, **fields):
    scene = having(name, who, scene)
    return scene.do(using(scene, targets, who, **fields), dice)


def marks(scene, who):
    return [each.name for each in scene[who].conditions]


def lasts(scene, who):
    return scene[who].conditions[0].until - scene.game.clock.now


def speed(scene, who="mage"):
    return system_of(scene.game.book).profile(scene.game.book, scene[who]).speed


def saves_on(scene, who, save, *tags):
    target, modifiers = save_terms(scene.game.book, scene[who], Hazard("it", save, tags=tags))
    return target - sum(each.value for each in modifiers)


def blast(scene, who, dice, faces, *tags):
    power = Power(name="Blast", tags=tags, effects=(Damage(dice, "fire"),))
    return scene.foe("imp", powers=(power,)).do(UsePower("imp", "blast", [who]), faces)[who].hp


# Names.


@pytest.mark.parametrize(
    ("written", "key", "charges"),
    [
        ("Wand of fire balls: 7 charges", "wand_of_fire_balls", 7),
        ("wand of fireballs (12 charges)", "wand_of_fire_balls", 12),
        ("Wand of Cold (7)", "wand_of_cold", 7),
        ("Fear wand, 3 charges left", "wand_of_fear", 3),
        ("Staff of striking with 9 charges", "staff_of_striking", 9),
        ("Ring of wishes: 2 left", "ring_of_wishes", 2),
        ("Potion of Control Undead", "potion_of_undead_control", None),
        ("Ring of Protection +2", "ring_of_protection", None),
        ("Ring of Protection +1, 5’ radius", "ring_of_protection_5_ft_radius", None),
        ("Boots of Traveling and Leaping", "boots_of_travelling_and_leaping", None),
        ("Elven cloak and boots", "elven_cloak_and_boots", None),
        ("Medallion of ESP 90'", "medallion_of_esp_90_ft", None),
    ],
)
def test_an_item_is_known_by_its_name_among_other_gear(written, key, charges):
    _, torch, item, rope = having(f"torch, {written}, rope")["mage"].pack.items
    assert (item.count, item.truth.key, item.truth.charges, item.truth.identified) == (1, key, charges, True)
    assert (torch.truth, rope.truth) == (None, None)


def test_whatever_the_tables_give_is_in_the_catalogue():
    for table in ("oddment", "potion", "ring", "wand", "scroll"):
        for row in _figures().tables[table]:
            assert "spells}" in row.text or read_name(row.text.partition(" = ")[2]).key, row.text


def test_the_catalogue_can_be_played_and_most_of_it_is():
    game = Scene().game
    for key, kind in printed().items():
        check_powers(Checker.of(game, GM), kind.powers)
        assert read_name(kind.name).key == key
    assert sum(item_played(game.book, kind) != "none" for kind in printed().values()) >= 120


def test_a_new_name_neither_gives_powers_nor_takes_them():
    scene = having("Wand of cold: 2 charges")
    scene.do(EditItem("mage", last(scene).id, "Ring of wishes"), by=CAT)
    assert last(scene).truth.key == "wand_of_cold"
    assert scene.do(EditItem("mage", "dagger", "Wand of fear"), by=CAT)["mage"].pack.items[0].truth is None


def test_the_gm_sets_what_it_is_and_its_charges():
    scene = having("Stick")
    scene.do(SetTruth("mage", last(scene).id, "Wand of fear: 4 charges"))
    assert (last(scene).truth.key, last(scene).truth.charges) == ("wand_of_fear", 4)
    scene.do(SetTruth("mage", last(scene).id, "Wand of fear", magic=True, charges=9))
    assert (last(scene).truth.key, last(scene).truth.charges) == ("wand_of_fear", 9)


# Charges, users and secrets.


def test_the_last_charge_ends_it():
    scene = used("Wand of cold: 1 charge", [1] * 6 + [FAIL], ["orc"])
    assert "no charge left" in scene.refused(using(scene, ["orc"])).message


def test_charges_that_nobody_gave_are_rolled_when_first_needed():
    assert last(used("Wand of trap detection", [3, 4])).truth.charges == 6


def test_a_known_wand_is_not_wasted():
    scene = having("Wand of cold: 3 charges", "fighter")
    assert "arcane" in scene.refused(using(scene, ["orc"], "fighter"), by=ANN).message
    scene = having("Wand of cold: 3 charges")
    assert "Choose a living target" in scene.refused(using(scene), by=CAT).message


def found(loot, who="mage"):
    scene = Scene().foe(hp=60).do(GiveLoot(loot))
    return scene.do(Give("stash", who, scene.game.stash.items[0].id))


def test_an_unknown_wand_works_and_shows_only_what_happens():
    scene = found("Ash stick = Wand of fire balls: 7 charges")
    assert scene.view(CAT) == found("Ash stick").view(CAT)
    scene.do(using(scene, ["orc"]), [4] * 6 + [FAIL], by=CAT)
    assert (scene["orc"].hp, last(scene).truth.charges) == (36, 6)
    told = (scene.read_by(CAT) + repr(scene.view(CAT))).lower()
    assert "a ball of fire" in told
    assert not [word for word in ("wand of", "6d6", "charges left", "fire balls") if word in told]


@pytest.mark.parametrize("truth", ["Wand of cold: 0 charges", "Staff of healing", "Wand of trap detection: 2 charges"])
def test_a_failure_reads_as_a_plain_stick_does(truth):
    magic, plain = found(f"Stick = {truth}"), found("Stick")
    for scene in (magic, plain):
        scene.do(using(scene, ["orc"], use="nonsense"), by=CAT)
    assert magic.read_by(CAT) == plain.read_by(CAT)
    assert magic.view(CAT) == plain.view(CAT)


def test_a_hand_takes_one_ring():
    scene = having("Ring of protection +1", scene=having("Ring", scene=having("Gold ring", worn=True), worn=True))
    assert "each hand" in scene.refused(Equip("mage", last(scene).id), by=CAT).message


# Wands and staves.


@pytest.mark.parametrize(
    ("name", "use", "dice"),
    [(f"Wand of {each}", "", 6) for each in ("cold", "fire balls", "lightning bolts")]
    + [(f"Staff of {each}", use, 8) for each in ("power", "wizardry") for use in ("cold", "ball", "bolt")],
)
def test_a_blast_is_halved_by_a_save(name, use, dice):
    scene = Scene().foe(hp=60).foe("ogre", hp=60)
    used(f"{name}: 5 charges", [3] * dice + [FAIL, PASS], ["orc", "ogre"], scene=scene, use=use)
    assert (scene["orc"].hp, scene["ogre"].hp, last(scene).truth.charges) == (60 - 3 * dice, 60 - 3 * dice // 2, 4)


@pytest.mark.parametrize(
    ("name", "dice", "barred", "seconds"),
    [
        ("Wand of fear: 2 charges", [], "attack", 30 * 6),
        ("Drums of panic", [], "attack", 30 * 6),
        ("Wand of paralysation: 2 charges", [], "act", 6 * TURN),
        ("Mirror of life trapping", [], "act", None),
    ],
)
def test_a_failed_save_takes_a_foe_out(name, dice, barred, seconds):
    scene = used(name, [*dice, FAIL, PASS], ["orc", "ogre"], scene=Scene().foe().foe("ogre"))
    assert (scene["orc"].can(barred), scene["ogre"].can(barred)) == (False, True)
    assert not seconds or lasts(scene, "orc") == seconds


def test_the_horn_hurts_even_on_a_save_and_sounds_once_a_turn():
    scene = used("Horn of blasting", [3, 4, PASS], ["orc"])
    assert (scene["orc"].hp, marks(scene, "orc")) == (53, [])
    assert "this turn" in scene.view(CAT).cards["mage"].barred_items[last(scene).id].reason
    scene.game.clock.now += TURN
    assert not scene.view(CAT).cards["mage"].barred_items[last(scene).id]


def test_a_staff_heals_each_once_a_day_and_rescues():
    scene = used("Staff of healing", [4], ["fighter"], "cleric", Scene().hurt("fighter", 8))
    assert scene["fighter"].hp == 7
    assert "today" in scene.refused(using(scene, ["fighter"], "cleric")).message
    scene.hurt("thief", 12).overrule(using(scene, ["thief"], "cleric"))
    assert scene.health("thief") == (1, None)


@pytest.mark.parametrize(("name", "bonus"), [("striking", 0), ("power", 0), ("wizardry", 1)])
def test_a_charge_makes_a_blow_do_2d6_in_a_magic_users_hands(name, bonus):
    scene = used(f"Staff of {name}: 3 charges", use="strike")
    assert scene.needs("mage", "orc", last(scene).id) == 10 - bonus
    assert scene.attack("mage", "orc", [15, 6, 5], last(scene).id)["orc"].hp == 49 - bonus
    assert scene.attack("mage", "orc", [15, 4], last(scene).id)["orc"].hp == 45 - 2 * bonus


def test_the_snake_holds_whom_it_hits():
    scene = having("Staff of snakes", "cleric")
    scene.attack("cleric", "orc", [9, 2], last(scene, "cleric").id)
    scene.do(AnswerPower(scene.game.owed()[0].token), [3, FAIL])
    assert (scene["orc"].hp, scene["orc"].is_helpless, lasts(scene, "orc")) == (57, True, 3 * TURN)


def test_the_rod_drains_one_item_once():
    scene = having("Ring of protection", "fighter", worn=True)
    used("Rod of cancellation", targets=["fighter"], scene=scene, choice=last(scene, "fighter").id)
    assert (scene.needs("orc", "fighter"), last(scene).truth.charges) == (10, 0)


def test_a_negated_wand_keeps_its_charge_and_does_nothing():
    scene = having("Wand of cold: 2 charges", "thief").set("thief", character_class="elf")
    used("Wand of negation: 2 charges", targets=["thief"], scene=scene).do(using(scene, ["orc"], "thief"))
    assert (scene["orc"].hp, last(scene, "thief").truth.charges) == (60, 2)


def test_a_wand_polymorphs_on_a_failed_save():
    assert used("Wand of polymorph: 2 charges", [FAIL], ["orc"], choice="mule")["orc"].sheet.name == "Mule"
    assert used("Potion of polymorph self", [LASTS], choice="kobold")["mage"].form.name == "Kobold"


@pytest.mark.parametrize(
    ("name", "dice", "monster", "hit_dice"),
    [
        ("Ring of djinni summoning", 7, "Djinni", "7+1"),
        ("Efreeti bottle", 10, "Efreeti", "10"),
        ("Wand of illusion: 2 charges", 0, "Phantasm", "1"),
        *[(f"{each} elemental summoning device", 12, each, "12") for each in ("Air", "Earth", "Fire", "Water")],
    ],
)
def test_a_servant_comes(name, dice, monster, hit_dice):
    [servant] = [each for each in used(name, [4] * dice).game.creatures.values() if each.summoned]
    assert (servant.sheet.name.split()[0], servant.sheet.hd, servant.side) == (monster, hit_dice, "Party")


def test_enemies_and_magic_are_shown():
    assert not used("Wand of enemy detection: 2 charges", scene=Scene().foe(hidden=True))["orc"].hidden
    scene = used("Wand of magic detection: 2 charges", scene=Scene().do(GiveLoot("Ring = Ring of weakness\nPebble")))
    assert [each.glows for each in scene.game.stash.items] == [True, False]


@pytest.mark.parametrize(
    ("name", "dice"),
    [
        ("Helm of telepathy", []),
        ("Medallion of ESP, 30 ft", [3]),
        ("Medallion of ESP, 90 ft", []),
        ("Potion of ESP", [1]),
    ],
)
def test_a_hidden_mind_is_sensed(name, dice):
    assert "senses living minds" in used(name, dice, scene=Scene().foe(hidden=True)).read_by(CAT)


# Control.


@pytest.mark.parametrize(
    ("name", "like", "dice"),
    [
        ("Potion of animal control", "normal_wolf", [1, 1, 1, LASTS, LASTS]),
        ("Potion of dragon control", "white_dragon", [1, LASTS, LASTS]),
        ("Potion of giant control", "hill_giant", [1, LASTS, LASTS]),
        ("Potion of human control", "bandit", [LASTS, FAIL, LASTS]),
        ("Potion of plant control", "treant", [LASTS, LASTS]),
        ("Potion of undead control", "zombie", [1, 1, 1, LASTS, LASTS]),
        ("Ring of controlling animals", "normal_wolf", [1]),
        ("Ring of controlling plants", "treant", []),
    ],
)
def test_control_takes_its_own_kind(name, like, dice):
    scene = used(name, dice, ["orc", "it"], scene=Scene().foe().foe("it", like=like))
    assert (scene["orc"].is_subdued, scene["it"].is_subdued) == (False, True)


@pytest.mark.parametrize("name", ["Ring of controlling humans", "Staff of commanding: 3 charges"])
@pytest.mark.parametrize(("face", "charmed"), [(17, True), (18, False)])
def test_humans_save_at_minus_2(name, face, charmed):
    assert used(name, [face], ["orc"], scene=Scene().foe(tags=("human",)))["orc"].is_subdued == charmed


@pytest.mark.rule("potions")
def test_control_that_is_drunk_early_waits_for_one_use():
    scene = used("Potion of undead control", [LASTS]).foe("zombie", like="zombie")
    assert scene.do(UsePower("mage", "control", ["zombie"]), [1, 1, 1, LASTS], by=CAT)["zombie"].is_subdued
    assert "left" in scene.refused(UsePower("mage", "control", ["zombie"])).message


# Potions.


@pytest.mark.rule("potions")
def test_only_the_gm_knows_how_long_a_potion_lasts():
    short, long = (used("Potion of speed", [face]) for face in (1, 6))
    assert (lasts(short, "mage"), lasts(long, "mage")) == (7 * TURN, 12 * TURN)
    assert (short.read_by(CAT), short.view(CAT)) == (long.read_by(CAT), long.view(CAT))
    assert short.view(GM).row("mage").marks[0].left == "7 turns"


@pytest.mark.rule("potions")
def test_two_lasting_potions_sicken_but_healing_mixes():
    scene = used("Healing potion", [2], scene=used("Potion of flying", [LASTS]).hurt("mage", 5))
    assert (scene["mage"].hp, marks(scene, "mage")) == (8, ["Flying"])
    used("Potion of speed", scene=scene)
    assert (marks(scene, "mage"), lasts(scene, "mage"), scene["mage"].is_helpless) == (["Sick"], 3 * TURN, True)


def test_a_healing_potion_ends_paralysis_instead():
    scene = Scene().hurt("fighter", 5).do(AddCondition(["fighter"], "Paralysed"))
    used("Potion of healing", targets=["fighter"], scene=scene)
    assert (scene["fighter"].hp, marks(scene, "fighter")) == (5, [])


def test_poison_passes_for_any_potion():
    scene = found("Potion = Potion of poison")
    assert scene.do(using(scene), by=CAT).save(FAIL).health("mage") == (0, "poisoned")


def test_invulnerability_turns_on_a_second_drink_in_a_week():
    scene = used("Potion of invulnerability", [LASTS], who="fighter")
    assert (scene.needs("orc", "fighter"), saves_on(scene, "fighter", "death")) == (12, 10)
    used("Potion of invulnerability", [LASTS], who="fighter", scene=scene.set("fighter", conditions=[]))
    assert (scene.needs("orc", "fighter"), saves_on(scene, "fighter", "death")) == (8, 14)


def test_heroism_lends_three_levels_and_their_hit_points_go_first():
    scene = used("Potion of heroism", [LASTS, 4, 4, 4], who="fighter")
    assert (scene["fighter"].hp, scene.needs("fighter", "orc"), saves_on(scene, "fighter", "poison")) == (22, 8, 10)
    scene.hurt("fighter", 11)["fighter"].conditions[0].until = 0
    scene.start(PARTY_FIRST)
    assert (scene["fighter"].hp, scene["fighter"].max_hp) == (10, 10)
    assert used("Potion of heroism", [LASTS])["mage"].max_hp == 10


def test_speed_doubles_moves_and_attacks():
    scene = used("Potion of speed", [LASTS], who="fighter")
    assert (speed(scene, "fighter"), scene.attack("fighter", "orc", [15, 1, 15, 2])["orc"].hp) == (80, 57)


@pytest.mark.parametrize("name", ["Potion of giant strength", "Potion of growth"])
def test_damage_is_doubled(name):
    assert used(name, [LASTS], who="fighter").attack("fighter", "orc", [15, 4])["orc"].hp == 52


@pytest.mark.parametrize("name", ["Potion of diminution", "Potion of gaseous form"])
def test_the_tiny_and_the_gaseous_cannot_attack(name):
    assert not used(name, [LASTS])["mage"].can("attack")


def test_gas_is_safe_from_ordinary_weapons():
    scene = used("Potion of gaseous form", [LASTS]).foe("troll", thac0=15)
    assert (scene.needs("troll", "mage"), scene.attack("troll", "mage", [19, 6])["mage"].hp) == (17, 10)


@pytest.mark.parametrize("drunk", [True, False])
def test_fire_resistance(drunk):
    def scene():
        return used("Potion of fire resistance", [LASTS]) if drunk else having("Ring of fire resistance", worn=True)

    assert (blast(scene(), "mage", "3d6", [1, 3, 4], "magic"), blast(scene(), "mage", "1d6", [6])) == (4, 10)
    assert (saves_on(scene(), "mage", "breath", "fire"), saves_on(scene(), "mage", "breath", "cold")) == (14, 16)


# Getting about, and out of sight.


@pytest.mark.parametrize(
    ("name", "dice", "use", "feet"),
    [
        ("Potion of flying", [LASTS], "", 120),
        ("Boots of speed", [], "", 80),
        ("Broom of flying", [], "alone", 80),
        ("Broom of flying", [], "passenger", 60),
        ("Flying carpet", [], "alone", 100),
        ("Flying carpet", [], "two", 60),
    ],
)
def test_feet_in_a_round(name, dice, use, feet):
    assert speed(used(name, dice, use=use)) == feet


@pytest.mark.parametrize(("name", "dice"), [("Potion of levitation", [LASTS]), ("Boots of levitation", [])])
def test_one_who_levitates_is_out_of_reach(name, dice):
    assert "cannot reach" in used(name, dice).attack("orc", "mage", []).read_by(CAT)


@pytest.mark.parametrize(
    ("name", "dice"), [("Potion of invisibility", [LASTS]), ("Ring of invisibility", []), ("Elven cloak and boots", [])]
)
def test_invisibility_ends_with_an_attack(name, dice):
    scene = used(name, dice)
    assert not scene["mage"].can("be_seen")
    assert scene.attack("mage", "orc", [2])["mage"].can("be_seen")


def test_a_rings_power_ends_when_it_comes_off():
    scene = used("Ring of invisibility")
    assert scene.do(Equip("mage", last(scene).id, on=False))["mage"].can("be_seen")


def test_the_helm_teleports_once_until_it_is_renewed():
    scene = used("Helm of teleportation", [50])
    assert "vanishes" in scene.read_by(CAT)
    assert "used up" in scene.refused(using(scene, use="barely")).message
    scene.do(SetTruth("mage", last(scene).id, "Helm of teleportation", magic=True, renew=True)).do(using(scene), [50])


# Things that are worn.


@pytest.mark.parametrize(
    ("name", "needs", "dealt"),
    [("Gauntlets of ogre power", 7, 7), ("Ring of weakness", 13, 1), ("Girdle of giant strength", 3, 8)],
)
def test_strength_works_known_or_not(name, needs, dealt):
    scene, plain = found(f"Thing = {name}", "fighter"), found("Thing", "fighter")
    for each in (scene, plain):
        each.do(Equip("fighter", last(each, "fighter").id))
    assert scene.view(ANN) == plain.view(ANN)
    assert (scene.needs("fighter", "orc"), scene.attack("fighter", "orc", [19, 4])["orc"].hp) == (needs, 60 - dealt)
    assert name not in scene.read_by(ANN)


@pytest.mark.parametrize(
    ("name", "needs", "death", "spells"),
    [
        ("Ring of protection", 11, 11, 15),
        ("Ring of protection +1, 5 ft radius", 11, 11, 15),
        ("Displacer cloak", 12, 12, 14),
    ],
)
def test_protection(name, needs, death, spells):
    scene = having(name, "fighter", worn=True)
    assert scene.needs("orc", "fighter") == needs
    assert (saves_on(scene, "fighter", "death"), saves_on(scene, "fighter", "spells")) == (death, spells)


def test_a_bag_holds_10_000_coins():
    scene = having("10,300 gp", scene=having("Bag of holding", worn=True))
    assert load(scene.game.book, scene["mage"]).value == 300


def test_regeneration_is_1_a_round_but_not_of_burns():
    scene = having("Ring of regeneration", worn=True).hurt("mage", 1)
    assert blast(scene, "mage", "1d6", [3]) == 6
    scene.start(PARTY_FIRST).next_round(PARTY_FIRST).next_round(PARTY_FIRST)
    assert scene["mage"].hp == 7


def test_a_helm_changes_alignment_once():
    scene = having("Helm of alignment changing")
    assert scene.do(Equip("mage", last(scene).id), [2]).hurt("mage", 1)["mage"].sheet.alignment == "chaotic"


def test_a_helm_reads_any_language():
    scene = having("Helm of reading languages and magic", "fighter", worn=True)
    scene.do(SetTruth("fighter", "sword", text="Bite", language="Orcish"))
    assert "Bite" in scene.do(ReadItem("fighter", "fighter", "sword")).read_by(ANN)


def test_a_ring_turns_a_spell_on_its_caster():
    scene = having("Ring of spell turning: 1 charge", worn=True).do(Cast("orc", "m_magic_missile", ["mage"]), [4])
    assert (scene["mage"].hp, scene["orc"].hp) == (10, 55)
    assert scene.do(Cast("orc", "m_magic_missile", ["mage"]), [4])["mage"].hp == 5


def test_a_scarab_soaks_up_a_finger_of_death():
    scene = having("Scarab of protection", worn=True).do(Cast("orc", "c_finger_of_death", ["mage"]), [3, 4])
    assert (scene.saves, last(scene).truth.charges) == ([], 6)


def test_a_ring_stores_spells_for_anyone():
    scene = having("Ring of spell storing", "fighter")
    scene.do(Equip("fighter", last(scene, "fighter").id), [1, 20, 1, 1])
    assert "holds Cure Light Wounds" in scene.read_by(ANN)
    assert scene.hurt("mage", 5).do(using(scene, ["mage"], "fighter"), [2], by=ANN)["mage"].hp == 8
    assert "used up" in scene.refused(using(scene, ["mage"], "fighter")).message


# Scrolls.


@pytest.mark.parametrize(
    ("what", "like", "dice", "turns"),
    [("undead", "zombie", 5, 6), ("lycanthropes", "werewolf", 3, 6), ("elementals", "air_elemental_lesser", 0, 2)],
)
def test_a_circle_keeps_its_kind_off(what, like, dice, turns):
    scene = used(f"Scroll of protection from {what}", [1] * dice, ["thief"], scene=Scene().foe().foe("it", like=like))
    assert (last(scene).ware, lasts(scene, "mage")) == ("dagger", turns * TURN)
    assert "cannot reach" in scene.attack("it", "thief", []).read_by(CAT)
    assert scene.attack("orc", "thief", [15, 2])["thief"].hp == 8


def test_no_magic_crosses_the_circle():
    scene = used("Scroll of protection from magic", [2])
    assert (blast(scene, "mage", "1d6", [6], "magic"), scene["mage"].can("cast")) == (10, False)


def test_a_glance_tells_a_scroll_or_brings_its_curse():
    scene = found("Scroll = Scroll of protection from undead")
    assert last(scene.do(ReadItem("mage", "mage", last(scene).id), by=CAT)).truth.identified
    scene = found("Scroll = Cursed scroll")
    scene.do(ReadItem("mage", "mage", last(scene).id), by=CAT)
    assert (last(scene).ware, scene["mage"].condition("curse").effects[0].how) == ("dagger", "half")
    assert "Cursed" not in scene.read_by(CAT)
