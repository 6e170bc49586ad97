"""What is wanted of each reader, and whom the table waits on."""

from rules.combat.attacks import Attack
from rules.combat.declarations import Declare
from rules.orders.giving import GiveOrders, SetStandingOrders
from rules.visibility import view_for
from tests.rules.table import ANN, BEN, CAT, FAIL, FOES_FIRST, GM, PARTY_FIRST, Scene


def wanted(scene, reader):
    return [(each.kind, each.creature) for each in scene.view(reader).wanted]


def orders(scene, key, by):
    return scene.do(GiveOrders(key, [{"command": "attack", "attackers": [key], "targets": ["orc"]}]), by=by)


def test_nothing_is_wanted_outside_a_fight():
    scene = Scene().foe()
    assert (wanted(scene, ANN), wanted(scene, GM), scene.view().waiting_on) == ([], [], [])


def test_orders_are_wanted_until_they_are_given():
    scene = Scene().foe().start()
    assert wanted(scene, CAT) == [("orders", "mage"), ("orders", "thief")]
    assert scene.view().waiting_on == ["ann", "ben", "cat"]
    orders(orders(scene, "fighter", ANN), "mage", CAT)
    assert (wanted(scene, ANN), wanted(scene, CAT)) == ([], [("orders", "thief")])
    assert (scene.view().waiting_on, wanted(scene, GM)) == (["ben", "cat"], [])
    orders(orders(scene, "cleric", BEN), "thief", CAT)
    assert [each.words for each in scene.view().wanted] == ["Round 1 waits for you"]


def test_standing_orders_do_not_end_the_wait():
    scene = Scene().foe().start().do(SetStandingOrders("fighter", action="attack"), by=ANN)
    assert wanted(scene, ANN) == [("orders", "fighter")]


def test_whoever_declares_a_defence_is_not_waited_on_for_orders():
    scene = Scene().foe().start().do(Declare("fighter", defensive=True), by=ANN)
    assert wanted(scene, ANN) == []


def test_a_turn_is_wanted_until_it_is_taken():
    scene = Scene().foe().start(PARTY_FIRST)
    assert wanted(scene, ANN) == [("turn", "fighter")]
    scene.do(Attack(["fighter"], ["orc"]), [2], by=ANN)
    assert (wanted(scene, ANN), scene.view(ANN).waiting_on) == ([], ["ben", "cat"])


def test_the_foes_turn_is_the_gms_move():
    scene = Scene().foe().start(FOES_FIRST)
    assert (wanted(scene, GM), wanted(scene, ANN)) == ([("gm", "")], [("orders", "fighter")])


def test_the_fallen_owe_their_saves_and_a_death_waits_for_the_gm():
    scene = Scene().foe().start(PARTY_FIRST).hurt("fighter", 11)
    assert wanted(scene, ANN) == []
    while not scene.saves:
        scene.advance()
    assert (wanted(scene, ANN), scene.view().waiting_on) == ([("save", "fighter")], ["ann"])
    scene.save(FAIL)
    assert ("gm", "fighter") in wanted(scene, GM)


def test_a_player_who_has_left_is_not_waited_on():
    scene = orders(Scene().foe().start(), "fighter", ANN)
    view = view_for(scene.game, GM, people=(GM, ANN))
    assert (view.waiting_on, [each.kind for each in view.wanted]) == ([], ["gm"])


def test_a_hidden_side_changes_nothing_for_a_player():
    plain, ambushed = Scene().foe().start(), Scene().foe().foe("shade", side="Below", hidden=True).start()
    assert plain.view(ANN).waits == ambushed.view(ANN).waits != []
