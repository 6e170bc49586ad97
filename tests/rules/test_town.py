from contextlib import suppress
from random import Random

import pytest

from rules.camp.rest import PassDays
from rules.camp.treasure import DivideCoins
from rules.engine import system_of
from rules.gear.buying import Buy
from rules.gear.kits import BuyKit
from rules.gear.loot import GiveLoot
from rules.gear.packs import worth
from rules.gear.wares import ware
from rules.haul.appraising import Appraise
from rules.health.death import Bury
from rules.refusal import Refusal
from rules.state.afflictions import Fall
from rules.state.items import Item
from rules.state.library import RandomTable, Row
from rules.state.settlements import BankAccount
from rules.town.banking import ChangeCoins, Deposit, Withdraw
from rules.town.prices import EditSettlement, SetPrice
from rules.town.rumours import ShareRumour, TellRumour
from rules.town.selling import SellItem
from rules.town.services import BuyCarrier, BuySpell, PayLodging
from rules.visibility.town import town_view
from tests.rules.table import ANN, BEN, Scene
from tests.rules.three_d6_table import ThreeD6Scene


def rich(gold=2000, preset="classic"):
    s = Scene(preset)
    s["fighter"].pack.coins = {"gp": gold}
    return s


@pytest.mark.rule("selling")
def test_a_gem_fetches_its_true_worth_and_keeps_its_xp():
    s = rich(1).give("fighter", "gem", found=True, worth=50_000)
    assert town_view(s.game, ANN).customers[0].lots[-1].copper is None
    s.do(SellItem("fighter", "gem"), by=ANN).do(SellItem("fighter", "sword"), by=ANN)
    assert (s["fighter"].pack.coins, s.game.stash.sold) == ({"gp": 506}, 50_000)


@pytest.mark.rule("banking")
def test_fees_are_taken_and_odd_coin_comes_back():
    s = rich(103).do(EditSettlement(changing_fee=10, deposit_fee=5)).do(ChangeCoins("fighter", "pp"))
    assert s["fighter"].pack.coins == {"pp": 18, "gp": 2, "sp": 7}
    assert s.do(Deposit("fighter", {"gp": 20})).game.accounts["fighter"].copper == 1900


@pytest.mark.rule("banking")
def test_the_account_of_the_dead_passes_to_the_party():
    s = rich(100).do(Deposit("fighter"))
    s["fighter"].fall = Fall("dead", from_second=0)
    assert s.do(Bury("fighter")).game.accounts == {"stash": BankAccount(10_000)}


@pytest.mark.rule("settlements")
def test_a_settlement_has_its_own_prices():
    s = rich(100).do(EditSettlement(prices=150)).do(BuyCarrier("fighter", kind="mule"), by=ANN)
    assert (s["fighter"].pack.coins, len(s.game.carriers)) == ({"gp": 55}, 1)
    assert s.do(Buy("fighter", "lantern"))["fighter"].pack.coins == {"gp": 40}
    assert s.do(SetPrice("carrier:mule", sold_out=True)).refused(BuyCarrier("fighter", kind="mule")).overrulable


@pytest.mark.rule("lodging")
def test_nights_add_up():
    s = rich(10).do(PayLodging("fighter", nights=2)).do(PayLodging("fighter"))
    assert (s["fighter"].pack.coins, town_view(s.game, ANN).nights["Mage"]) == ({"gp": 4}, 3)


@pytest.mark.rule("lodging")
def test_lodging_takes_the_place_of_upkeep():
    s = Scene(upkeep="on")
    s["fighter"].pack.coins = {"gp": 10}
    s.do(PayLodging("fighter", guest="fighter", nights=2)).do(PassDays(s.game.clock.token, 4))
    assert s["fighter"].pack.coins == {"gp": 8}


