"""Giving orders, and what becomes of them."""

import msgspec
import pytest

from rules.combat.actions import Act, Cast, Rescue
from rules.combat.attacks import Attack
from rules.combat.declarations import Declare
from rules.combat.item_use import UseItem
from rules.combat.movement import Move
from rules.gear.inventory import Give
from rules.gear.loot import GiveLoot
from rules.orders.giving import MOST_ORDERS, GiveOrders, SetStandingOrders
from rules.refusal import Forbidden
from tests.rules.orders import MISS, give, order, pair, run
from tests.rules.table import ANN, BEN, FOES_FIRST, GM, PARTY_FIRST, PASS, Scene, attack

pytestmark = pytest.mark.rule("orders")
SWING = msgspec.to_builtins(attack("fighter", "orc"))
CURE = "c_cure_light_wounds"


def words(s, key="fighter"):
    return s.view().orders[key].words if key in s.view().orders else []


@pytest.mark.parametrize(
    ("orders", "reason"),
    [
        ([SWING | {"overrule": True}], "cannot overrule"),
        ([SWING | {"faces": [20]}], "its own dice"),
        ([SWING | {"real_dice": {"Fighter: attack": [20]}}], "its own dice"),
        ([SWING | {"readied": True}], "The GM says"),
        ([SWING | {"attackers": ["cleric"]}], "for Fighter alone"),
        ([SWING | {"attackers": ["fighter", "orc"]}], "for Fighter alone"),
        ([SWING | {"targets": []}], "Choose a target"),
        ([SWING | {"targets": ["fighter"]}], "someone else"),
        ([SWING | {"weapon": "lance"}], "no such weapon"),
        ([SWING | {"power": 9}], "cannot be read"),
        ([SWING, SWING], "one action"),
        ([{"command": "change_hp", "creature": "fighter", "change": "+9"}], "An order is one of"),
        ([{"command": "advance", "token": "t"}], "An order is one of"),
        ([{"command": "undo", "step": "t"}], "An order is one of"),
        ([{"command": "give_orders", "creature": "fighter", "orders": [SWING]}], "An order is one of"),
        ([{"command": ["attack"]}], "An order is one of"),
        ([{}], "An order is one of"),
        ([{"command": "push_on", "creature": "fighter"}], "another game"),
        ([{"command": "cast", "creature": "fighter", "spell": CURE}], "no such spell"),
        ([{"command": "rescue", "helper": "fighter", "victim": "cleric"}], "cannot help"),
        ([{"command": "move_token", "creature": "fighter", "to": 5000}], "not on the map"),
    ],
)
@pytest.mark.parametrize("by", [ANN, GM])
def test_a_bad_order_is_refused_when_it_is_given(orders, reason, by):
    assert reason in pair().start().refused(GiveOrders("fighter", orders), by=by).message


def test_orders_are_for_a_fight_and_for_one_s_own():
    assert "No fight" in pair().refused(order(attack("fighter", "orc")), by=ANN).message
    assert isinstance(pair().start().refused(order(attack("fighter", "orc")), by=BEN), Forbidden)


def test_there_is_a_limit_however_they_are_added():
    s = pair().start()
    s.do(GiveOrders("fighter", [{"command": "declare", "creature": "fighter"}] * MOST_ORDERS), by=ANN)
    assert "at most 8" in s.refused(order(attack("fighter", "orc"), add=True), by=ANN).message


def test_a_hidden_target_is_refused_as_a_missing_one_is():
    s = pair().foe("lurker", hidden=True).start()
    for write in (lambda key: order(attack("fighter", key)), lambda key: order(Act("fighter"), second_target=key)):
        assert s.refused(write("lurker"), by=ANN).message == s.refused(write("nobody"), by=ANN).message
    assert "hidden" in s.refused(order(attack("fighter", "lurker"))).message


def test_the_gm_s_order_cannot_tell_a_player_what_an_unknown_item_does():
    s = pair().do(GiveLoot("Stick = Wand of cold: 3 charges"))
    wand = s.game.stash.items[0].id
    s.do(Give("stash", "fighter", wand)).start()
    assert "not identified" in s.refused(order(UseItem("fighter", wand, choice="north", targets=["orc"]))).message
    assert words(s.do(order(UseItem("fighter", wand, targets=["orc"])))) == ["use Stick on Orc"]


def test_orders_are_known_to_their_owner_and_the_gm():
    s = give(pair().start(), Move("fighter"), attack("fighter", "orc"))
    assert s.view(ANN).orders["fighter"].words == words(s) == ["move", "attack Orc (sword)"]
    assert s.view(BEN).orders == {}
    assert ("attack Orc" in s.read_by(ANN), "attack Orc" in s.read_by(BEN)) == (True, False)


