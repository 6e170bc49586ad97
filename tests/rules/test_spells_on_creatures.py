"""What each spell does to creatures, with the figures of the SRD."""

import pytest

from rules.bx.characters import numbers
from rules.bx.magic.grimoires import CastScroll, Inscribe
from rules.camp.rest import PassDays
from rules.combat.actions import Cast
from rules.combat.declarations import Declare
from rules.combat.item_use import UseItem
from rules.combat.morale import CheckMorale
from rules.combat.powers import UsePower
from rules.health.conditions import AddCondition, RemoveCondition
from rules.health.death import ConfirmDeath
from rules.health.hazards import Threaten
from rules.health.poison import Poison
from rules.party.tongues import Speak
from rules.state.afflictions import Condition
from rules.state.clock import DAY, TURN
from rules.state.effects import CastSpell, Damage, Power, Targets
from rules.state.items import Truth, Writing
from tests.rules.spells import cases, cast, caster, casting, names, plays, speed, summoned, wait
from tests.rules.table import ANN, BEN, CAT, FAIL, PARTY_FIRST, PASS, Scene

pytestmark = pytest.mark.rule("spell-effects")


def scene(preset="house"):
    return Scene(preset).foe(hp=30, tags=("person",)).foe("bones", like="skeleton")


@cases("key, dice, hp", [("c_cure_light_wounds", [3], 5), ("c_cure_serious_wounds", [3, 2], 8)])
def test_healing(key, dice, hp):
    assert cast(scene().hurt("fighter", 9), key, "fighter", dice)["fighter"].hp == hp


@cases(
    "key, level, dice, lost",
    [
        ("c_cause_light_wounds", 2, [3], 4),
        ("c_cause_serious_wounds", 6, [3, 2], 7),
        ("m_magic_missile", 5, [3], 4),
        ("m_magic_missile", 6, [1, 2, 3], 9),
        ("m_magic_missile", 11, [1] * 5, 10),
        ("m_fire_ball", 5, [4] * 5 + [FAIL], 20),
        ("m_lightning_bolt", 6, [3] * 6 + [PASS], 9),
    ],
)
def test_damage(key, level, dice, lost):
    assert cast(scene(), key, "orc", dice, level=level)["orc"].hp == 30 - lost


@pytest.mark.parametrize(("dice", "hp"), [([9], 30), ([10, 3], 26)])
def test_in_a_fight_a_wounding_touch_must_hit(dice, hp):
    s, key = scene().prepare("cleric", "c_cause_light_wounds"), "c_cause_light_wounds"
    assert cast(s.start().do(Declare("cleric", key)).advance(PARTY_FIRST), key, "orc", dice)["orc"].hp == hp


@cases(
    "key, use, dice, faculty, turns",
    [
        ("c_cause_fear", "", [FAIL], "attack", 2),
        ("c_hold_person", "", [17], "act", 9),
        ("m_hold_person", "", [17], "act", 5),
        ("m_hold_monster", "", [17], "act", 11),
        ("c_light", "blind", [FAIL], "see", 12),
        ("m_light", "blind", [FAIL], "see", 11),
        ("c_darkness", "blind", [FAIL], "see", 12),
        ("m_darkness", "blind", [FAIL], "see", 11),
        ("c_continual_light", "blind", [FAIL], "see", None),
        ("m_continual_darkness", "blind", [FAIL], "see", None),
        ("c_silence_15_radius", "area", [], "cast", 12),
        ("c_silence_15_radius", "creature", [FAIL], "speak", 12),
        ("m_sleep", "", [1, 1, 1, 2, 3, 4], "act", 10),
        ("m_web", "", [2, 3], "attack", 5),
        ("m_flesh_to_stone", "", [13], "act", None),
        ("c_insect_plague", "", [], "attack", 144),
        ("m_growth_of_plants", "", [], "move", None),
        ("m_massmorph", "", [], "be_seen", None),
        ("m_invisibility", "", [], "be_seen", None),
        ("m_invisibility_10_radius", "", [], "be_seen", None),
        ("m_phantasmal_force", "attack", [3, FAIL], "act", 3),
    ],
)
def test_what_a_fifth_level_caster_bars_and_for_how_long(key, use, dice, faculty, turns):
    s = cast(scene(), key, "orc", dice, use=use, level=5)
    until = s["orc"].barred_by(faculty).until
    assert (until and (until - s.game.clock.now) / TURN) == turns


