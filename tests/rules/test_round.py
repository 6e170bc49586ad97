import pytest

from rules.bx.characters.retainers import RollReaction
from rules.combat.actions import Act, Cast
from rules.combat.attacks import Attack, Ready
from rules.combat.declarations import Declare
from rules.combat.foes import AddMonsters, Reveal, Rout
from rules.combat.morale import CheckMorale
from rules.combat.movement import Move
from rules.combat.rounds import Advance
from rules.combat.surprise import RollSurprise
from rules.refusal import Forbidden
from tests.rules.table import ANN, BEN, FOES_FIRST, GM, PARTY_FIRST, Scene, attack

rule = pytest.mark.rule


@rule("round")
def test_sides_act_from_the_highest_die_down_and_roll_again_each_round():
    s = Scene().foe().foe("wolf", side="Wolves").start([3, 1, 5])
    assert s.game.fight.order == [["Wolves"], ["Party"], ["Foes"]]
    s.next_round([2, 6, 1])
    assert s.game.fight.order == [["Foes"], ["Party"], ["Wolves"]]


@rule("round")
def test_only_the_tied_sides_roll_again():
    s = Scene().foe().foe("wolf", side="Wolves").start([3, 3, 5, 1, 6])
    assert s.game.fight.order == [["Wolves"], ["Foes"], ["Party"]]


@rule("round")
def test_under_simultaneous_ties_the_slain_still_strike_until_the_turn_ends():
    s = Scene(ties="simultaneous").foe(hp=1).foe("goblin", hp=1).start([3, 3])
    s.attack("fighter", "orc", [15, 4]).attack("orc", "fighter", [15, 3])
    assert (s["orc"].is_dead, s["fighter"].hp) == (True, 7)
    s.attack("cleric", "goblin", [15, 4]).end_turn()
    assert s.refused(attack("goblin", "fighter")).rule == "falling"


@rule("round")
def test_acting_out_of_turn_is_refused_until_the_gm_overrules():
    s = Scene().foe().start(FOES_FIRST)
    refusal = s.refused(attack("fighter", "orc"), by=ANN)
    assert (refusal.rule, refusal.overrulable) == ("round", True)
    s.overrule(attack("fighter", "orc"), [15, 4])
    assert s["orc"].hp == 6
    assert "overrules" in s.read_by(ANN)


def test_a_player_neither_overrules_nor_plays_for_others_nor_moves_the_fight_on():
    s = Scene().foe().start(PARTY_FIRST)
    for command in (Act("fighter", overrule=True), Act("cleric"), Act("orc"), Advance(s.game.fight.token)):
        assert isinstance(s.refused(command, by=ANN), Forbidden)


@rule("round")
def test_declarations_lock_when_initiative_is_rolled():
    s = Scene().foe().start()
    assert s.refused(attack("fighter", "orc")).rule == "round"
    s.advance(PARTY_FIRST)
    assert s.refused(Declare("fighter", defensive=True), by=ANN).rule == "round"


@rule("round")
def test_a_second_click_on_the_same_button_moves_nothing_on():
    s = Scene().foe().start(PARTY_FIRST)
    click = Advance(s.game.fight.token)
    assert "passed" in s.do(click).refused(click).message


@rule("round")
def test_reinforcements_act_last_and_nobody_rolls_again():
    s = Scene().foe().start(FOES_FIRST)
    s.do(AddMonsters(monster="goblin", count="2", side="Goblins"), [1, 8])
    assert s.game.fight.order == [["Foes"], ["Party"], ["Goblins"]]
    assert [(each.title, each.hp) for each in s.game.roster()[-2:]] == [("Goblin 1", 1), ("Goblin 2", 7)]


@rule("round")
@pytest.mark.parametrize(("preset", "seconds"), [("house", 6), ("mortal-wounds", 10), ("classic", 10)])
def test_a_round_lasts_as_long_as_the_preset_says(preset, seconds):
    s = Scene(preset).foe().start(PARTY_FIRST).next_round()
    assert s.game.clock.now - s.game.fight.began == seconds


@rule("round")
def test_under_phases_the_party_moves_then_shoots_then_strikes():
    s = Scene("classic").foe().start(PARTY_FIRST)
    assert s.refused(attack("fighter", "orc")).rule == "round"
    s.do(Move("fighter")).advance().attack("mage", "orc", [15, 1], "dagger:shot")
    s.advance().attack("fighter", "orc", [15, 1])
    assert s["orc"].hp == 8
    assert s.refused(Move("cleric")).rule == "round"