def test_adding_keeps_the_move_and_replaces_the_action():
    s = give(pair().start(), Move("fighter"), attack("fighter", "orc"), fallback="hold")
    give(s, Act("fighter", "bar the door"), add=True)
    assert (words(s), s.game.orders["fighter"].fallback) == (["move", "bar the door"], "hold")
    assert s.do(GiveOrders("fighter"), by=ANN).game.orders == {}


def test_orders_are_for_this_round_until_it_is_too_late():
    s = pair().prepare("cleric", CURE).start(FOES_FIRST)
    give(give(s, attack("fighter", "orc")), Cast("cleric", CURE, ["fighter"]))
    assert [s.game.orders[key].round for key in ("fighter", "cleric")] == [1, 2]
    s.end_turn().attack("fighter", "orc", [MISS])
    assert give(s, attack("fighter", "orc")).game.orders["fighter"].round == 2


def test_an_order_for_a_phase_that_has_gone_waits_for_the_next_round():
    s = pair(order="phases").start(PARTY_FIRST).advance()
    assert give(s, Move("fighter"), attack("fighter", "orc")).game.orders["fighter"].round == 2


def test_a_live_action_takes_their_place():
    s = give(pair().start(PARTY_FIRST), Move("fighter"), attack("fighter", "orc"))
    assert words(s.do(Move("fighter"), by=ANN)) == ["attack Orc (sword)"]
    assert s.do(Act("fighter"), by=ANN).game.orders == {}


def test_a_live_declaration_takes_the_place_of_what_it_rules_out():
    s = give(pair(defensive="on").start(), Move("fighter"), attack("fighter", "orc"))
    assert words(s.do(Declare("fighter", defensive=True), by=ANN)) == ["move"]


def test_later_orders_take_the_place_of_a_declaration():
    s = pair(defensive="on").start().do(Declare("fighter", defensive=True), by=ANN)
    assert not give(s, attack("fighter", "orc")).advance(PARTY_FIRST)["fighter"].turn.defensive


def test_a_spell_is_declared_even_if_the_gm_rolls_initiative_by_hand():
    s = give(pair().prepare("cleric", CURE).start(), Cast("cleric", CURE, ["fighter"]))
    assert "declares" not in s.read_by(ANN)
    assert s.advance(PARTY_FIRST)["cleric"].turn.spell == CURE


def test_they_end_with_the_fight_or_the_creature_but_standing_orders_do_not():
    s = give(give(pair().start(), attack("fighter", "orc")), attack("orc", "fighter"))
    s.do(SetStandingOrders("fighter", "attack"), by=ANN)
    assert list(s.hurt("orc", 10).game.orders) == ["fighter"]
    assert (s.end_fight().game.orders, list(s.game.standing_orders)) == ({}, ["fighter"])


def test_they_are_not_played_or_shown_once_the_character_is_another_s():
    s = give(give(pair().start(), attack("fighter", "orc")), Act("cleric"))
    s.game.owners["fighter"] = BEN.seat
    assert s.view(BEN).orders["fighter"].words == []
    run(s, PARTY_FIRST)
    assert [stop.words for stop in s.view().stops] == ["Fighter has no orders."]


def test_a_fight_s_token_in_an_order_does_not_go_stale():
    s = pair().start()
    give(s, Attack(["fighter"], ["orc"], token=s.game.fight.token))
    assert run(s, [*PARTY_FIRST, 15, 4])["orc"].hp == 6


@pytest.mark.rule("standing-orders")
def test_standing_orders_are_off_until_set_and_change_one_at_a_time():
    s = Scene().foe()
    assert s.view(ANN).orders == {}
    s.do(SetStandingOrders("fighter", "defend"), by=ANN).do(SetStandingOrders("fighter", roll_saves=True), by=ANN)
    assert s.view(ANN).orders["fighter"].standing_words == ["defend", "roll my saves"]
    assert s.do(SetStandingOrders("fighter", "", roll_saves=False), by=ANN).game.standing_orders == {}
    assert "for characters" in s.refused(SetStandingOrders("orc", "attack")).message


@pytest.mark.rule("standing-orders")
def test_a_save_is_rolled_as_soon_as_it_is_owed_for_one_who_asked():
    s = pair().do(SetStandingOrders("fighter", roll_saves=True), by=ANN).start(PARTY_FIRST).hurt("fighter", 10)
    s.advance([PASS])
    assert (s.saves, s.game.fight.acting) == ([], ["Foes"])


def test_first_aid_can_be_ordered_for_the_next_round():
    s = pair().start(PARTY_FIRST).end_turn().hurt("fighter", 10)
    assert give(s, Rescue("cleric", "fighter")).game.orders["cleric"].round == 2
