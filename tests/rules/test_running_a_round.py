"""A whole round from orders, with scripted dice."""

import pytest

from rules.combat.actions import Act, Cast, Rescue
from rules.combat.foes import AddMonsters, Dismiss
from rules.combat.movement import Move
from rules.combat.powers import UsePower
from rules.dice import Chance
from rules.engine import play
from rules.haul.pursuit import Flee
from rules.orders import running
from rules.orders.running import RunRound
from rules.state.afflictions import Condition
from rules.state.bx import NaturalAttack
from rules.state.charts import Token
from rules.state.effects import Confuse, Damage, Power, Summon, Targets
from tests.rules.dungeon import Dungeon
from tests.rules.orders import HIT, MISS, give, order, pair, run, stand, stops, told
from tests.rules.table import ANN, BEN, FAIL, FOES_FIRST, GM, PARTY_FIRST, PASS, PEOPLE, attack
from tests.rules.three_d6_table import ThreeD6Scene, three

pytestmark = pytest.mark.rule("running-a-round")
CURE = "c_cure_light_wounds"
HOLDS = (1, 1)  # faces for a morale check
AIDS = 5  # a face for first aid
SPIT = Power(name="Spit", targets=Targets(who="one"), effects=(Damage(dice="1d4"),))


def blows(s):
    return [(entry.attacker, entry.about) for entry in s.entries if entry.attacker]


def both_attack(s, target="orc", **fields):
    return give(give(s, attack("fighter", target)), attack("cleric", target), **fields)


def both_hold(s):
    return give(give(s, Act("fighter")), Act("cleric"))


def test_one_press_plays_initiative_orders_and_the_foes_attacks():
    s = run(both_attack(pair().start()), [*PARTY_FIRST, HIT, 4, MISS, HIT, 2])
    assert blows(s) == [("fighter", "orc"), ("cleric", "orc"), ("orc", "fighter")]
    assert (s["orc"].hp, s["fighter"].hp) == (6, 8)
    assert (s.game.fight.round, s.game.fight.phase, s.game.orders, s.game.halt) == (2, "declare", {}, None)


def test_a_second_click_is_refused_even_if_the_first_only_stopped():
    s = pair().start(PARTY_FIRST)
    click = RunRound(s.game.fight.token)
    assert "moment has passed" in s.do(click).refused(click).message


def test_monsters_spread_out_and_then_keep_to_their_targets():
    s = run(both_hold(pair("orc", "ogre", "imp").start()), [*FOES_FIRST, MISS, MISS, MISS])
    assert blows(s) == [("orc", "fighter"), ("ogre", "cleric"), ("imp", "fighter")]
    run(give(both_hold(s), Act("orc")), [*FOES_FIRST, MISS, MISS])
    assert blows(s) == [("ogre", "cleric"), ("imp", "fighter")]


@pytest.mark.rule("orders")
@pytest.mark.parametrize(
    ("fields", "struck"),
    [({}, ["imp"]), ({"fallback": "next"}, ["ogre"]), ({"fallback": "hold"}, []), ({"second_target": "rat"}, ["rat"])],
)
def test_an_order_for_a_fallen_target_goes_to_its_fallback(fields, struck):
    s = stand(pair("imp", "orc", "ogre", "rat").set("orc", hp=1), "cleric", "attack")
    run(both_attack(s.start(), **fields), [*PARTY_FIRST, HIT, 4, *HOLDS, *[MISS] * (3 + len(struck))])
    assert [target for attacker, target in blows(s) if attacker == "cleric"] == struck


@pytest.mark.rule("orders")
def test_a_spell_is_declared_and_cast():
    s = pair().prepare("cleric", CURE).set("fighter", hp=2).start()
    run(give(give(s, Cast("cleric", CURE, ["fighter"])), Act("fighter")), [*PARTY_FIRST, 4, MISS])
    assert (told(s)[0], s["fighter"].hp) == ("Cleric declares casting Cure Light Wounds.", 7)


