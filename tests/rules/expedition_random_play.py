"""Random commands for the road, the haul and town, in either game."""

from rules.camp.rest import PassDays
from rules.camp.treasure import DivideCoins
from rules.engine import system_of
from rules.exploration.crawling import SetDepth
from rules.gear.carriers import carrier_kinds
from rules.gear.inventory import AddItem, Give
from rules.gear.loot import GiveLoot
from rules.haul.appraising import Appraise, SetWorth
from rules.haul.beasts import AddCarrier, EditCarrier, LoseCarrier, Ride
from rules.haul.caches import FetchCache, ForgetCache, LeaveLoad, RobCache
from rules.haul.pursuit import Flee
from rules.haul.sharing import LimitShare, ShareLoad
from rules.options import WHOLE_EXPEDITION
from rules.party.house_rules import SetOptions
from rules.state.regions import SYMBOLS, TERRAINS
from rules.town.activities import BeginActivity, DropActivity
from rules.town.applicants import AddApplicant, AskForRetainers, PostNotice, job_market
from rules.town.banking import ChangeCoins, Deposit, Withdraw
from rules.town.calendar import AddCalendarEvent, SetCalendar
from rules.town.employment import CheckLoyalty, DismissHireling, FreeRetainer, ReviewRetainers, SetTerms
from rules.town.hiring import MakeOffer
from rules.town.prices import EditSettlement, VisitSettlement
from rules.town.rumours import ShareRumour, TellRumour
from rules.town.selling import SellItem
from rules.town.services import BuyCarrier, BuySpell, PayLodging, temple_spells
from rules.town.trades import listed_trades
from rules.town.troops import FieldTroops
from rules.town.upkeep import PayUpkeep, SetUpkeep
from rules.town.wages import PayWages, payroll
from rules.travel.day import Travel
from rules.travel.evasion import Evade, FleeForADay
from rules.travel.foraging import BagGame
from rules.travel.generating import GenerateRegion
from rules.travel.lost import LeadAstray, SetRight
from rules.travel.meals import Eat, FillWaterskins, SetProvisions
from rules.travel.meeting import FightSighting, MeetSighting, PassSighting
from rules.travel.painting import PaintHexes
from rules.travel.placing import PlaceParty, RevealHexes
from rules.travel.regions import DropRegion, EditRegion
from rules.travel.routes import AcceptRoute, PlanRoute, SetCourse
from rules.travel.sightings import RollSighting
from rules.travel.sites import EnterSite, ShowSite
from rules.travel.watches import SetWatch

FINDS = "1500 gp\n333 sp\n4 garnets (300 gp in all)\nRuby (500 gp) = Glass (1 gp)\n2 fodder"


def _map(random, game):
    if not game.regions:
        return [GenerateRegion(country=random.choice(("coast", "arid")), columns=8, rows=8)] * 6
    region = random.choice(list(game.regions.values()))
    one, other = random.sample(list(region.hexes), 2)
    return [
        PlaceParty(random.choice((region.id, region.id, "")), random.choice((None, one))),
        *[PlanRoute([one, other])] * 3,
        AcceptRoute(),
        RevealHexes(region.id, random.choice(([], [one])), forget=random.random() < 0.5),
        PaintHexes(region.id, [game.journey.at or one], random.choice(TERRAINS), random.choice(SYMBOLS)),
        EditRegion(region.id, columns=random.randint(5, 9), miles=random.choice((1, 6, 24))),
        DropRegion(region.id),
        random.choice((ShowSite(), EnterSite())),
    ]


def _road(random, game, one):
    pick, token = random.choice, game.clock.token
    return [
        *_map(random, game),
        *[Travel(token, pick(("march", "march", "forced", "rest", "hunt", "bearings")), pick((1, 1, 9)))] * 8,
        SetCourse(terrain=pick(TERRAINS), miles=pick((0, 5, 40)), by=pick(("land", "land", "water", "air"))),
        SetCourse(halt=True),
        *[SetDepth(0)] * 8 * bool(game.crawl.depth),
        pick((LeadAstray(miles=pick((0, 9)), veer=random.randint(-3, 3)), SetRight())),
        pick((Eat(one), FillWaterskins(), SetProvisions(fresh=20), SetWatch(one, random.randint(0, 3)))),
        RollSighting(),
    ]


