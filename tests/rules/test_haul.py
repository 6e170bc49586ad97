import pytest

from rules.camp.treasure import DivideCoins
from rules.clock.passing import PassTime
from rules.engine import system_of
from rules.exploration.crawling import TakeTurn
from rules.gear.loads import party_pace, unborne
from rules.gear.loot import GiveLoot
from rules.gear.values import uncounted_in
from rules.haul.appraising import Appraise
from rules.haul.beasts import AddCarrier, LoseCarrier, Ride
from rules.haul.caches import FetchCache, LeaveLoad, RobCache
from rules.haul.pursuit import DropBait, Flee, RunOn
from rules.haul.sharing import LimitShare
from rules.state.journey import Journey
from rules.travel.meals import SetProvisions
from rules.visibility.haul import haul_view
from tests.rules.table import ANN, PARTY_FIRST, Scene


def laden(loot, **options):
    return Scene(hauling="on", **options).do(GiveLoot(loot))


def pace(scene):
    return party_pace(scene.game, system_of(scene.game.book))


def due(scene):
    return sum(uncounted_in(pack, system_of(scene.game.book).coins) for pack in scene.game.party_packs()) // 100


@pytest.mark.rule("hauling")
def test_a_haul_slows_the_party_at_once_and_as_few_as_it_can():
    scene = laden("5,200 gp\n8 large sacks")
    assert ([each.hauls for each in scene.game.party()], pace(scene).miles) == ([1_300] * 4, 18)
    assert "shared out" not in scene.read_by(ANN)
    below = Scene(hauling="on")
    below.game.crawl.depth = 1
    assert "18 miles a day" in below.do(GiveLoot("5,200 gp\n8 large sacks")).read_by(ANN)
    assert pace(Scene().do(GiveLoot("5,200 gp"))).miles == 24
    assert laden("600 gp").do(LimitShare("fighter", 0), by=ANN)["cleric"].hauls == 200


@pytest.mark.rule("hauling")
def test_without_sacks_the_party_is_stuck_until_it_leaves_the_copper():
    scene = laden("700 gp\n500 cp")
    scene.game.crawl.depth = 1
    assert "400 coins" in scene.refused(TakeTurn(scene.game.clock.token)).message
    scene.do(scene.view(ANN).alerts[0].rulings[0].command, by=ANN)
    assert (scene.game.stash.coins, unborne(scene.game)) == ({"gp": 700, "cp": 100}, 0)


@pytest.mark.rule("beasts")
def test_a_cart_needs_its_team_and_a_mule_can_be_lost_with_its_load():
    scene = laden("3,000 gp").do(AddCarrier("mule"))
    assert (pace(scene).set_by, pace(scene).miles) == (["Mule"], 12)
    assert pace(scene.do(AddCarrier("cart"))).set_by == ["Mule"]
    assert pace(scene.do(AddCarrier("mule")))[:2] == (20, ["Cart"])
    scene = laden("2,300 gp").do(AddCarrier("mule"))
    assert scene.do(LoseCarrier(*scene.game.carriers, with_load=True)).game.stash.coins == {"gp": 300}


@pytest.mark.rule("beasts")
def test_riders_go_at_their_horses_pace():
    scene = laden("1 gp")
    for rider in ("fighter", "cleric", "mage", "thief"):
        scene.do(AddCarrier("riding_horse")).do(Ride(rider, list(scene.game.carriers)[-1]))
    assert pace(scene).miles == 48


@pytest.mark.rule("beasts")
def test_a_mule_in_the_desert_eats_its_fodder_and_then_goes_hungry():
    scene = laden("1 fodder", provisions="on").do(AddCarrier("mule")).do(SetProvisions(water="at_hand"))
    scene.game.journey = Journey(terrain="desert", on_the_road=True)
    for hungry in (0, 1):
        scene.game.clock.now = scene.game.clock.day * 86_400 - 600
        scene.do(PassTime(scene.game.clock.token, "1 turn"))
        assert [each.hungry for each in scene.game.carriers.values()] == [hungry]


@pytest.mark.rule("caches")
def test_a_cache_is_found_again_unless_it_was_robbed():
    scene = laden("500 gp").do(LeaveLoad(coins={"gp": 400}), by=ANN)
    [cache] = scene.game.caches
    assert scene.do(RobCache(cache)).do(FetchCache(cache), by=ANN).game.stash.coins == {"gp": 100}
    assert scene.do(RobCache(cache, gone=False)).do(FetchCache(cache), by=ANN).game.stash.coins == {"gp": 500}


@pytest.mark.rule("appraising")
@pytest.mark.parametrize("appraising", ["on", "off"])
def test_valuables_earn_their_true_worth_once(appraising):
    loot = "3 × Gem (50 gp)\nNecklace worth 700 gp\n3 garnets (100 gp in all)\nRed stone = Ruby (85 gp)"
    scene = laden(loot, appraising=appraising)
    assert due(scene) == 1_035
    assert ("700" in scene.read_by(ANN) + repr(haul_view(scene.game, ANN))) == (appraising == "off")
    assert due(scene.do(DivideCoins(["fighter"], 1_035))) == 0


@pytest.mark.rule("appraising")
def test_the_eye_errs_and_a_jeweller_does_not():
    scene = laden("Gem (500 gp)\n10 gp", appraising="on").do(Appraise(), [1, 2], by=ANN)
    assert "about 400 gp" in scene.read_by(ANN)
    assert scene.refused(Appraise(), by=ANN)
    stash = scene.do(Appraise(by="jeweller"), by=ANN).game.stash
    assert (stash.items[0].appraised, stash.coins) == (50_000, {"gp": 8})


def fleeing(move):
    scene = laden("3,000 cp\n5 large sacks", pursuit="on").foe(move=move).start(PARTY_FIRST)
    return scene.do(Flee(scene.game.fight.token))


@pytest.mark.rule("pursuit")
def test_the_faster_get_away_the_slower_are_caught_and_equals_tire():
    assert not fleeing(60).game.fight
    scene = fleeing(120)
    assert scene.do(RunOn(scene.game.chase.token, 30)).game.fight
    assert "After 3 rounds of running, the party is caught" in scene.read_by(ANN)
    scene = fleeing(90)
    assert scene.do(RunOn(scene.game.chase.token, 30))["fighter"].condition("exhaustion")


@pytest.mark.rule("pursuit")
@pytest.mark.parametrize(("move", "die", "escapes"), [(120, 3, True), (120, 4, False), (90, 6, True)])
def test_a_dropped_load_may_stop_them_and_frees_the_party(move, die, escapes):
    scene = fleeing(move)
    scene.do(DropBait(scene.game.chase.token, "load"), [die], by=ANN)
    assert (not scene.game.fight, scene.game.stash.coins) == (escapes, {"cp": 1_596})