@pytest.mark.parametrize(
    ("key", "like", "dice"),
    [
        ("m_hold_person", "red_dragon", []),
        ("m_charm_person", "troll", []),
        ("m_hold_monster", "wight", []),
        ("m_charm_monster", "zombie", []),
        ("m_sleep", "minotaur", [8, 8, 1, 1, 1, 1]),
        ("m_death_spell", "hill_giant", [8] * 4),
        ("m_feeblemind", "ogre", []),
        ("c_growth_of_animal", "griffon", []),
        ("c_insect_plague", "bugbear", []),
        ("c_snake_charm", "orc", [1]),
        ("m_disintegrate", "gargoyle", []),
        ("c_dispel_evil", "troll", []),
    ],
)
def test_a_spell_passes_over_what_it_cannot_affect(key, like, dice):
    s = cast(Scene().foe("it", like=like), key, "it", dice, level=9)
    assert (s["it"].conditions, s["it"].is_active) == ([], True)


def test_sleep_takes_an_ogre_alone_and_not_in_a_crowd():
    s, dice = scene().foe("ogre", like="ogre"), [1, 1, 1, 1, 1, 1]
    assert not cast(s, "m_sleep", "ogre orc", dice)["ogre"].is_helpless
    assert cast(s, "m_sleep", "ogre", dice)["ogre"].is_helpless


def test_hold_person_takes_1d4_of_a_group_with_no_penalty():
    s = scene().foe("b", tags=("person",)).foe("c", tags=("person",))
    cast(s, "c_hold_person", "orc b c", [2, 15, 16])
    assert [s[each].is_helpless for each in ("orc", "b", "c")] == [True, False, False]


@plays("c_snake_charm")
def test_snakes_are_charmed_for_a_hit_die_a_level(key):
    s = Scene().foe("a", like="pit_viper").foe("b", like="pit_viper")
    cast(s, key, "a b", [2], level=3, use="calm")
    assert (s["a"].can("attack"), s["b"].can("attack")) == (False, True)
    assert s["a"].conditions[0].until == s.game.clock.now + 3 * TURN


@plays("m_charm_person m_charm_monster")
def test_the_charmed_are_beaten_until_a_weekly_save(key):
    s = cast(scene(), key, "orc", [15])
    assert wait(s, "7 days", [15])["orc"].is_subdued
    assert not wait(s, "7 days", [16])["orc"].is_subdued


@plays("m_feeblemind")
def test_feeblemind_is_saved_against_at_minus_4(key):
    assert not cast(scene(), key, "mage").save(18)["mage"].can("cast")
    assert cast(scene(), key, "mage").save(19)["mage"].can("cast")


@cases(
    "key, use, target, dice",
    [
        ("c_finger_of_death", "", "orc", [11]),
        ("m_disintegrate", "", "orc", [11]),
        ("m_death_spell", "", "orc", [1, 1, 1, 1, 11]),
        ("c_raise_dead", "destroy", "bones", [15]),
        ("c_cure_disease", "slime", "slime", []),
        ("c_dispel_evil", "one monster", "bones", [17]),
    ],
)
def test_destroying(key, use, target, dice):
    assert not cast(scene().foe("slime", like="green_slime"), key, target, dice, use=use)[target].is_active


def test_what_saves_against_dispel_evil_runs():
    assert not cast(scene(), "c_dispel_evil", "bones", [18])["bones"].can("attack")


