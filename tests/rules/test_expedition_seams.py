"""Where the road, the haul and town meet."""

import pytest
from msgspec.structs import replace

from rules.camp.rest import PassDays
from rules.engine import system_of
from rules.gear.inventory import AddItem
from rules.gear.loot import GiveLoot
from rules.gear.packs import worth
from rules.haul.appraising import Appraise
from rules.haul.beasts import AddCarrier
from rules.settlements import settlement_here
from rules.state.hirelings import Hireling
from rules.state.regions import Hex
from rules.town.applicants import AskForRetainers
from rules.town.selling import SellItem
from rules.town.wages import PayWages
from rules.travel import larder
from rules.travel.day import Travel
from rules.travel.lost import LeadAstray
from rules.travel.meals import SetProvisions
from rules.travel.routes import SetCourse
from tests.rules.table import GM, Scene
from tests.rules.test_travel import wilderness

VILLAGE = {5009: Hex(terrain="desert", symbol="village", label="Well")}


def copper(s, pack):
    return worth(pack.coins, system_of(s.game.book).coins)


def owing(wages):
    s = Scene().set("thief", employer="fighter")
    s.game.hirelings["thief"] = Hireling(id="thief", name="", kind="retainer", employer="fighter", wage=0, owed=wages)
    return s


def test_overruled_wages_pay_what_the_purse_holds_and_the_rest_stays_owed():
    s = owing(500)
    s["fighter"].pack.coins = {"gp": 2}
    s.overrule(PayWages("thief"))
    assert (copper(s, s["thief"].pack), s.game.hirelings["thief"].owed) == (200, 300)


def test_treasure_that_pays_wages_still_earns_its_xp():
    stash = owing(500).do(GiveLoot("100 gp")).do(PayWages(from_stash=True)).game.stash
    assert (stash.coins, stash.sold) == ({"gp": 95}, 500)


def test_a_stack_that_is_priced_in_all_fetches_that_sum_when_sold_one_by_one():
    s = Scene().do(AddItem("fighter", "3 opals (300 gp in all)"))
    for _ in range(3):
        s.do(SellItem("fighter", s["fighter"].pack.items[-1].id, 1))
    assert s["fighter"].pack.coins == {"gp": 300}


@pytest.mark.parametrize(("marked", "gp", "rations"), [(VILLAGE, 9, 20), ({}, 10, 12)])
def test_downtime_on_a_map_costs_upkeep_or_rations_and_never_both(marked, gp, rations):
    s = wilderness(marked, upkeep="on", provisions="on").give("fighter", "ration", 20)
    s["fighter"].pack.coins = {"gp": 10}
    s.do(PassDays(s.game.clock.token, 2))
    assert (s["fighter"].pack.coins, s.carried("fighter", "ration")) == ({"gp": gp}, rations)


def test_there_is_no_tavern_and_no_jeweller_in_an_empty_hex():
    s = wilderness().do(GiveLoot("50 gp\nIdol"))
    assert s.refused(AskForRetainers("fighter")).message == "The party is not in a settlement."
    assert s.refused(Appraise(by="jeweller")).message == "There is no jeweller here."


def test_a_party_that_has_missed_a_village_is_not_served_in_it():
    s = wilderness(VILLAGE)
    assert larder.is_boarded(s.game)
    s.game.journey = replace(s.game.journey, knows_lost=True)
    assert (settlement_here(s.game), larder.is_boarded(s.game)) == (None, False)


def test_a_mule_is_fed_in_a_desert_village():
    s = wilderness(VILLAGE, provisions="on").do(AddCarrier("mule"))
    s.do(PassDays(s.game.clock.token, 9))
    assert [each.hungry for each in s.game.carriers.values()] == [0]


def test_a_journey_stops_when_the_mule_that_bore_the_load_has_starved():
    s = Scene(hauling="on", provisions="on").do(AddCarrier("mule")).do(GiveLoot("1900 gp")).give("mage", "ration", 20)
    s.do(SetCourse(terrain="desert", miles=500)).do(SetProvisions(water="at_hand"))
    s.game.provisions = replace(s.game.provisions, forages=False)
    s.game.carriers = {key: replace(each, hungry=6) for key, each in s.game.carriers.items()}
    s.do(Travel(s.game.clock.token, days=3))
    assert "The party can go no further. Nobody can carry" in s.read_by(GM)


def test_a_lost_party_that_has_wasted_no_miles_arrives():
    s = Scene().do(SetCourse(destination="Ford", miles=5)).do(LeadAstray(miles=0))
    s.game.journey = replace(s.game.journey, knows_lost=True)
    assert s.do(Travel(s.game.clock.token)).game.journey.yards_left is None
