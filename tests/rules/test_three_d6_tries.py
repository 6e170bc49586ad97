"""Which attribute a check uses, who may try it, and how often."""

import pytest

from rules.roll_under.checks import AcceptNewPlan, AnswerCheck, AskCheck, AttributeSave, SkillCheck
from rules.roll_under.creation import SetRulings
from tests.rules.table import ANN
from tests.rules.three_d6_table import ThreeD6Scene, three

rule = pytest.mark.rule


@rule("skill-check")
def test_a_skill_goes_with_its_usual_attribute():
    s = ThreeD6Scene()
    for skill, attribute in (("Social", "Mind"), ("Athletic", "Body")):
        assert f"{attribute} + {skill}" in s.do(SkillCheck("brann", skill=skill), three(9)).entries[-1].text
    assert "Mind + Social" in s.do(AskCheck(["cleo"], skill="Social")).entries[-1].text
    s.do(SetRulings(mind_skills="stealth")).refused(SetRulings(mind_skills="Juggling"))
    assert "Mind + Stealth" in s.do(SkillCheck("brann", skill="Stealth"), three(9)).entries[-1].text


@rule("one-try")
@pytest.mark.parametrize("skill", ["Athletic", ""])
@pytest.mark.parametrize("asked_in", ["the wall", ""])
@pytest.mark.parametrize("tried_in", ["the wall", "again", ""])
def test_a_check_that_the_gm_asked_for_is_rolled_once(skill, asked_in, tried_in):
    s = ThreeD6Scene().do(AskCheck(["brann"], "body", skill, situation=asked_in))
    again = SkillCheck("brann", "body", skill, situation=tried_in)
    assert s.refused(again, by=ANN).rule == "one-try"
    s.do(AnswerCheck("brann", s["brann"].sheet.asked[0].token), three(15), by=ANN)
    assert s.refused(again, by=ANN).rule == "one-try"
    assert s.do(AcceptNewPlan("brann", skill or "Body", asked_in)).do(again, three(9), by=ANN).passed


@rule("one-try")
def test_a_new_plan_frees_one_situation():
    s = ThreeD6Scene().check(15, "Athletic", situation="The wall").check(15, "Athletic", situation="the moat")
    s.do(AcceptNewPlan("brann", "Athletic", "the wall")).check(9, "Athletic", situation="the wall")
    s.refused(SkillCheck("brann", "body", "Athletic", situation="the moat"), by=ANN)


@rule("coma")
def test_someone_in_a_coma_saves_but_tries_nothing():
    s = ThreeD6Scene().hurt("brann", 10)
    assert s.refused(SkillCheck("brann", "body", "Athletic"), by=ANN).rule == "coma"
    assert s.refused(AskCheck(["brann"], "body")).rule == "coma"
    assert s.do(AttributeSave("brann", "poison"), three(9), by=ANN).passed


@rule("coma")
def test_a_coma_says_how_long_is_left():
    s = ThreeD6Scene().hurt("brann", 10)
    assert "Dies at 08:10, in 10 minutes, unless care" in s.view(ANN).alerts[0].text