@cases(
    "key, use, tag",
    [
        ("c_cure_light_wounds", "paralysis", "paralysis"),
        ("c_cure_disease", "cure", "disease"),
        ("c_remove_curse", "", "curse"),
        ("m_remove_curse", "", "curse"),
        ("c_dispel_evil", "curse", "curse"),
        ("c_remove_fear", "", "fear"),
        ("m_stone_to_flesh", "", "petrification"),
        ("c_remove_quest", "", "quest"),
        ("m_remove_geas", "", "geas"),
        ("m_transmute_mud_to_rock", "", "mud"),
        ("m_dispel_magic", "", "spell"),
    ],
)
def test_a_cure_ends_its_own_trouble_and_no_other(key, use, tag):
    s = scene().set("fighter", conditions=[Condition("Ill", "a", tags=(tag,)), Condition("Wet", "b")])
    assert names(cast(s, key, "fighter", use=use), "fighter") == ["Wet"]


@pytest.mark.parametrize(("face", "left"), [(80, 0), (81, 1)])
def test_dispelling_fails_5_in_100_for_each_level_short(face, left):
    s = cast(scene(), "c_bless", "fighter", level=9)
    assert len(cast(s, "m_dispel_magic", "fighter", [face], level=5)["fighter"].conditions) == left


@pytest.mark.parametrize(("face", "brave"), [(12, False), (13, True)])
def test_magical_fear_is_removed_on_a_save_at_1_a_level(face, brave):
    s = cast(scene(), "c_cause_fear", "orc", [FAIL])
    assert cast(s, "c_remove_fear", "orc", [face], level=3)["orc"].can("attack") == brave


@cases(
    "key, use, dice, attack, defence",
    [
        ("c_bless", "", [], 9, 10),
        ("c_blight", "", [FAIL], 11, 10),
        ("c_curse", "attack", [FAIL], 14, 10),
        ("m_curse", "attack", [FAIL], 14, 10),
        ("c_cause_disease", "", [1, 1, FAIL], 12, 10),
        ("c_protection_from_evil_10_radius", "", [], 10, 11),
        ("m_protection_from_evil_10_radius", "", [], 10, 11),
    ],
)
def test_attack_and_defence(key, use, dice, attack, defence):
    s = cast(scene().set("fighter", alignment="lawful"), key, "orc", dice, use=use)
    assert (s.needs("orc", "fighter"), s.needs("fighter", "orc")) == (attack, defence)


@pytest.mark.parametrize(("key", "dice", "broken"), [("c_bless", [], False), ("c_blight", [FAIL], True)])
def test_morale(key, dice, broken):
    s = cast(Scene().foe(), key, "orc", dice)
    assert s.do(CheckMorale("Foes"), [4, 4] if broken else [4, 5]).game.morale["Foes"].broken == broken


def test_a_curse_on_saves():
    s = cast(scene(), "c_curse", "orc", [FAIL], use="saves").do(Threaten(["orc"], "death", damage="3"), [13])
    assert s["orc"].hp == 27


@plays("c_protection_from_evil m_protection_from_evil")
def test_protection_spares_its_own_alignment_and_keeps_the_enchanted_off(key):
    s, who = cast(scene().foe("golem", tags=("enchanted",)).set("thief", alignment="chaotic"), key), caster(key)
    assert (s.needs("thief", who), s.needs("fighter", who)) == (11, 10)
    assert s.attack("golem", who, [])[who].hp == 10
    assert s.attack(who, "golem", [2]).attack("golem", who, [11, 3])[who].hp == 7


def test_a_monsters_alignment_counts():
    s = cast(
        Scene().set("mage", alignment="chaotic").foe(like="orc").foe("dwarf", like="dwarf"), "m_protection_from_evil"
    )
    assert (s.needs("orc", "mage"), s.needs("dwarf", "mage")) == (10, 11)
    assert "Orc is chaotic" in cast(s, "c_know_alignment", "orc").read_by(BEN)


def test_a_quick_foe_can_be_held_and_a_spell_casting_monster_feebleminded():
    s = Scene().foe().foe("medium", like="medium")
    assert cast(s, "c_hold_person", "orc", [FAIL])["orc"].is_helpless
    assert not cast(s, "m_feeblemind", "medium", [FAIL])["medium"].can("cast")