@rule("round")
def test_a_hidden_side_rolls_no_initiative_and_leaves_no_trace():
    s = Scene().foe().foe("lurker", side="Ambush", hidden=True).start(PARTY_FIRST)
    s.do(Attack(["lurker"], ["fighter"], stay_hidden=True), [15, 3])
    assert s["fighter"].hp == 7
    assert "Lurker" not in s.read_by(ANN)
    assert [side.name for side in s.view(ANN).sides] == ["Party", "Foes"]
    asked = [s.refused(attack("fighter", key), by=ANN).message for key in ("lurker", "nobody")]
    assert asked[0] == asked[1]


@rule("round")
def test_a_hidden_side_joins_the_order_once_it_is_seen():
    s = Scene().foe().foe("lurker", side="Ambush", hidden=True).start(PARTY_FIRST).do(Reveal(["lurker"]))
    assert s.game.fight.order[-1] == ["Ambush"]


@rule("move-and-act")
def test_one_move_and_one_action_come_in_either_order():
    s = Scene().foe().start(PARTY_FIRST)
    s.do(Move("fighter")).attack("fighter", "orc", [2]).attack("cleric", "orc", [2]).do(Move("cleric"))
    for command in (Move("fighter"), Move("fighter", "again"), attack("cleric", "orc")):
        assert s.refused(command).rule == "move-and-act"


@rule("move-and-act")
def test_moving_again_takes_the_action():
    s = Scene().foe().start(PARTY_FIRST).do(Move("fighter")).do(Move("fighter", "again"))
    assert s.refused(attack("fighter", "orc")).rule == "move-and-act"


@rule("move-and-act")
def test_nobody_moves_after_casting():
    s = Scene().foe().prepare("mage", "m_shield").start().do(Declare("mage", "m_shield")).advance(PARTY_FIRST)
    assert s.do(Cast("mage", "m_shield")).refused(Move("mage")).rule == "move-and-act"


@rule("readied-attack")
def test_a_readied_attack_uses_up_the_attack_of_the_round_in_which_the_gm_fires_it():
    s = Scene().foe().start(PARTY_FIRST).do(Ready("fighter", "it comes close"), by=ANN)
    assert s.refused(attack("fighter", "orc")).rule == "move-and-act"
    fire = Attack(["fighter"], ["orc"], readied=True)
    assert s.next_round(FOES_FIRST).refused(fire, by=ANN).rule == "readied-attack"
    s.do(fire, [15, 4]).end_turn()
    assert s["orc"].hp == 6
    assert s.refused(attack("fighter", "orc")).rule == "move-and-act"


@rule("readied-attack")
def test_a_readied_attack_lapses_at_the_end_of_the_next_round():
    s = Scene().foe().start(PARTY_FIRST).do(Ready("fighter", "a noise"))
    assert s.next_round(PARTY_FIRST)["fighter"].readied
    assert not s.next_round()["fighter"].readied


@rule("readied-attack")
def test_with_the_switch_off_nobody_readies():
    s = Scene(readied_attack="off").foe().start(PARTY_FIRST)
    assert s.refused(Ready("fighter", "a noise")).rule == "readied-attack"


@rule("combat-movement")
def test_running_is_three_times_the_move_and_nothing_else():
    s = Scene().foe().start(PARTY_FIRST).do(Move("fighter", "run"))
    assert "120 ft" in s.entries[0].text
    assert s.refused(attack("fighter", "orc")).rule == "move-and-act"
    assert Scene("bleeding-out").foe().start(PARTY_FIRST).refused(Move("fighter", "run")).rule == "combat-movement"


@rule("combat-movement")
def test_a_withdrawal_is_declared_and_goes_at_half_speed():
    s = Scene().foe().start().do(Declare("fighter", leaving="withdraw")).advance(PARTY_FIRST)
    assert "20 ft" in s.do(Move("fighter", "withdraw")).entries[0].text
    assert s.refused(Move("cleric", "withdraw")).rule == "round"