@pytest.mark.rule("temple")
def test_the_temple_heals_and_raises():
    s = rich().hurt("mage", 6).do(BuySpell("fighter", spell="c_cure_light_wounds", patient="mage"), [3], by=ANN)
    assert s["mage"].hp == 8
    s.hurt("mage", 20).do(BuySpell("fighter", spell="c_raise_dead", patient="mage"), by=ANN)
    assert (s.health("mage"), s["fighter"].pack.coins) == ((1, None), {"gp": 475})


@pytest.mark.rule("rumours")
def test_a_rumour_reaches_one_character_without_its_verdict():
    s = Scene()
    s.game.library["r"] = RandomTable("r", "Rumours", "1d2", (Row(1, 1, "Floods (F)"), Row(2, 2, "Gold")))
    s.do(TellRumour("fighter", "r"), [1])
    assert (s.read_by(ANN).strip(), s.read_by(BEN), town_view(s.game, BEN).rumours) == ("Fighter hears: Floods", "", [])
    assert "Gold" in s.do(TellRumour("cleric", "r"), [1, 2]).read_by(BEN)
    assert "Floods" in s.do(ShareRumour("fighter", 0), by=ANN).read_by(BEN)


@pytest.mark.parametrize("scene", [Scene, ThreeD6Scene])
@pytest.mark.parametrize("seed", range(4))
def test_money_is_never_made_or_lost(scene, seed):
    s, rng = scene().do(EditSettlement(prices=137, treasure_rate=83, deposit_fee=3)), Random(seed)
    rates, people, done = system_of(s.game.book).coins, list(s.game.creatures), set()

    def packs():
        return {"stash": s.game.stash} | {key: s[key].pack for key in people}

    def money():
        return sum(worth(each.coins, rates) for each in packs().values()) + sum(
            each.copper for each in s.game.accounts.values()
        )

    for pack in packs().values():
        pack.coins = {coin: rng.randrange(1, 500) for coin in rates}
        pack.items.append(Item("gem", "Gem", "gem", 99, worth=1237))
    for _ in range(150):
        who, coin, count = rng.choice(list(packs())), rng.choice(list(rates)), rng.randrange(1, 4)
        command, gain = rng.choice([
            (Buy(who, "torch", count), count * (-ware(s.game.book, "torch").price * 137 // 100)),
            (SellItem(who, "gem", count), 1237 * count * 83 // 100),
            (Deposit(who, {coin: count}), -(count * rates[coin] * 3 // 100)),
            (Withdraw(who, {"cp": count}), 0),
            (ChangeCoins(who, coin), 0),
            (DivideCoins(people), 0),
        ])  # fmt: skip
        before = money()
        with suppress(Refusal):
            s.do(command)
            before += gain
            done.add(type(command))
        assert money() == before
        assert all(number > 0 for each in packs().values() for number in each.coins.values())
    assert len(done) == 6


@pytest.mark.rule("banking")
def test_the_shop_and_the_jeweller_draw_on_the_bank_where_there_is_one():
    s = rich(100).give("fighter", "gem", found=True, worth=5_000).do(Deposit("fighter", {"gp": 96}))
    s.do(Buy("fighter", "lantern"), by=ANN).do(Appraise("fighter", by="jeweller"), by=ANN)
    assert (s["fighter"].pack.coins, s.game.accounts["fighter"].copper) == ({}, 8_800)
    assert s.do(BuyKit("fighter", "door"), by=ANN).game.accounts["fighter"].copper < 8_800
    with pytest.raises(Refusal, match="That costs 10 gp"):
        s.do(EditSettlement(bank=False)).do(Buy("fighter", "lantern"), by=ANN)


@pytest.mark.rule("appraising")
@pytest.mark.parametrize("appraising", ["on", "off"])
@pytest.mark.parametrize("count", [3, 7, 49])
def test_a_sum_for_several_is_kept_to_the_copper(appraising, count):
    s = Scene(appraising=appraising).do(GiveLoot(f"{count} garnets (1000 gp in all)"))
    [garnets] = s.game.stash.items
    assert s.do(SellItem("stash", garnets.id)).game.stash.coins == {"gp": 1000}
    assert s.game.stash.sold == 100_000