def test_a_boulder_is_no_normal_missile():
    s = cast(Scene().foe("giant", like="frost_giant"), "m_protection_from_normal_missiles", "fighter")
    assert s.attack("giant", "fighter", [15, 1, 1, 1], "1")["fighter"].hp == 7


@plays("m_shield")
def test_shield(key):
    s = cast(scene().give("fighter", "sling").give("fighter", "sling_bullet"), key)
    assert (s.needs("orc", "mage"), s.needs("fighter", "mage", "sling:shot")) == (15, 17)


@plays("m_protection_from_normal_missiles")
def test_plain_missiles_glance_off(key):
    s = cast(scene().give("fighter", "sling").give("fighter", "sling_bullet"), key, "orc")
    assert s.attack("fighter", "orc", [15, 3], "sling:shot").attack("fighter", "orc", [15, 2], "sword")["orc"].hp == 28


@cases("key, kind", [("c_resist_cold", "cold"), ("c_resist_fire", "fire")])
def test_resisting(key, kind):
    breath = Power(name="Breath", save="breath", tags=("breath", kind), effects=(Damage("2d6", kind, on_save="half"),))
    s = cast(scene().foe("drake", powers=(breath,)), key, "fighter")
    assert s.do(Threaten(["fighter"], name=kind, damage="5"))["fighter"].hp == 10
    assert s.do(UsePower("drake", "breath", ["fighter"]), [5, 5]).save(13)["fighter"].hp == 6


@plays("m_water_breathing")
def test_no_drowning(key):
    s = cast(scene(), key, "fighter").do(Threaten(["fighter", "thief"], name="Drowning", damage="4"))
    assert (s["fighter"].hp, s["thief"].hp) == (10, 6)


@plays("m_anti_magic_shell")
def test_no_spell_passes_the_shell(key):
    s = cast(cast(scene(), key), "c_cause_light_wounds", "mage", [6])
    assert (s["mage"].hp, s["mage"].can("cast")) == (10, False)


@plays("c_striking")
def test_striking_tells_on_one_weapon(key):
    s = cast(scene().give("fighter", "club"), key, choice="fighter/sword")
    assert s.attack("fighter", "orc", [15, 2, 6], "sword").attack("fighter", "orc", [15, 1], "club")["orc"].hp == 21


@plays("c_growth_of_animal")
def test_a_grown_animal_does_double_damage(key):
    assert cast(Scene().foe(tags=("animal",)), key, "orc").attack("orc", "fighter", [15, 3])["fighter"].hp == 4


@cases(
    "key, use, dice, feet",
    [
        ("m_fly", "", [1], 120),
        ("m_haste", "", [], 80),
        ("m_transmute_rock_to_mud", "", [1, 1, 1], 4),
        ("m_control_weather", "fog", [], 20),
    ],
)
def test_speed(key, use, dice, feet):
    s = cast(scene(), key, "fighter", dice, use=use)
    assert speed(s, "fighter") == feet


def test_haste_doubles_attacks():
    assert cast(scene(), "m_haste", "fighter").attack("fighter", "orc", [15, 2, 15, 3])["orc"].hp == 25


@plays("m_floating_disc")
def test_the_disc_takes_5000_coins(key):
    s = scene()
    s["mage"].pack.coins = {"gp": 5_100}
    assert numbers.load(s.game.book, cast(s, key)["mage"]).value == 100


@plays("m_levitate")
def test_only_fliers_reach_someone_aloft(key):
    s = cast(scene().foe("bat", tags=("flying",)), key).attack("orc", "mage", []).attack("mage", "orc", [])
    assert s.attack("bat", "mage", [15, 2])["mage"].hp == 8


@plays("m_mirror_image")
def test_each_attack_takes_an_image(key):
    s = cast(scene(), key, dice=[2]).attack("orc", "mage", []).attack("orc", "mage", [])
    assert s.attack("orc", "mage", [15, 2])["mage"].hp == 8


