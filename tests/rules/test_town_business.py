"""One way to pay, far settlements, the temple's spells, first classes and troops."""

import pytest
from msgspec.structs import replace

from rules.bx.characters.first_class import TakeClass
from rules.bx.tables import spell_named
from rules.combat.foes import Dismiss
from rules.state.effects import Heal, Power
from rules.state.regions import Hex, Region
from rules.state.settlements import BankAccount
from rules.town.activities import BeginActivity
from rules.town.applicants import AddApplicant, PostNotice, job_market
from rules.town.banking import Deposit
from rules.town.employment import SetTerms
from rules.town.hiring import MakeOffer
from rules.town.prices import EditSettlement, SetPrice
from rules.town.services import BuyCarrier, BuySpell
from rules.town.troops import FieldTroops
from rules.town.upkeep import PayUpkeep, SetUpkeep
from rules.town.wages import PayWages
from tests.rules.table import ANN, BEN, Scene
from tests.rules.test_hirelings import COMMONER, days, offer, purse, town
from tests.rules.three_d6_table import ThreeD6Scene

rule = pytest.mark.rule


def saver(**options):
    """With 100 gp in the bank."""
    return town(**options).do(Deposit("fighter")).do(SetUpkeep("fighter", owed=400)).set("thief", employer="fighter")


@rule("banking")
@pytest.mark.parametrize(
    ("command", "copper"),
    [
        (BuyCarrier("fighter", kind="mule"), 3_000),
        (PostNotice("fighter", "sage"), 500),
        (PayWages(), 300),
        (PayUpkeep("fighter"), 400),
        (BeginActivity("fighter", "Carousing", cost=20), 2_000),
    ],
)
def test_what_the_purse_lacks_is_drawn_where_there_is_a_bank(command, copper):
    s = saver().do(SetTerms("thief", owed=300)).do(EditSettlement(bank=False))
    s["fighter"].pack.coins = {"gp": 1}
    assert "Fighter has 1 gp." in s.refused(command, by=ANN).message
    s.do(EditSettlement(bank=True)).do(command, by=ANN)
    assert (purse(s), s.game.accounts["fighter"]) == (0, BankAccount(10_100 - copper))


@rule("banking")
def test_a_deposit_is_not_drawn_from_the_account():
    assert saver().refused(Deposit("fighter", {"gp": 5}), by=ANN)


@rule("upkeep")
def test_upkeep_and_notices_go_by_the_settlements_prices():
    s = days(saver(upkeep="on").do(EditSettlement(prices=200)), 3).do(PostNotice("fighter", "sage"), by=ANN)
    assert s.game.accounts["fighter"].copper == 10_000 - 2 * 3 * 100 - 1_000
    assert days(s.do(SetPrice("room:common", price="1 sp")), 1).game.accounts["fighter"].copper == 8_380


@pytest.mark.parametrize(
    ("text", "copper"), [("2", 200), ("1 gp, 5 sp", 150), ("1,200GP 3cp", 120_003), ("nothing", 0)]
)
def test_the_gm_writes_a_wage_in_coins(text, copper):
    assert saver().do(SetTerms("thief", wage_text=text)).game.hirelings["thief"].wage == copper


@pytest.mark.parametrize("text", ["1.5 gp", "-2", "two", "3 groats", "1,5", "99999999 pp"])
def test_a_sum_that_is_in_doubt_is_refused(text):
    assert "sum" in saver().refused(SetTerms("thief", wage_text=text)).message


@rule("settlements")
def test_a_far_settlement_is_priced_in_secret():
    s = town()
    s.game.regions["vale"] = Region(id="vale", name="Vale", order=1, hexes={7: Hex(symbol="village", label="Nether")})
    s.do(EditSettlement("vale-7", prices=300))
    assert (s.game.settlements["vale-7"].prices, s.game.settlements["vale-7"].bank) == (300, False)
    assert not s.read_by(ANN)


@rule("temple")
def test_the_temple_casts_the_campaigns_own_version_of_a_spell():
    s, key = town().hurt("mage", 6), "c_cure_light_wounds"
    own = replace(spell_named(s.game.book, key), name="Mend", powers=(Power(effects=(Heal("1d4"),)),))
    s.game.book, before = replace(s.game.book, spells={key: own}), s["mage"].hp
    s.do(BuySpell("fighter", spell=key, patient="mage"), [2], by=ANN)
    assert (s["mage"].hp - before, "casts Mend" in s.read_by(ANN)) == (2, True)
    s.game.book = replace(s.game.book, deleted=(key,))
    assert s.refused(BuySpell("fighter", spell=key, patient="mage"), by=ANN)


@rule("temple")
def test_the_unhurt_are_not_sold_healing():
    assert town().refused(BuySpell("fighter", spell="c_cure_light_wounds", patient="mage"), by=ANN).overrulable


@rule("temple")
def test_the_3d6_game_has_a_temple_of_its_own():
    s = ThreeD6Scene().hurt("cleo", 6)
    s["brann"].pack.coins = {"sp": 30}
    s.do(BuySpell("brann", spell="c_cure_light_wounds", patient="cleo"), [3], by=ANN)
    assert (s["cleo"].hp, s["brann"].pack.coins) == (8, {"sp": 5})


@rule("retainers")
def test_a_normal_human_who_earns_xp_is_asked_for_a_class():
    s = offer(town(), [5, 5, *COMMONER])
    wat = s.game.roster()[-1].id
    assert (s.view(ANN).alerts, s.refused(TakeClass(wat, "fighter"), by=ANN).overrulable) == ([], True)
    s[wat].sheet.xp = 12
    assert not s.view(BEN).alerts[0].offers
    s.do(next(each.command for each in s.view(ANN).alerts[0].offers if each.label == "Fighter"), [7], by=ANN)
    assert (s[wat].sheet.level, s[wat].sheet.xp, s[wat].max_hp, s.view(ANN).alerts) == (1, 12, 7, [])


@rule("mercenaries")
@pytest.mark.parametrize(
    ("scene", "dice", "figures"), [(Scene, [4] * 3, {"ac": 6, "morale": 8}), (ThreeD6Scene, [], {"defence": 2})]
)
def test_mercenaries_take_the_field_and_the_dead_leave_the_payroll(scene, dice, figures):
    s = scene().do(AddApplicant("archer", count=5))
    key = job_market(s.game).applicants[0].id
    s.do(MakeOffer(s.game.party()[0].id, key, accept=True)).do(FieldTroops(key, 3), dice)
    fielded = list(s.game.hirelings[key].fielded)
    assert [(s[each].side, s[each].hidden) for each in fielded] == [("Party", False)] * 3
    assert {name: getattr(s[fielded[0]].sheet, name) for name in figures} == figures
    assert s.hurt(fielded[0], 40).do(Dismiss(fielded)).game.hirelings[key].count == 4
    s.game.crawl.depth = 1
    assert s.refused(FieldTroops(key)).overrulable
