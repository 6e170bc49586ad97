"""Spells, spellbooks and turning the undead."""

import pytest

from rules.bx.magic.grimoires import CastScroll, Decipher
from rules.bx.magic.spellbook import LearnSpell, PrepareSpells
from rules.bx.magic.turning import TurnUndead
from rules.camp.rest import Rest
from rules.clock.passing import PassTime
from rules.combat.actions import Cast
from rules.combat.declarations import Declare
from rules.gear.inventory import Give
from rules.gear.loot import GiveLoot
from rules.health.hazards import Threaten
from tests.rules.table import FAIL, FOES_FIRST, PARTY_FIRST, PASS, Scene, attack

rule = pytest.mark.rule
CURE, MISSILE = "c_cure_light_wounds", "m_magic_missile"


@rule("spellcasting")
def test_a_slot_is_spent_by_casting_and_comes_back_with_sleep():
    s = Scene().foe().prepare("mage", MISSILE).do(Cast("mage", MISSILE, ["orc"]), [3])
    assert s["orc"].hp == 6
    assert s.refused(Cast("mage", MISSILE, ["orc"])).rule == "spellcasting"
    assert s.refused(PrepareSpells("mage", [])).rule == "spellcasting"
    assert s.do(Rest(s.game.clock.token)).do(Cast("mage", MISSILE, ["orc"]), [1])["orc"].hp == 4


@rule("spellcasting")
def test_preparing_keeps_to_the_slots_and_to_the_book():
    s = Scene().set("cleric", level=2)
    for command in (PrepareSpells("cleric", [CURE, CURE]), PrepareSpells("mage", [MISSILE])):
        assert s.refused(command).rule == "spellcasting"
    assert len(s.do(PrepareSpells("cleric", [CURE]))["cleric"].sheet.prepared) == 1


@rule("spellcasting")
def test_a_cleric_reverses_a_spell_as_it_is_cast():
    assert Scene().foe().prepare("cleric", CURE).do(Cast("cleric", "c_cause_light_wounds", ["orc"]), [4])["orc"].hp == 5


@rule("spellcasting")
def test_in_a_fight_a_spell_must_have_been_declared():
    s = Scene().foe().prepare("mage", MISSILE).start(PARTY_FIRST)
    assert s.refused(Cast("mage", MISSILE, ["orc"])).rule == "round"


@rule("spellcasting")
@pytest.mark.parametrize(
    ("trouble", "lost"),
    [
        (lambda s: s.attack("orc", "mage", [15, 1]), True),
        (lambda s: s.attack("orc", "mage", [2]), False),
        (lambda s: s.do(Threaten(["mage"], "wands")).save(FAIL), True),
        (lambda s: s.do(Threaten(["mage"], "wands")).save(PASS), False),
    ],
    ids=["hit", "missed", "fails a save", "saves"],
)
def test_a_declared_spell_is_lost_to_a_hit_or_a_failed_save(trouble, lost):
    s = trouble(Scene().foe().prepare("mage", MISSILE).start().do(Declare("mage", MISSILE)).advance(FOES_FIRST))
    assert (s["mage"].turn.spell_lost, s["mage"].sheet.prepared[0].spent) == (lost, lost)


@rule("spellcasting")
def test_a_fire_ball_rolls_a_die_for_each_level_and_a_save_halves_it():
    s = Scene().set("mage", level=5).prepare("mage", "m_fire_ball").foe().foe("wolf")
    s.do(Cast("mage", "m_fire_ball", ["orc", "wolf"]), [1, 2, 2, 2, 2, FAIL, PASS])
    assert (s["orc"].hp, s["wolf"].hp) == (1, 6)


@rule("spellcasting")
def test_sleep_takes_the_weakest_first_and_never_the_undead():
    s = Scene().prepare("mage", "m_sleep").foe("ogre", hd="3").foe().foe("bones", like="skeleton")
    s.do(Cast("mage", "m_sleep", ["ogre", "orc", "bones"]), [1, 2, 1, 1, 1, 1])
    assert [each.id for each in s.game.roster() if each.is_helpless] == ["orc"]