def test_invisibility_ends_with_an_attack_and_bars_aimed_spells():
    s = cast(scene(), "m_invisibility", "orc")
    assert "cannot see" in s.refused(casting(s, "m_magic_missile", "orc")).message
    assert s.attack("orc", "mage", [2])["orc"].can("be_seen")


@plays("m_detect_invisible")
def test_seeing_the_invisible(key):
    s = scene().foe("imp", hidden=True).foe("spy", hidden=True).do(AddCondition(["imp"], "Invisible"))
    assert (cast(s, key).needs("mage", "imp"), s.needs("fighter", "imp"), s["spy"].hidden) == (10, 14, True)


@cases("key, elf", [("c_darkness", 10), ("m_darkness", 10), ("c_continual_darkness", 14), ("m_continual_darkness", 14)])
def test_infravision_pierces_only_the_lesser_darkness(key, elf):
    s = cast(scene().set("thief", character_class="elf"), key, "orc")
    assert (s.needs("fighter", "orc"), s.needs("thief", "orc")) == (14, elf)


@plays("m_confusion")
def test_confusion_is_rolled_each_round_and_the_strong_may_save(key):
    s = Scene().foe().foe("ogre", hd="2+1").prepare("mage", key).start().do(Declare("mage", key)).advance(PARTY_FIRST)
    cast(s, key, "orc ogre", [1, 1, 1, 3, 4, PASS])
    assert (s["orc"].can("attack"), names(s, "ogre")) == (False, ["Confusion"])
    s.end_turn().advance([1, 1, FAIL, 6, 6])
    assert [names(s, each)[1:] for each in ("orc", "ogre")] == [
        ["Confused: attacks the caster's side"],
        ["Confused: attacks its own side"],
    ]


@plays("m_cloudkill")
def test_the_fog_hurts_all_and_kills_the_weak(key):
    s = wait(cast(Scene().foe().foe("troll", hd="5"), key, "orc troll"), "2 rounds", [12, 11])
    assert (s["orc"].is_dead, s["troll"].hp) == (True, 8)


def test_a_wasting_disease_defies_healing_and_kills():
    s = cast(scene().hurt("fighter", 8), "c_cause_disease", "fighter", [1, 1]).save(FAIL)
    assert cast(s, "c_cure_light_wounds", "fighter")["fighter"].hp == 2
    assert s.do(PassDays(s.game.clock.token, 1), [6])["fighter"].hp == 5
    assert wait(s, "1 day")["fighter"].is_dead


def corpse():
    return Scene("classic").hurt("fighter", 20).do(ConfirmDeath("fighter"))


@plays("c_raise_dead")
def test_raising_has_four_days_a_level_above_7_and_leaves_two_weeks_of_weakness(key):
    s = wait(corpse(), "5 days")
    assert "too long" in s.refused(casting(s, key, "fighter", level=8)).message
    cast(s, key, "fighter", level=9).do(PassDays(s.game.clock.token, 1), [3])
    assert (s.health("fighter"), s["fighter"].can("attack")) == ((1, None), False)
    assert s["fighter"].conditions[0].until == s.game.clock.now + 13 * DAY


@plays("m_reincarnation")
def test_reincarnation_rolls_the_new_body_for_the_gm(key):
    s = cast(corpse(), key, "fighter", [3, 2])
    assert (s["fighter"].is_dead, "body is 3" in s.entries[-1].text, "body" in s.read_by(ANN)) == (False, True, False)


@plays("c_neutralize_poison")
def test_those_whom_poison_killed_come_back_within_ten_rounds(key):
    def poisoned(rounds):
        return wait(Scene("classic").do(Poison(["fighter"])).save(FAIL), f"{rounds} rounds")

    assert cast(poisoned(10), key, "fighter").health("fighter") == (1, None)
    for s in (poisoned(11), corpse()):
        assert s.refused(casting(s, key, "fighter")).overrulable


