"""Hiring, wages, upkeep, activities and the calendar."""

import pytest

from rules.camp.rest import PassDays
from rules.camp.treasure import divide
from rules.clock.dates import long_date
from rules.gear.packs import worth
from rules.state.items import Pack
from rules.town.activities import BeginActivity
from rules.town.applicants import AddApplicant, AskForRetainers, job_market
from rules.town.calendar import AddCalendarEvent, SetCalendar
from rules.town.employment import DismissHireling, ReviewRetainers
from rules.town.hiring import MakeOffer
from rules.town.wages import PayWages, payroll
from tests.rules.table import ANN, Scene

rule = pytest.mark.rule
COMMONER = [3] * 19


def town(**options):
    return Scene(**options).set("fighter", pack=Pack(coins={"gp": 100}))


def debts(s):
    return [each.owed for each in payroll(s.game).values() if each.owed]


def purse(s, key="fighter"):
    return worth(s[key].pack.coins, {"gp": 100, "sp": 10, "cp": 1})


def offer(s, dice, trade="torchbearer", count=1, **terms):
    s.do(AddApplicant(trade, "Wat", count))
    return s.do(MakeOffer("fighter", job_market(s.game).applicants[-1].id, **terms), dice, ANN)


def days(s, number):
    return s.do(PassDays(s.game.clock.token, number))


@rule("hiring")
def test_the_tavern_is_asked_once_a_day():
    s = town().do(AskForRetainers("fighter"), [2, 1, 1, 4, 1], ANN)
    assert ([each.trade for each in job_market(s.game).applicants], purse(s)) == (["torchbearer", "guard"], 9_900)
    assert s.refused(AskForRetainers("fighter"), by=ANN).overrulable


@rule("hiring")
@pytest.mark.parametrize(
    ("dice", "waiting", "ill_will"), [((1, 1), 0, 1), ((2, 3), 0, 0), ((3, 3), 1, 0), ((4, 4), 1, 0)]
)
def test_an_offer_that_is_not_taken(dice, waiting, ill_will):
    s = offer(town(), dice)
    assert (len(job_market(s.game).applicants), job_market(s.game).ill_will, s.game.hirelings) == (
        waiting,
        ill_will,
        {},
    )


@rule("hiring")
def test_a_generous_offer_wins_a_loyal_torchbearer_with_no_armour():
    s = offer(town(), [5, 6, *COMMONER], wage=100)
    wat = s.game.roster()[-1]
    assert {item.ware for item in wat.pack.items} == {"dagger", "torch", "tinder_box", "ration", "waterskin"}
    assert s.game.hirelings[wat.id].loyalty == 1


@rule("wages")
def test_wages_mount_by_the_day_and_outlast_dismissal():
    s = days(offer(town(wages="on"), [5, 5, *COMMONER]), 3)
    wat = s.game.roster()[-1].id
    s.do(PayWages(), by=ANN)
    assert (purse(s), purse(s, wat)) == (9_800, 200)
    days(days(s, 1).do(DismissHireling(wat), by=ANN), 5)
    assert debts(s) == [50]


@rule("wages")
def test_treasure_goes_by_the_agreed_share():
    s = town().set("thief", employer="fighter", share=25)
    shares = divide(Pack(coins={"gp": 500}), [s["fighter"], s["thief"]])
    assert shares == {"fighter": {"gp": 400}, "thief": {"gp": 100}}


@rule("retainers")
def test_loyalty_after_an_adventure_is_secret():
    s = town().set("thief", employer="fighter").do(ReviewRetainers(), [4, 4])
    assert s.game.hirelings["thief"].quitting
    assert not s.read_by(ANN)


@rule("mercenaries")
def test_mercenaries_are_paid_a_month_ahead():
    s = days(offer(town(wages="on"), [5, 5], "archer", 10), 29)
    assert (purse(s), debts(s)) == (5_000, [])
    assert debts(days(s, 1)) == [5_000]


@rule("upkeep")
def test_an_employer_keeps_a_retainer_and_the_penniless_owe():
    s = days(town(upkeep="on").set("thief", employer="fighter"), 10)
    assert (purse(s), {key: each.owed for key, each in s.game.upkeep.items()}) == (9_000, {"cleric": 500, "mage": 500})
    assert purse(days(town(), 10)) == 10_000


@rule("downtime-activity")
def test_an_activity_is_paid_for_and_ends():
    s = days(town().do(BeginActivity("fighter", "Carousing", 2, 20), by=ANN), 2)
    assert (purse(s), s.game.activities) == (8_000, {})
    assert "finishes: Carousing" in s.read_by(ANN)


@rule("calendar")
def test_the_year_turns_and_only_open_events_are_told():
    s = town().do(SetCalendar("Thaw, 30, Deep Frost (28 days)", "Sun, Moon", 28, "deep frost", 411))
    s.do(AddCalendarEvent("Market", 2, every=2)).do(AddCalendarEvent("The cult", 2, secret=True))
    assert long_date(s.game.calendar, 2) == "Moon, 1 Thaw, year 412"
    assert days(s, 3).read_by(ANN).count("Today, ") == 2
    assert "cult" not in s.read_by(ANN)