def _meeting(random, game):
    sighting = game.wilds.sightings[0]
    if sighting.stage == "coming":
        return [kind(sighting.token) for kind in (MeetSighting, PassSighting, PassSighting, BagGame)]
    return [kind(sighting.token) for kind in (Evade, Evade, FleeForADay, FleeForADay, FightSighting, PassSighting)]


def _haul(random, game, one):
    pick = random.choice
    commands = [
        GiveLoot(FINDS),
        AddItem(one, pick(("Large sack", "7 rations", "Waterskin", "3 opals (100 gp in all)"))),
        AddCarrier(pick(("mule", pick(list(carrier_kinds()))))),
        pick((ShareLoad(), LimitShare(one, pick((None, 0, 100))))),
        LeaveLoad(speed=pick((10, 30))),
        Appraise(by=pick(("eye", "jeweller", "gm"))),
        DivideCoins([each.id for each in game.party()]),
    ]
    for item in game.stash.items[-1:]:
        commands += [LeaveLoad([item.id]), SetWorth("stash", item.id, 70), Give("stash", one, item.id)]
    for key in list(game.caches)[-1:]:
        commands += [FetchCache(key), pick((RobCache, ForgetCache))(key)]
    for key in list(game.carriers)[-1:]:
        commands += [Ride(one, key), EditCarrier(key, waits=pick((True, False)), hungry=pick((0, 6)))]
        commands += [LoseCarrier(key, with_load=random.random() < 0.5)]
    return commands


def _market(random, game, one):
    pick = random.choice
    holder, pack = pick((("stash", game.stash), (one, game.creatures[one].pack)))
    return [
        *(SellItem(holder, item.id, pick((None, 1))) for item in pack.items[-1:]),
        pick((Deposit(holder), Withdraw(holder), ChangeCoins(holder, pick(("cp", "sp", "gp"))))),
        pick((BuyCarrier(holder, kind="mule"), PayLodging(holder, nights=3))),
        BuySpell(
            holder, spell=pick(list(temple_spells(system_of(game.book), game.book))), patient=pick(list(game.creatures))
        ),
        pick((VisitSettlement(name="Ford"), EditSettlement(prices=pick((50, 333)), changing_fee=3))),
        pick((TellRumour(one, text="A dragon sleeps (F)"), ShareRumour(one, 0))),
        pick((SetCalendar("Thaw 3, Frost 2", "Sun, Moon"), AddCalendarEvent("Tithe", game.clock.day + 1, 2))),
    ]


def _hiring(random, game, one):
    pick, trade = random.choice, random.choice(list(listed_trades()))
    commands = [
        pick((AskForRetainers(one), PostNotice(one, trade, 3), AddApplicant("porter"))),
        pick((SetUpkeep(one, "lavish"), PayUpkeep(one), BeginActivity(one, "Carousing", 2, 1), DropActivity(one))),
        PassDays(game.clock.token, pick((1, 3))),
    ]
    commands += [MakeOffer(one, each.id, modifier=3) for each in job_market(game).applicants[:2]]
    for key in list(payroll(game))[-1:]:
        commands += [PayWages(pick(("", key)), from_stash=random.random() < 0.5), SetTerms(key, employer=one)]
        commands += [pick((CheckLoyalty(key), ReviewRetainers(), DismissHireling(key), FreeRetainer(key)))]
        commands += [FieldTroops(key, 2)] * (payroll(game)[key].kind == "mercenary")
    return commands


def expedition_command(random, game, people):
    """Someone, and a command for them to send. The party must have someone in it."""
    gm, one = people[0], random.choice(game.party()).id
    if not game.book.on("getting-lost") and random.random() < 0.3:
        return gm, SetOptions(WHOLE_EXPEDITION)
    if game.fight:
        commands = [Flee(game.fight.token), *_haul(random, game, one)[-2:]]
    elif game.wilds.sightings and random.random() < 0.8:
        commands = _meeting(random, game)
    else:
        commands = random.choice((_road, _road, _haul, _market, _hiring))(random, game, one)
    command = random.choice(commands)
    if command.for_players and random.random() < 0.3:
        return next((each for each in people if each.seat == game.owners.get(one)), gm), command
    command.overrule = random.random() < 0.2
    return gm, command