@cases(
    "key, use, dice, band",
    [
        ("c_sticks_to_snakes", "", [1, 2, 50, 4, 4, 4], ["Conjured Snake"] * 3),
        ("m_animate_dead", "skeletons", [4] * 9, ["Skeleton"] * 9),
        ("m_animate_dead", "zombies", [4] * 8, ["Zombie"] * 4),
        ("m_conjure_elemental", "fire", [4] * 16, ["Fire Elemental (Greater)"]),
        ("m_invisible_stalker", "", [4] * 8, ["Invisible Stalker"]),
        ("m_control_weather", "tornado", [4] * 12, ["Tornado"]),
        ("m_phantasmal_force", "monster", [], ["Phantasm"]),
    ],
)
def test_the_summoned_join_the_party_until_dispelled(key, use, dice, band):
    s = cast(Scene(), key, dice=dice, use=use, level=9)
    assert [(each.name, each.side) for each in summoned(s)] == [(name, "Party") for name in band]
    s.set("cleric", level=9).prepare("cleric", "m_dispel_magic")
    assert not summoned(s.do(Cast("cleric", "m_dispel_magic", [each.id for each in summoned(s)])))


def test_snakes_are_sticks_again_after_6_turns_and_half_have_no_venom():
    s = cast(Scene(), "c_sticks_to_snakes", dice=[1, 1, 51, 4, 4])
    assert [each.sheet.powers for each in summoned(wait(s, "5 turns"))] == [(), ()]
    assert not summoned(wait(s, "1 turn"))


def test_an_elemental_turns_on_a_summoner_who_is_hurt_and_comes_once_a_day():
    s = cast(Scene(), "m_conjure_elemental", dice=[4] * 16, use="air").hurt("mage", 1)
    assert [each.side for each in summoned(s)] == ["Foes"]
    assert "again this day" in s.refused(casting(s, "m_conjure_elemental", use="air")).message


def test_a_player_dismisses_an_elemental_from_the_card():
    s = cast(Scene(), "m_conjure_elemental", dice=[4] * 16, use="air")
    [offer] = [each for each in s.view(CAT).cards["mage"].offers if each.label == "End concentrating"]
    assert (summoned(s.do(offer.command, by=CAT)), names(s, "mage")) == ([], [])


@plays("m_polymorph_self")
def test_a_borrowed_body(key):
    s = scene()
    assert "too many Hit Dice" in s.refused(casting(s, key, choice="red dragon", level=7)).message
    assert "has no" in s.refused(casting(s, key, choice="zzz"), by=CAT).message
    cast(s, key, choice="ogre")
    assert (s.needs("orc", "mage"), speed(s, "mage"), s["mage"].can("cast")) == (14, 30, False)
    assert s.attack("mage", "orc", [15, 10])["orc"].hp == 20
    assert wait(s, "13 turns").needs("orc", "mage") == 10


@plays("m_polymorph_others")
def test_a_victim_keeps_its_hit_points_and_turns_back(key):
    assert cast(scene(), key, "orc", [FAIL], choice="ogre")["orc"].sheet.name == "Orc"
    s = cast(scene(), key, "orc", [FAIL], choice="giant rat")
    assert (s["orc"].sheet.name, s["orc"].hp) == ("Giant Rat", 30)
    assert s.do(RemoveCondition("orc", s["orc"].conditions[0].id))["orc"].sheet.name == "Orc"
    assert cast(s, key, "orc", [FAIL], choice="giant rat").hurt("orc", 30)["orc"].sheet.name == "Orc"


@pytest.mark.parametrize(("use", "dice", "health"), [("barely", [50], 10), ("often", [81, 2, 1, 2], 7)])
@plays("m_teleport")
def test_a_teleport_may_end_in_a_fall(key, use, dice, health):
    assert cast(scene(), key, "fighter", dice, use=use)["fighter"].hp == health