@rule("combat-movement")
def test_a_retreat_gives_up_the_attack_and_the_shield_and_is_hit_at_plus_two():
    s = Scene().foe().give("fighter", "shield", equipped=True).start()
    s.do(Declare("fighter", leaving="retreat")).advance(PARTY_FIRST)
    assert s.refused(attack("fighter", "orc")).rule == "combat-movement"
    assert s.end_turn().needs("orc", "fighter") == 8


def warband(size, **stats):
    s = Scene()
    for number in range(size):
        s.foe(f"orc{number}", **stats)
    return s.start(PARTY_FIRST)


def check_morale(s, dice):
    return s.do(CheckMorale("Foes", s.game.morale["Foes"].token), dice)


@rule("morale")
def test_the_gm_is_prompted_at_the_first_death_and_at_half_down():
    s = warband(6).hurt("orc0", 10)
    assert s.game.morale["Foes"].due == "first death"
    assert not check_morale(s, [1, 1]).hurt("orc1", 10).game.morale["Foes"].due
    assert s.hurt("orc2", 10).game.morale["Foes"].due == "half down"


@rule("morale")
@pytest.mark.parametrize(("dice", "broken"), [([4, 4], False), ([4, 5], True)])
def test_morale_breaks_above_the_score_and_only_the_gm_knows(dice, broken):
    s = check_morale(warband(4).hurt("orc0", 10), dice)
    assert s.game.morale["Foes"].broken is broken
    assert "morale" in s.read_by(GM)
    assert "morale" not in s.read_by(ANN)
    assert not s.view(ANN).alerts


@rule("morale")
def test_the_fearless_are_never_checked():
    assert not warband(2, morale=12).hurt("orc0", 10).game.morale


@rule("xp-at-camp")
def test_the_slain_and_the_routed_leave_xp_in_a_pool_and_none_on_the_sheets():
    s = warband(3).hurt("orc0", 10).do(Rout(["orc1"])).end_fight(earners=["fighter", "cleric"])
    assert [(each.xp, each.earners) for each in s.game.awards.values()] == [(20, ("fighter", "cleric"))]
    assert s["fighter"].sheet.xp == 0


@rule("surprise")
def test_a_surprised_side_loses_the_first_round_only():
    s = Scene().foe().do(RollSurprise(), [2, 3, 4, 3])
    assert "70 ft" in s.read_by(BEN)
    assert s.refused(attack("fighter", "orc")).rule == "surprise"
    s.attack("orc", "fighter", [2]).next_round(PARTY_FIRST).attack("fighter", "orc", [15, 1])
    assert s["orc"].hp == 9


@rule("surprise")
def test_when_all_are_surprised_nobody_is():
    s = Scene().foe().do(RollSurprise(outdoors=True), [1, 2, 3])
    assert (s.game.fight.surprised, s.game.fight.phase) == ([], "declare")
    assert "30 yards" in s.read_by(ANN)


@rule("surprise")
def test_a_reaction_counts_the_speakers_charisma_in_secret():
    s = Scene().set("cleric", cha=18).do(RollReaction("cleric"), [5, 5])
    assert "friendly" in s.read_by(GM)
    assert not s.read_by(BEN)


@rule("time")
@pytest.mark.parametrize(("rounds", "turns"), [(3, 1), (60, 1), (61, 2)])
def test_a_fight_takes_whole_turns(rounds, turns):
    s = Scene("classic").start()
    began = s.game.clock.now
    for _ in range(rounds - 1):
        s.next_round()
    assert s.end_fight().game.clock.now - began == turns * 600


def test_the_end_of_a_fight_clears_the_foes_and_stows_the_loot():
    s = warband(1).hurt("orc0", 10).end_fight(coins={"gp": 30}, loot="3 torches\nA brass key")
    assert "orc0" not in s.game.creatures
    assert s.game.stash.coins == {"gp": 30}
    assert [(item.name, item.count) for item in s.game.stash.items] == [("Torch", 3), ("Brass key", 1)]


@rule("morale")
def test_the_fearless_neither_steady_a_side_nor_flee_with_it():
    s = Scene().foe("orc").foe("runt").foe("bones", morale=12).start(PARTY_FIRST).hurt("runt", 10)
    s.do(CheckMorale("Foes", s.game.morale["Foes"].token), [4, 5])
    assert s.view().alerts[0].offers[0].command.creatures == ["orc"]
