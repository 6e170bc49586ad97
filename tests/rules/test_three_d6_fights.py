"""Attacks, spells, hexes, coma and recovery."""

import pytest

from rules.camp.rest import PassDays, Rest
from rules.clock.passing import PassTime
from rules.combat.actions import Cast, Rescue
from rules.combat.declarations import Declare
from rules.combat.first_aid import FirstAid
from rules.combat.movement import Move
from rules.roll_under.creation import EditHero
from rules.roll_under.fighting import PushOn
from rules.roll_under.foes import QuickFoe, printed_foes
from rules.state.clock import HOUR, TURN
from tests.rules.table import ANN, BEN, FOES_FIRST, GM, PARTY_FIRST
from tests.rules.three_d6_table import ThreeD6Scene, three


@pytest.fixture
def scene():
    return ThreeD6Scene().foe()


def wait(scene, duration):
    return scene.do(PassTime(scene.game.clock.token, duration))


@pytest.mark.rule("three-d6-basics")
def test_an_attack_is_body_and_melee_less_the_defence():
    scene = ThreeD6Scene().foe(defence=3).set("brann", skills={"Melee": 2, "Missile": 3})
    assert scene.attack("brann", "orc", three(10))["orc"].hp == 10
    assert scene.attack("brann", "orc", [*three(9), 8])["orc"].hp == 2


@pytest.mark.rule("three-d6-basics")
def test_a_shot_uses_missile(scene):
    scene.set("brann", skills={"Missile": 3}).give("brann", "short_bow").give("brann", "arrow", 5)
    bow = next(each.key for each in scene.view().cards["brann"].weapons if each.missile)
    assert scene.attack("brann", "orc", [*three(13), 4], bow)["orc"].hp == 6


@pytest.mark.rule("three-d6-basics")
def test_a_manoeuvre_is_an_attack_with_its_modifier(scene):
    scene.teach("brann", "manoeuvre", "Feint", 2)
    assert scene.attack("brann", "orc", [*three(12), 4], "feint")["orc"].hp == 6


@pytest.mark.rule("three-d6-basics")
def test_blows_either_way_tell_nothing_of_a_foes_numbers():
    readings = set()
    for numbers in ({"hp": 20}, {"hp": 21, "defence": 3, "body": 12, "skill": 2}):
        scene = ThreeD6Scene().foe(**numbers).attack("brann", "orc", [*three(5), 2]).attack("brann", "orc", three(17))
        readings.add(scene.attack("orc", "brann", [*three(5), 2]).read_by(ANN))
        assert "Margin" in scene.read_by(GM)
    assert len(readings) == 1


@pytest.mark.rule("three-d6-basics")
@pytest.mark.parametrize(
    ("worn", "defence"), [(["leather"], 1), (["chainmail"], 2), (["plate_mail"], 4), (["plate_mail", "shield"], 5)]
)
def test_armour_gives_defence(scene, worn, defence):
    assert scene.wear("brann", *worn).sheet().defence == defence
    assert scene.attack("orc", "brann", three(11 - defence))["brann"].hp == 10
    assert scene.attack("orc", "brann", [*three(10 - defence), 3])["brann"].hp == 7


@pytest.mark.rule("three-d6-basics")
def test_spells_cost_mp_even_if_they_fail_and_a_night_restores_them(scene):
    scene.set("brann", mind=4, skills={"Magic": 3})
    scene.teach("brann", "low_spell", "Spark").teach("brann", "high_spell", "Storm")
    assert scene.do(Cast("brann", "spark"), three(7), by=ANN).sheet().mp == 3
    assert scene.do(Cast("brann", "storm"), three(8), by=ANN).sheet().mp == 0
    assert "casts Spark" in scene.read_by(ANN)
    assert "fails to cast Storm" in scene.read_by(ANN)
    scene.refused(Cast("brann", "spark"), by=ANN)
    assert scene.do(Rest(scene.game.clock.token)).sheet().mp == 4


@pytest.mark.rule("three-d6-basics")
def test_a_wound_spoils_a_declared_spell(scene):
    scene.teach("brann", "low_spell", "Spark").start().do(Declare("brann", "spark"), by=ANN).advance(FOES_FIRST)
    scene.attack("orc", "brann", [*three(5), 1]).end_turn()
    assert "spoiled" in str(scene.refused(Cast("brann", "spark"), by=ANN))


@pytest.mark.rule("three-d6-basics")
def test_a_dozen_foes_and_a_quick_one(scene):
    assert len(printed_foes()) == 12
    boar = scene.do(QuickFoe(name="Boar", body=13)).game.roster()[-1]
    assert (boar.name, boar.hp) == ("Boar", 13)


@pytest.mark.rule("hex-movement")
def test_body_10_with_defence_3_moves_11(scene):
    sheet = scene.wear("brann", "chainmail", "shield").sheet()
    assert (sheet.defence, sheet.combat_hexes, sheet.travel_hexes) == (3, 9, 47)
    scene.start(PARTY_FIRST).do(Move("brann"), by=ANN).do(PushOn("brann", 2), by=ANN)
    assert "9 hexes" in scene.read_by(ANN)
    assert (scene.sheet().defence, scene.sheet().combat_hexes) == (1, 9)
    assert scene.end_turn().attack("orc", "brann", [*three(9), 2])["brann"].hp == 8


