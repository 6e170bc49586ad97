"""Checks, margins, the one try and saves."""

import pytest

from rules.camp.rest import Rest
from rules.clock.passing import PassTime
from rules.exploration.searching import AskSearch
from rules.health.hazards import Threaten
from rules.health.poison import Poison
from rules.roll_under import numbers
from rules.roll_under.checks import AcceptNewPlan, AnswerCheck, AskCheck, AttributeSave, SkillCheck
from rules.roll_under.creation import SetRulings
from rules.state.afflictions import Condition
from rules.state.effects import Modify
from tests.rules.table import ANN, BEN, GM
from tests.rules.three_d6_table import ThreeD6Scene, three

CLIMB = SkillCheck("brann", "body", "Athletic", situation="The Wall")


@pytest.fixture
def scene():
    return ThreeD6Scene()


def ask(scene, **fields):
    scene.do(AskCheck(["brann"], "body", "Athletic", **fields))
    return AnswerCheck("brann", scene["brann"].sheet.asked[-1].token)


@pytest.mark.rule("skill-check")
@pytest.mark.parametrize(("total", "passed", "margin"), [(9, True, "Margin 0"), (10, False, "Margin −1")])
def test_body_9_and_athletic_2_at_a_penalty_of_2(scene, total, passed, margin):
    scene.set("brann", body=9, skills={"Athletic": 2}).check(total, "Athletic", modifier=-2)
    assert scene.passed is passed
    assert margin in scene.read_by(BEN)


@pytest.mark.rule("skill-check")
def test_any_attribute_goes_with_any_skill_and_a_bonus_and_a_trait_raise_the_target(scene):
    scene.set("brann", mind=7, skills={"Athletic": 2}).teach("brann", "trait", "Nimble", 1)
    scene.check(13, "Athletic", "mind", modifier=3, traits=["nimble"])
    assert "Margin 0" in scene.read_by(ANN)


@pytest.mark.rule("skill-check")
def test_a_spells_modifier_is_no_trait(scene):
    assert not scene.teach("brann", "low_spell", "Spark", 3).check(11, traits=["spark"]).passed


@pytest.mark.rule("skill-check")
@pytest.mark.parametrize(("target", "ways"), [(2, 0), (3, 1), (9, 81), (10, 108), (17, 215), (18, 216), (25, 216)])
def test_the_chance_is_exact(target, ways):
    assert numbers.chance(target) == ways / 216


@pytest.mark.rule("skill-check")
def test_an_asked_check_shows_its_chance_and_is_rolled_once(scene):
    answer = ask(scene, modifier=-1)
    assert "9 or less on 3d6: 37.5%" in scene.view(ANN).alerts[0].text
    scene.refused(answer, by=BEN)
    assert not scene.do(answer, three(10), by=ANN).passed
    scene.refused(answer, by=ANN)


@pytest.mark.rule("skill-check")
def test_only_the_gm_waives_a_check(scene):
    waive = AnswerCheck("brann", ask(scene).token, waive=True)
    scene.refused(waive, by=ANN)
    assert not scene.do(waive).view(ANN).alerts


@pytest.mark.rule("skill-check")
def test_a_hidden_modifier_reads_the_same_whatever_it_is():
    readings = set()
    for modifier in (-3, 0, 2):
        scene = ThreeD6Scene()
        answer = ask(scene, modifier=modifier, modifier_hidden=True)
        alert = scene.view(ANN).alerts[0].text
        readings.add(alert + scene.do(answer, three(5), by=ANN).read_by(ANN))
        assert "Margin" in scene.read_by(GM)
    assert len(readings) == 1


@pytest.mark.rule("skill-check")
def test_a_blind_check_reads_the_same_however_it_goes():
    good, bad = (ThreeD6Scene().check(total, "Lore", blind=True) for total in (4, 17))
    assert good.read_by(ANN) == bad.read_by(ANN) != ""
    assert "Success" in good.read_by(GM)


@pytest.mark.rule("skill-check")
def test_searching_is_a_secret_check_of_perception(scene):
    scene.set("brann", extra_perception=2).do(AskSearch("traps", ["brann"]), three(12), by=ANN)
    assert "Perception 12" in scene.game.search.dice[0]
    assert "Perception" not in scene.read_by(ANN)


@pytest.mark.rule("margin")
@pytest.mark.parametrize(
    ("totals", "band"),
    [
        ((3, 4), "exceptional success"),
        ((5, 7), "solid success"),
        ((8, 10), "bare success"),
        ((11, 12), "narrow failure"),
        ((13, 15), "clear failure"),
        ((16, 18), "disastrous failure"),
    ],
)
def test_each_band_from_edge_to_edge(totals, band):
    for total in totals:
        assert band in ThreeD6Scene().check(total).read_by(ANN)


