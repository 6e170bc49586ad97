import pytest

from rules.exploration.crawling import SetDepth
from rules.gear.buying import Buy
from rules.gear.inventory import AddItem, EditItem, Equip, Give, SetCoins
from rules.gear.kits import BuyKit
from rules.gear.loot import GiveLoot
from rules.refusal import Forbidden
from tests.rules.table import ANN, BEN, Scene

rule = pytest.mark.rule


def with_purse(who="fighter", **coins):
    return Scene().do(SetCoins(who, coins))


@rule("shopping")
def test_change_is_given():
    assert with_purse(pp=1).do(Buy("fighter", "bandage"), by=ANN)["fighter"].pack.coins == {"gp": 4, "sp": 9}


@rule("shopping")
def test_bundles_stack():
    s = with_purse(gp=15).do(Buy("fighter", "arrow", 2)).do(Buy("fighter", "arrow"))
    assert [item.count for item in s["fighter"].pack.items] == [1, 60]


@rule("shopping")
def test_a_short_purse_is_refused_until_the_gm_overrules():
    s = with_purse(gp=9)
    assert s.refused(Buy("fighter", "shield"), by=ANN).rule == "shopping"
    assert (s.overrule(Buy("fighter", "shield")).carried("fighter", "shield"), s["fighter"].pack.coins) == (1, {})


@rule("shopping")
def test_the_shop_does_not_sell_what_a_switch_keeps_off_its_list():
    s = Scene("classic").do(SetCoins("fighter", {"gp": 100}))
    assert "does not sell" in s.refused(Buy("fighter", "arbalest"), by=ANN).message


@rule("shopping")
def test_a_kit_is_bought_whole_and_an_outfit_suits_the_class():
    assert with_purse(gp=30).do(BuyKit("fighter", "archer")).carried("fighter", "arrow") == 20
    s = with_purse("thief", gp=180).do(BuyKit("thief", "outfit"))
    assert [s.carried("thief", key) for key in ("leather", "plate_mail", "shield")] == [1, 0, 0]


@rule("classes")
def test_a_magic_user_wears_no_armour():
    assert Scene().give("mage", "leather").refused(Equip("mage", "leather")).rule == "classes"


@rule("attack")
def test_a_two_handed_weapon_leaves_no_hand_for_the_shield():
    s = Scene().foe().give("fighter", "shield", equipped=True).give("fighter", "pole_arm")
    assert s.needs("orc", "fighter") == 11
    assert s.do(Equip("fighter", "pole_arm")).needs("orc", "fighter") == 10


def test_things_go_to_a_friend_and_through_the_stash():
    s = with_purse(gp=5).give("fighter", "torch", 6).do(Give("fighter", "cleric", "torch", 2), by=ANN)
    s.do(Give("fighter", "stash", coins={"gp": 5}), by=ANN).do(Give("stash", "cleric", coins={"gp": 3}), by=BEN)
    assert (s.carried("fighter", "torch"), s.carried("cleric", "torch")) == (4, 2)
    assert (s["fighter"].pack.coins, s.game.stash.coins, s["cleric"].pack.coins) == ({}, {"gp": 2}, {"gp": 3})


def test_nobody_gives_what_they_lack_or_takes_from_another():
    s = with_purse(gp=5)
    assert "only" in s.refused(Give("fighter", "cleric", coins={"gp": 6})).message
    assert "only" in s.refused(Give("fighter", "cleric", "sword", 2)).message
    assert isinstance(s.refused(Give("fighter", "cleric", "sword"), by=BEN), Forbidden)


def test_a_written_in_item_works_as_the_shops_and_can_be_dropped():
    s = Scene().do(AddItem("fighter", "2 healing potions"), by=ANN)
    assert s.carried("fighter", "healing_potion") == 2
    assert s.do(EditItem("fighter", s["fighter"].pack.items[-1].id, count=0)).carried("fighter", "healing_potion") == 0


@rule("shopping")
@pytest.mark.parametrize(
    ("purse", "ware", "count", "left"),
    [
        ({"gp": 10, "sp": 5}, "bandage", 3, {"gp": 10, "sp": 2}),
        ({"gp": 10, "sp": 1, "cp": 25}, "bandage", 3, {"gp": 10, "cp": 5}),
        ({"gp": 10, "ep": 1}, "bandage", 1, {"gp": 10, "sp": 4}),
        ({"pp": 2, "gp": 12}, "sword", 1, {"pp": 2, "gp": 2}),
        ({"pp": 2, "gp": 2}, "sword", 1, {"gp": 2}),
        ({"gp": 4, "sp": 70}, "sword", 1, {"sp": 10}),
    ],
)
def test_no_coin_is_broken_while_smaller_ones_will_do(purse, ware, count, left):
    assert with_purse(**purse).do(Buy("fighter", ware, count))["fighter"].pack.coins == left


@rule("shopping")
def test_bandages_one_at_a_time_break_one_gold_piece():
    s = with_purse(gp=10)
    for _ in range(3):
        s.do(Buy("fighter", "bandage"))
    assert s["fighter"].pack.coins == {"gp": 9, "sp": 7}


@rule("shopping")
@pytest.mark.parametrize("gold", [30, 180])
@pytest.mark.parametrize(("who", "tools"), [("thief", [1, 0]), ("cleric", [0, 1]), ("fighter", [0, 0])])
def test_an_outfit_has_the_tools_of_the_trade(who, tools, gold):
    s = with_purse(who, gp=gold).do(BuyKit(who, "outfit"))
    assert [s.carried(who, key) for key in ("thieves_tools", "holy_symbol")] == tools


@rule("attack")
@pytest.mark.parametrize("found", ["Sword", "Sword = Sword +1"])
def test_a_found_sword_is_offered_beside_a_plain_one(found):
    s = Scene().foe().do(AddItem("fighter", "Sword")).do(GiveLoot(found))
    s.do(Give("stash", "fighter", s.game.stash.items[0].id))
    weapons = s.view(ANN).cards["fighter"].weapons
    assert [each.name for each in weapons] == ["Sword", "Sword #2", "Unarmed"]
    assert [each.label for each in s.view(ANN).sheets["fighter"].pack.items] == ["Sword", "Sword", "Sword #2"]
    assert s.needs("fighter", "orc", weapons[1].key) == 10 - ("+1" in found)


@rule("encumbrance")
def test_a_party_that_cannot_move_is_told_who_is_overloaded():
    told = "Fighter is overloaded: 1,850 coins of load, and 1,600 is the most."
    s = with_purse(gp=1850).do(SetDepth(1))
    assert (s.view(BEN).crawl.feet_per_turn, s.view(BEN).crawl.held_up) == (0, told)
    assert s.do(SetCoins("fighter", {"gp": 1600})).view(BEN).crawl.held_up == ""