@pytest.mark.rule("orders")
def test_a_refused_order_is_told_to_its_owner_and_falls_to_standing_orders():
    s = stand(pair().prepare("cleric", CURE).start(), "cleric", "attack")
    give(give(give(s, Cast("cleric", CURE, ["fighter"])), Act("fighter")), attack("orc", "cleric"))
    run(s, [*FOES_FIRST, HIT, 1, MISS])
    assert blows(s) == [("orc", "cleric"), ("cleric", "orc")]
    assert ["was spoiled this round" in s.read_by(each) for each in (BEN, GM, ANN)] == [True, True, False]


@pytest.mark.rule("orders")
def test_an_order_refused_half_way_changes_nothing():
    s = pair().give("fighter", "short_bow").give("fighter", "arrow", 5)
    Dungeon(s, "##+##").put("orc", 4)
    give(give(s.start(), attack("fighter", "orc", "short_bow:shot")), Act("cleric"))
    run(s, [*PARTY_FIRST])
    assert "cannot see Orc" in s.read_by(ANN)
    assert ("Fighter holds back." in told(s), s.carried("fighter", "arrow")) == (True, 5)


@pytest.mark.rule("orders")
def test_a_withdrawal_is_declared():
    s = give(give(pair().start(), Move("fighter", "withdraw")), Act("cleric"))
    assert told(run(s, [*PARTY_FIRST, MISS]))[0] == "Fighter declares withdrawing."
    assert any(text.startswith("Fighter withdraws") for text in told(s))


@pytest.mark.rule("orders")
def test_orders_follow_the_base_game_s_phases():
    s = pair(order="phases").give("cleric", "sling").give("cleric", "sling_bullet", 5).start()
    give(give(s, Move("fighter"), attack("fighter", "orc")), attack("cleric", "orc", "sling:shot"))
    run(s, [*PARTY_FIRST, MISS, MISS, MISS])
    assert (blows(s), s.game.fight.round) == ([("cleric", "orc"), ("fighter", "orc"), ("orc", "fighter")], 2)


@pytest.mark.rule("orders")
@pytest.mark.parametrize("order", ["free", "phases"])
def test_a_walk_on_the_map_is_measured_as_the_player_s_own(order):
    s = pair(order=order)
    d = Dungeon(s, "#" * 20).put("orc", 3)
    give(give(s.start(), d.step("fighter", 2), attack("fighter", "orc")), Act("cleric"))
    run(s, [*PARTY_FIRST, MISS, MISS])
    assert (d.where("fighter"), blows(s)[0]) == ((2, 0), ("fighter", "orc"))
    assert any(text.startswith("Fighter moves") for text in told(s))


@pytest.mark.parametrize("order", ["free", "phases"])
def test_whoever_is_out_of_reach_closes_in_first(order):
    s = pair(order=order)
    d = Dungeon(s, "#" * 20).put("orc", 3)
    run(give(give(s.start(), attack("fighter", "orc")), Act("cleric")), [*PARTY_FIRST, MISS, MISS])
    assert (d.where("fighter"), blows(s)) == ((2, 0), [("fighter", "orc"), ("orc", "fighter")])


def test_a_monster_that_is_too_far_off_only_comes_nearer():
    s = pair()
    d = Dungeon(s, "#" * 40).put("orc", 30)
    run(both_hold(s.start()), FOES_FIRST)
    assert (blows(s), 0 < d.where("orc")[0] < 30) == ([], True)


def test_it_waits_for_a_character_with_no_orders_and_then_goes_on_without():
    s = run(give(pair().start(), attack("fighter", "orc")), [*PARTY_FIRST, MISS])
    assert (stops(s), s.view(ANN).stops, s.game.fight.acting) == (["Cleric has no orders."], [], ["Party"])
    assert "Cleric holds back." in told(run(s, [MISS]))
    assert s.game.fight.round == 2


def test_orders_given_at_a_stop_are_played_and_end_it():
    s = run(give(pair().start(), Act("fighter")), PARTY_FIRST)
    assert stops(give(s, attack("cleric", "orc"))) == []
    assert blows(run(s, [MISS, MISS]))[0] == ("cleric", "orc")


@pytest.mark.parametrize("field", ["skip_absent", "unattended"])
def test_the_absent_can_be_skipped(field):
    s = run(stand(pair().start(), "fighter", "attack"), [*PARTY_FIRST, MISS, MISS], **{field: True})
    assert (blows(s), s.game.fight.round) == ([("fighter", "orc"), ("orc", "fighter")], 2)