@pytest.mark.rule("margin")
def test_the_gm_rewrites_the_bands_and_the_last_takes_all_that_is_worse(scene):
    scene.refused(SetRulings(bands="good\nbad"))
    scene.do(SetRulings(bands="−1 alas\n0 hurrah"))
    assert "Margin −8: alas" in scene.check(18).read_by(ANN)
    assert "Margin +7: hurrah" in scene.check(3).read_by(ANN)


@pytest.mark.rule("one-try")
def test_one_try_for_each_character_skill_and_situation(scene):
    scene.check(15, "Athletic", situation="the wall")
    assert scene.refused(CLIMB, by=ANN).rule == "one-try"
    scene.refused(SkillCheck("brann", "mind", "Athletic", situation="the wall"), by=ANN)
    assert scene.check(9, "Athletic", situation="the moat").passed
    assert scene.check(9, "Craft", situation="the wall").passed
    assert scene.do(SkillCheck("cleo", "body", "Athletic", situation="the wall"), three(9), by=BEN).passed


@pytest.mark.rule("one-try")
def test_the_lock_lasts_until_the_next_day(scene):
    scene.do(CLIMB, three(15)).do(PassTime(scene.game.clock.token, "3 hours"))
    scene.refused(CLIMB, by=ANN)
    assert scene.do(Rest(scene.game.clock.token)).do(CLIMB, three(9), by=ANN).passed


@pytest.mark.rule("one-try")
def test_with_no_situation_the_lock_lasts_until_the_clock_moves(scene):
    scene.check(15, "Lore").refused(SkillCheck("brann", "body", "Lore"), by=ANN)
    assert scene.do(PassTime(scene.game.clock.token, "1 turn")).check(9, "Lore").passed


@pytest.mark.rule("one-try")
def test_a_new_plan_or_the_gms_call_gives_another_try(scene):
    scene.do(CLIMB, three(15)).check(15, "Lore").refused(AcceptNewPlan("brann"), by=ANN)
    scene.do(AcceptNewPlan("brann", "Athletic")).do(CLIMB, three(15), by=ANN)
    scene.refused(SkillCheck("brann", "body", "Lore"), by=ANN)
    assert scene.do(ask(scene, situation="the wall"), three(9), by=ANN).passed


@pytest.mark.rule("one-try")
def test_saves_and_the_gms_secret_rolls_lock_nothing(scene):
    scene.do(SkillCheck("brann", "mind", "Lore", blind=True), three(9))
    assert scene.read_by(ANN) == ""
    for _ in range(2):
        scene.do(AttributeSave("brann", "fear"), three(15), by=ANN)
    assert scene.sheet().locks == []


BODY = ("death", "poison", "knockout", "stun", "disease", "paralysis", "physical magic")
MIND = ("fear", "charm", "sleep", "pain", "illusion", "possession", "mental magic")


@pytest.mark.rule("attribute-save")
@pytest.mark.parametrize("threat", BODY + MIND)
def test_the_threat_chooses_the_attribute(scene, threat):
    scene.set("brann", body=13, mind=7)
    target, save = 13 if threat in BODY else 7, AttributeSave("brann", threat)
    assert scene.do(save, three(target), by=ANN).passed
    assert not scene.do(save, three(target + 1), by=ANN).passed


@pytest.mark.rule("attribute-save")
def test_the_sheet_gives_each_saves_attribute_and_known_target(scene):
    scene["brann"].conditions += [
        Condition("Blessed", "b", effects=(Modify(saves=1),)),
        Condition("Curse", "c", hidden=True, effects=(Modify(saves=-2),)),
    ]
    saves = scene.set("brann", mind=7).sheet().saves
    assert (saves["stun"], saves["fear"]) == (("Body", 11), ("Mind", 8))


@pytest.mark.rule("attribute-save")
def test_a_hidden_curse_counts_and_does_not_show():
    plain, cursed = ThreeD6Scene(), ThreeD6Scene()
    cursed["brann"].conditions.append(Condition("Curse", "c", hidden=True, effects=(Modify(saves=-2),)))
    for scene in (plain, cursed):
        scene.do(AttributeSave("brann", "fear"), three(8), by=ANN)
    assert plain.read_by(ANN) == cursed.read_by(ANN)
    assert not cursed.do(AttributeSave("brann", "fear"), three(9), by=ANN).passed


@pytest.mark.rule("attribute-save")
def test_a_foes_save_keeps_its_attribute_secret(scene):
    scene.foe(mind=13).do(Threaten(["orc"], "fear"), three(9))
    assert "saves against fear" in scene.read_by(ANN)
    assert "13" not in scene.read_by(ANN)


@pytest.mark.rule("attribute-save")
def test_poison_is_body_saves_and_each_failure_deals_its_dice(scene):
    scene.do(Poison(["brann"], saves=2))
    for dice in ([*three(11), 3], three(10)):
        if not scene.saves:
            scene.do(PassTime(scene.game.clock.token, "1 round"))
        scene.save(*dice)
    assert (scene["brann"].hp, scene["brann"].venoms) == (7, [])