@rule("spellcasting")
def test_a_spell_lasts_by_the_game_clock():
    s = Scene().foe().prepare("mage", "m_shield").do(Cast("mage", "m_shield"))
    assert s.needs("orc", "mage") == 15
    assert s.do(PassTime(s.game.clock.token, "2 turns")).needs("orc", "mage") == 10


@rule("spellbook")
def test_after_the_first_spell_a_new_one_needs_a_source():
    s = Scene().do(LearnSpell("mage", "m_sleep"))
    assert s.refused(LearnSpell("mage", MISSILE)).rule == "spellbook"
    learned = s.do(LearnSpell("mage", MISSILE, "Old Wenna", "a favour"))["mage"].sheet.spellbook[-1]
    assert (learned.source, learned.debt) == ("Old Wenna", "a favour")


@rule("spellbook")
def test_with_the_switch_off_no_source_is_asked_for():
    s = Scene("classic").do(LearnSpell("mage", "m_sleep")).do(LearnSpell("mage", MISSILE))
    assert len(s["mage"].sheet.spellbook) == 2


def crypt(level):
    s = Scene().set("cleric", level=level).foe()
    return s.foe("a", like="skeleton").foe("b", like="skeleton").foe("c", like="skeleton")


@rule("turn-undead")
@pytest.mark.parametrize(("dice", "turned"), [([3, 3, 6, 6], []), ([3, 4, 1, 1], ["a", "b"])])
def test_level_1_turns_skeletons_on_a_7_for_as_many_hit_dice_as_are_rolled(dice, turned):
    s = crypt(1).do(TurnUndead("cleric"), dice)
    assert [each.id for each in s.game.roster() if each.condition("turned")] == turned


@rule("turn-undead")
def test_level_4_destroys_skeletons_and_a_fighter_does_nothing():
    s = crypt(4).do(TurnUndead("cleric"), [1, 1, 6, 6])
    assert [each.id for each in s.game.roster() if each.is_dead] == ["a", "b", "c"]
    assert s.refused(TurnUndead("fighter")).rule == "turn-undead"


@rule("turn-undead")
def test_a_success_turns_at_least_one():
    assert Scene().set("cleric", level=2).foe("w", like="wight").do(TurnUndead("cleric"), [6, 5, 1, 1])["w"].conditions


@rule("turn-undead")
def test_the_turned_do_not_attack_and_count_as_overcome():
    s = Scene().foe("bones", like="skeleton").start(PARTY_FIRST).do(TurnUndead("cleric"), [6, 6, 6, 6]).end_turn()
    assert "cannot attack: turned" in s.refused(attack("bones", "cleric")).message
    assert (s.view().bands[0].attackers[0].ready, s.view().aftermath.xp) == (False, 10)


@rule("spellcasting")
def test_a_cleric_reads_a_clerics_scroll_and_no_other():
    s = Scene().hurt("fighter", 5)
    s.do(GiveLoot("Vellum = Cleric scroll: Cure Light Wounds\nOld scroll = Scroll of Fireball"))
    prayer, blast = s.game.stash.items
    assert (prayer.writing.spells, blast.writing.spells) == (["c_cure_light_wounds"], ["m_fire_ball"])
    assert "Read Magic" in s.refused(Decipher("cleric", "stash", blast.id)).message
    assert "Read Magic" in s.refused(Decipher("fighter", "stash", prayer.id)).message
    s.do(Decipher("cleric", "stash", prayer.id)).do(Give(holder="stash", item=prayer.id, to="cleric"))
    assert s.do(CastScroll("cleric", prayer.id, "c_cure_light_wounds", ["fighter"]), [2])["fighter"].hp == 8


def test_the_gm_is_told_of_loot_that_will_not_work_as_meant():
    s = Scene().do(GiveLoot("Murky vial = Potion of healing\nGourd = Potion of healing\nScroll = Scroll of doom"))
    assert s.game.stash.items[0].true_ware == "healing_potion"
    assert [entry.text.split()[0] for entry in s.entries if entry.audience.is_secret] == ["Gourd", "Scroll"]