def test_it_waits_for_a_monster_with_a_power_and_only_the_gm_goes_past():
    s = run(both_hold(pair().foe("imp", powers=(SPIT,)).start()), [*FOES_FIRST, MISS])
    assert (stops(s), blows(s)) == (["Imp could use spit."], [("orc", "fighter")])
    assert stops(run(s, unattended=True)) == ["Imp could use spit."]
    assert blows(run(s, [MISS]))[0][0] == "imp"


def test_it_waits_for_a_monster_with_a_spell_and_casts_the_one_it_is_given():
    s = run(both_hold(pair().foe("witch", spells=("m_shield",)).start()), [*FOES_FIRST, MISS])
    assert stops(s) == ["Witch could use a spell."]
    run(give(s, Cast("witch", "m_shield")))
    assert (len(s["witch"].conditions), s.game.fight.round) == (1, 2)


def test_a_follower_fights_for_the_party():
    s = run(both_hold(pair().foe("hound", side="Party").start()), [*PARTY_FIRST, MISS, MISS])
    assert blows(s) == [("hound", "orc"), ("orc", "fighter")]


def test_a_monster_with_orders_is_not_waited_for():
    s = both_hold(pair().set("cleric", hp=9).foe("imp", powers=(SPIT,)).start())
    run(give(s, UsePower("imp", "spit", ["cleric"])), [*FOES_FIRST, 3, MISS])
    assert (s["cleric"].hp, s.game.fight.round) == (6, 2)


def test_it_waits_for_a_power_s_ruling():
    gaze = Power(name="Gaze", trigger="met", targets=Targets(who="some"), effects=(Damage(dice="1"),))
    s = run(both_hold(pair().foe("imp", powers=(gaze,)).start()))
    assert (stops(s), s.game.fight.phase) == (["Imp's gaze needs a ruling."], "declare")


def test_it_checks_morale_and_waits_if_it_breaks():
    s = both_attack(pair("orc", "ogre").set("orc", hp=1).start())
    assert stops(run(s, [*PARTY_FIRST, HIT, 4, 6, 6])) == ["Foes: morale has broken."]
    assert "morale" not in s.read_by(ANN)
    assert blows(run(s, [MISS, MISS])) == [("cleric", "ogre"), ("ogre", "fighter")]


def test_it_waits_at_the_fight_s_end():
    s = run(both_attack(pair().set("orc", hp=1).start()), [*PARTY_FIRST, HIT, 4])
    assert stops(s) == ["No foe is left fighting, so the fight can end."]


def test_a_free_attack_is_taken():
    s = pair("orc", "ogre").set("orc", hp=1).start()
    run(give(give(s, attack("fighter", "orc")), Act("cleric")), [*PARTY_FIRST, 20, 4, MISS, *HOLDS, MISS])
    assert blows(s)[:2] == [("fighter", "orc"), ("fighter", "ogre")]


def test_a_fall_does_not_stop_the_round_and_a_rescue_is_ordered_for_the_next():
    s = both_attack(pair().set("fighter", hp=2, level=3).start())
    run(s, [*FOES_FIRST, HIT, 2, MISS, FAIL])
    assert (s["fighter"].fall.kind, s.saves, s.game.fight.round) == ("bleeding", [], 2)
    run(give(s, Rescue("cleric", "fighter")), [*PARTY_FIRST, AIDS, MISS])
    assert (s.health("fighter"), s.game.fight.round) == ((1, None), 3)


def test_a_death_waits_for_the_gm():
    s = both_hold(pair(zero_hp="dead").set("fighter", hp=2).start())
    run(s, [*FOES_FIRST, HIT, 6], unattended=True)
    assert (s["fighter"].fall.kind, stops(s)) == ("slain", ["Fighter's death waits for your word."])
    assert run(s)["fighter"].fall.kind == "slain"


@pytest.mark.rule("standing-orders")
def test_one_who_helps_whoever_falls_breaks_off_an_attack():
    s = stand(both_attack(pair().set("fighter", hp=2).start()), "cleric", help_fallen=True)
    run(s, [*FOES_FIRST, HIT, 2, AIDS, MISS])
    assert (s.health("fighter"), blows(s)[1:]) == ((1, None), [("fighter", "orc")])