@pytest.mark.parametrize(("use", "face"), [("barely", 76), ("often", 91), ("studied", 100)])
def test_or_in_the_ground(use, face):
    assert cast(scene(), "m_teleport", "fighter", [face], use=use)["fighter"].is_dead


@cases("key, language, written", [("c_speak_with_animals", "Animals", False), ("c_speak_with_plants", "Plants", False)])
def test_only_the_caster_follows_the_talk(key, language, written):
    s = cast(scene(), key).do(Speak(language, "North.", written))
    assert ("North" in s.read_by(BEN), "North" in s.read_by(ANN)) == (True, False)


@plays("m_read_languages")
def test_any_writing_is_read_but_no_speech(key):
    s = cast(scene(), key).do(Speak("Dragon", "Gold.", True)).do(Speak("Dragon", "Run."))
    assert ("Gold" in s.read_by(CAT), "Run" in s.read_by(CAT)) == (True, False)


@plays("m_read_magic")
def test_read_magic_opens_a_scroll_that_then_asks_which_use(key):
    s = cast(scene().give("mage", "scroll").do(Inscribe("mage", "scroll", "m_light")), key)
    assert not s.do(CastScroll("mage", "scroll", "m_light", ["orc"], "blind"), [FAIL], by=CAT)["orc"].can("see")


@plays("c_detect_magic m_detect_magic")
def test_magic_shows_for_as_long_as_the_spell_lasts(key):
    s = cast(scene().foe("golem", tags=("enchanted",)), key).give("thief", "club", truth=Truth("Club +1", 1))
    assert "Aglow with magic: Golem." in s.read_by(ANN)
    assert wait(s, "1 turn")["thief"].pack.find("club").glows
    assert not wait(wait(s, "1 turn").give("thief", "staff", truth=Truth()), "1 turn")["thief"].pack.find("staff").glows


@plays("c_detect_evil m_detect_evil")
def test_a_cursed_thing_shows_as_evil(key):
    s = scene().give("thief", "club", truth=Truth("Club of woe", -1, cursed=True)).give("thief", "staff", truth=Truth())
    assert "Aglow with evil: Club." in cast(s, key).read_by(ANN)


@plays("c_know_alignment")
def test_alignment(key):
    assert "Thief is chaotic" in cast(scene().set("thief", alignment="chaotic"), key, "thief").read_by(BEN)


@cases("key, level, rations", [("c_create_food", 8, 12), ("c_create_food", 10, 36)])
def test_food(key, level, rations):
    assert cast(scene(), key, level=level).carried("cleric", "ration") == rations


@plays("c_purify_food_and_water")
def test_bandages(key):
    assert cast(scene().give("thief", "used_bandage", 2), key).carried("thief", "bandage") == 2


def test_an_unknown_use_is_refused_with_those_that_there_are():
    s = scene()
    assert "make light or blind or cancel darkness" in s.refused(casting(s, "m_light", use="dazzle")).message


def test_a_spell_that_is_not_played_runs_its_time_and_goes_to_the_gm():
    s = cast(scene(), "m_ventriloquism")
    assert s.entries[-1].audience.is_secret
    assert "voice" in s.entries[-1].text
    assert (names(wait(s, "1 turn"), "mage"), names(wait(s, "1 turn"), "mage")) == (["Ventriloquism"], [])


def test_a_power_casts_a_spell_at_its_own_level_and_keeps_it_secret():
    blast = Power(name="Blast", targets=Targets(who="some"), effects=(CastSpell("m_fire_ball", 2),))
    s = Scene().foe(powers=(blast,)).do(UsePower("orc", "blast", ["fighter"]), [3, 4]).save(FAIL)
    assert (s["fighter"].hp, "Fire Ball" in s.read_by(ANN)) == (3, False)


def test_a_brewed_potion_takes_a_use():
    s = scene().give("cleric", "potion", writing=Writing(spells=["c_cure_light_wounds"], opened=True))
    s.do(AddCondition(["fighter"], "Paralysed")).do(UseItem("cleric", "potion", "fighter", use="paralysis"))
    assert not s["fighter"].is_helpless