@pytest.mark.rule("hex-movement")
def test_lost_defence_returns_on_the_movers_next_turn(scene):
    scene.start(PARTY_FIRST).do(PushOn("brann"), by=ANN).do(PushOn("brann"), by=ANN).next_round(FOES_FIRST)
    assert scene.sheet().defence == -2
    scene.refused(PushOn("brann"), by=ANN)
    assert scene.end_turn().sheet().defence == 0


@pytest.mark.rule("hex-movement")
def test_lost_defence_returns_when_the_fight_ends(scene):
    assert scene.start(PARTY_FIRST).do(PushOn("brann"), by=ANN).end_fight().sheet().defence == 0


@pytest.mark.rule("hex-movement")
def test_the_gm_sets_a_penalty_for_load(scene):
    scene.refused(EditHero("brann", burden=2), by=ANN)
    sheet = scene.do(EditHero("brann", burden=2)).sheet()
    assert (sheet.combat_hexes, sheet.travel_hexes) == (8, 40)


@pytest.mark.rule("coma")
@pytest.mark.parametrize(("damage", "health"), [(3, (1, None)), (4, (0, "coma")), (5, (-1, "slain"))])
def test_4_hp_takes_a_blow(scene, damage, health):
    assert scene.set("brann", hp=4).hurt("brann", damage).health("brann") == health


@pytest.mark.rule("coma")
def test_any_wound_kills_in_a_coma_and_a_foe_dies_at_0(scene):
    assert scene.hurt("brann", 10).hurt("brann", 1)["brann"].is_dead
    assert scene.hurt("orc", 10)["orc"].is_dead


@pytest.mark.rule("coma")
def test_without_care_a_coma_kills_at_the_end_of_the_fights_turn(scene):
    began = scene.game.clock.now
    scene.start(PARTY_FIRST).hurt("brann", 10).next_round().end_fight(first_aid=[])
    assert scene["brann"].is_dead
    assert scene.game.clock.now == began + TURN


@pytest.mark.rule("coma")
def test_care_takes_a_companions_action_and_is_given_once(scene):
    scene.start(PARTY_FIRST).hurt("brann", 10).refused(Rescue("brann", "brann"), by=ANN)
    scene.do(Rescue("cleo", "brann"), [1], by=BEN)
    assert scene["cleo"].turn.action == "aid"
    assert scene.end_fight().health("brann") == (0, "coma")
    assert wait(scene, "1 hour").health("brann") == (1, None)


@pytest.mark.rule("coma")
def test_care_comes_with_the_end_of_the_fight_if_anyone_stands(scene):
    assert wait(scene.start(PARTY_FIRST).hurt("brann", 10).end_fight([4]), "1 hour").health("brann") == (2, None)
    scene.foe("wolf").start(PARTY_FIRST).hurt("brann", 2).hurt("cleo", 10).end_fight()
    assert scene["brann"].is_dead
    assert scene["cleo"].is_dead


@pytest.mark.rule("coma")
def test_care_for_an_earlier_wound_does_not_answer_a_coma(scene):
    scene.hurt("brann", 5).do(FirstAid("brann"), [6], by=ANN).hurt("brann", 5)
    assert wait(scene, "1 turn")["brann"].is_dead


@pytest.mark.rule("recovery")
@pytest.mark.parametrize(("face", "healed"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_care_heals_half_a_d6_over_the_hour(scene, face, healed):
    scene.start(PARTY_FIRST).hurt("brann", 6).end_fight([face])
    assert scene["brann"].hp == 4
    assert wait(scene, "4 turns")["brann"].hp == 3 + healed
    assert wait(scene, "1 turn")["brann"].hp == 4 + healed
    assert wait(scene, "3 hours")["brann"].hp == 4 + healed


@pytest.mark.rule("recovery")
def test_care_for_a_second_wound_does_not_undo_the_first(scene):
    scene.hurt("brann", 4).do(FirstAid("brann"), [6], by=ANN).hurt("brann", 4).do(FirstAid("brann"), [1], by=ANN)
    assert wait(scene, "1 hour")["brann"].hp == 6


@pytest.mark.rule("recovery")
def test_care_is_for_each_fight_of_the_day(scene):
    for hp in (8, 6):
        scene.foe().start(PARTY_FIRST).hurt("brann", 3).end_fight([1])
        assert wait(scene, "1 hour")["brann"].hp == hp


@pytest.mark.rule("recovery")
def test_care_comes_straight_away_or_not_at_all(scene):
    assert "no fresh wound" in str(wait(scene.hurt("brann", 3), "1 turn").refused(FirstAid("brann"), by=ANN))


@pytest.mark.rule("recovery")
@pytest.mark.parametrize(("hours", "healed"), [(8, 1), (15, 1), (16, 2)])
def test_each_full_8_hours_of_rest_heals_1(scene, hours, healed):
    scene.game.clock.now = (24 - hours) * HOUR
    assert scene.set("brann", hp=1).do(Rest(scene.game.clock.token))["brann"].hp == 1 + healed


@pytest.mark.rule("recovery")
def test_a_day_of_rest_heals_3(scene):
    assert scene.set("brann", hp=1).do(PassDays(scene.game.clock.token, 2))["brann"].hp == 7


@pytest.mark.rule("coma")
def test_with_nobody_standing_first_aid_gives_no_care_and_says_so():
    scene = ThreeD6Scene()
    for each in scene.game.party():
        scene.hurt(each.id, each.hp)
    assert "on their feet" in scene.refused(FirstAid("brann", cautious=True)).message
    assert "on their feet" in scene.do(FirstAid("brann"), []).read_by(ANN)