@pytest.mark.rule("standing-orders")
def test_orders_given_with_a_friend_already_down_are_kept_to():
    s = stand(pair().set("fighter", level=3).start().hurt("fighter", 10), "cleric", help_fallen=True)
    run(give(s, attack("cleric", "orc")), [*FOES_FIRST, MISS, MISS, PASS])
    assert blows(s) == [("orc", "cleric"), ("cleric", "orc")]


@pytest.mark.rule("standing-orders")
@pytest.mark.parametrize(("defensive", "line"), [("on", "declares fighting defensively"), ("off", "holds back")])
def test_one_who_defends_fights_defensively_where_that_is_played(defensive, line):
    s = give(stand(pair(defensive=defensive).start(), "fighter", "defend"), Act("cleric"))
    assert f"Fighter {line}." in told(run(s, [*PARTY_FIRST, MISS]))


def test_a_hidden_side_neither_acts_nor_stops_the_round():
    def round_with(*lurkers):
        s = pair()
        for key in lurkers:
            s.foe(key, hidden=True, side="Ambush", powers=(SPIT,))
        run(both_attack(s.start()), [*PARTY_FIRST, MISS, MISS, MISS])
        return s.read_by(ANN), s.view(ANN)

    assert round_with("lurker") == round_with()


def test_a_hidden_monster_with_orders_strikes_in_the_foes_turn():
    s = give(both_hold(pair().foe("lurker", hidden=True, side="Ambush").start()), attack("lurker", "cleric"))
    assert ("lurker", "cleric") in blows(run(s, [*PARTY_FIRST, MISS, MISS]))
    assert not s["lurker"].hidden


def test_it_says_that_it_takes_no_real_dice():
    s = both_hold(pair().start())
    assert "server's dice" in s.refused(RunRound(s.game.fight.token, faces=[6, 1])).message
    assert "server's dice" in told(run(s, [*PARTY_FIRST, MISS], real_dice={}))[0]


@pytest.mark.parametrize(("enough", "at_once"), [(running._ENOUGH_EFFORT, True), (20_000, False)])
def test_the_most_monsters_take_one_step_and_dearer_work_is_done_in_parts(monkeypatch, enough, at_once):
    monkeypatch.setattr(running, "_ENOUGH_EFFORT", enough)
    s = both_hold(pair(*(f"orc{n}" for n in range(100))).set("fighter", hp=5000).set("cleric", hp=5000).start())
    game, struck, presses = s.game, 0, 0
    while game.fight.round == 1:
        outcome = play(game, GM, RunRound(game.fight.token), Chance.seeded(presses), PEOPLE)
        game, struck, presses = outcome.game, struck + len(outcome.strikes), presses + 1
    assert (struck, presses == 1) == (100, at_once)


def test_in_the_3d6_game_a_fallen_hero_is_cared_for_by_standing_orders():
    s = stand(ThreeD6Scene().foe().start().hurt("brann", 10), "cleo", "attack", help_fallen=True)
    run(s, [*PARTY_FIRST, 2, *three(17)])
    assert (told(s)[1].startswith("Brann is cared for"), blows(s), s.game.fight.round) == (True, [("orc", "cleo")], 2)


def test_the_3d6_game_runs_the_same_way():
    s = stand(ThreeD6Scene().foe().start(), "cleo", "attack")
    run(give(s, attack("brann", "orc")), [*PARTY_FIRST, *three(4), 3, *three(17), *three(17)])
    assert blows(s) == [("brann", "orc"), ("cleo", "orc"), ("orc", "brann")]
    assert (s["orc"].hp < 10, s.game.fight.round) == (True, 2)


def test_bystanders_neither_attack_nor_are_attacked_nor_keep_a_fight_going():
    s = pair("orc").set("orc", hp=1).foe("miller", side="Bystanders", powers=(SPIT,)).set("miller", order=-1)
    stand(give(s.start(), Act("cleric")), "fighter", "attack")
    assert blows(run(s, [5, 6, 1, MISS, MISS])) == [("fighter", "orc"), ("orc", "fighter")]
    assert blows(run(both_attack(s), [5, 6, 1, 20, 4])) == [("fighter", "orc")]
    assert stops(s) == ["No foe is left fighting, so the fight can end."]


def test_bystanders_are_so_however_their_side_is_typed():
    s = pair().do(AddMonsters(monster="orc", side="bystanders"), [4])
    assert s.game.roster()[-1].side == "Bystanders"


@pytest.mark.rule("orders")
@pytest.mark.parametrize("side", ["Party", "Bystanders"])
def test_a_cure_for_someone_who_has_gone_does_not_go_to_a_foe(side):
    s = pair().prepare("cleric", CURE).set("orc", hp=2).foe("hound", side=side).start()
    give(give(s, Cast("cleric", CURE, ["hound"])), Act("fighter")).do(Dismiss(["hound"]))
    run(s, [*PARTY_FIRST, MISS])
    assert (s["orc"].hp, "has nobody left for the order" in s.read_by(BEN)) == (2, True)


@pytest.mark.rule("orders")
def test_a_player_s_walk_is_still_measured_after_the_gm_adds_to_it():
    s = pair(combat_movement="off")
    d = Dungeon(s, "#" * 40)
    for x in (5, 10, 15, 20, 0):
        d.walk(x)
    give(give(s.start(), d.step("fighter", 20)), Act("cleric")).do(order(Act("fighter"), add=True))
    run(s, [*PARTY_FIRST, MISS])
    assert d.where("fighter")[0] < 20


@pytest.mark.rule("orders")
def test_a_monster_that_is_ordered_to_a_spot_does_not_move_twice():
    s = pair()
    d = Dungeon(s, "#" * 20).put("orc", 8)
    run(give(both_hold(s.start()), d.step("orc", 3)), FOES_FIRST)
    assert (d.where("orc"), blows(s)) == ((3, 0), [])


def test_someone_on_another_map_is_out_of_reach():
    s = pair("ogre", "orc")
    d = Dungeon(s, "#" * 20).put("orc", 3)
    s.game.tokens["ogre"] = Token("upstairs", d.cell(0))
    run(stand(give(s.start(), Act("fighter")), "cleric", "attack"), [*PARTY_FIRST, MISS, MISS])
    assert blows(s) == [("cleric", "orc"), ("orc", "cleric")]


def test_a_follower_shoots_in_the_missile_phase_though_no_character_could():
    bow = ((NaturalAttack("bow", "1d6"),),)
    s = pair(order="phases").foe("archer", side="Party", routines=bow)
    assert blows(run(both_hold(s.start()), [*PARTY_FIRST, MISS, MISS])) == [("archer", "orc"), ("orc", "fighter")]


def test_a_confused_monster_attacks_its_own_side():
    daze = Power(name="Daze", targets=Targets(who="one"), effects=(Confuse(),))
    s = pair("orc", "ogre").set("cleric", powers=(daze,)).start()
    give(give(s, UsePower("cleric", "daze", ["orc"])), Act("fighter"))
    assert blows(run(s, [*PARTY_FIRST, 6, 6, MISS, MISS])) == [("orc", "ogre"), ("ogre", "fighter")]


def test_it_waits_while_the_party_is_being_chased():
    s = pair(pursuit="on").foe("wolf", move=180).start()
    run(s.do(Flee(s.game.fight.token)), unattended=True)
    assert stops(s) == ["The party is running, and the chase has yet to end."]


def test_a_summoned_creature_can_vanish_on_its_way_to_a_foe():
    fleeting = Condition("Summoned", ends=("move",), effects=(Summon(),))
    s = pair().foe("hound", side="Party").set("hound", summoned=True, conditions=[fleeting])
    Dungeon(s, "#" * 20).put("hound", 1).put("orc", 4)
    run(both_hold(s.start()), [*PARTY_FIRST, MISS])
    assert ("hound" in s.game.creatures, s.game.fight.round) == (False, 2)


def test_bystanders_start_no_fight_and_chase_nobody():
    s = pair(pursuit="on").set("orc", side="Bystanders")
    assert s.view().next_step.label == "Next turn"
    assert s.start().view().fight.won
    assert "Nobody is left to run from" in s.refused(Flee(s.game.fight.token)).message
