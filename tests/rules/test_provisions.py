import pytest
from msgspec.structs import replace

from rules.camp.rest import PassDays, Rest, TakeBreather
from rules.state.haul import Carrier
from rules.town.services import PayLodging
from rules.travel import larder
from rules.travel.day import Travel
from rules.travel.foraging import BagGame, SetForaging
from rules.travel.meals import Eat, FillWaterskins, SetProvisions
from rules.travel.routes import SetCourse
from tests.rules.table import ANN, CAST, Scene
from tests.rules.test_spells_on_creatures import cast


def camp(rations=0, terrain="clear", **options):
    scene = Scene(provisions="on", **options).do(SetForaging(False), by=ANN)
    scene.game.journey = replace(scene.game.journey, terrain=terrain)
    return scene.give("fighter", "ration", rations) if rations else scene


def day(scene, dice=(), **fields):
    """To the next dawn, through any stop."""
    scene.do(Travel(scene.game.clock.token, **fields), dice)
    return scene.do(Travel(scene.game.clock.token, **fields)) if scene.game.journey.today else scene


def wants(scene, key="mage"):
    return [each.key for each in scene[key].conditions]


@pytest.mark.rule("provisions")
def test_everyone_eats_once_a_day_on_the_road_at_camp_and_in_downtime():
    scene = day(camp(30))
    assert scene.carried("fighter", "ration") == 26
    assert scene.do(Rest(scene.game.clock.token)).carried("fighter", "ration") == 22
    assert scene.do(PassDays(scene.game.clock.token, 5)).carried("fighter", "ration") == 2


def test_nobody_eats_with_the_switch_off_or_where_others_feed_them():
    assert day(Scene().give("fighter", "ration", 7)).carried("fighter", "ration") == 7
    assert day(camp(7).do(SetProvisions(boarded=True))).carried("fighter", "ration") == 7


def test_the_healing_ration_is_the_days_meal():
    scene = camp(12)
    assert day(scene.do(TakeBreather(scene.game.clock.token, ["fighter"]))).carried("fighter", "ration") == 8


def test_downtime_says_first_that_the_food_will_not_last():
    scene = camp(9)
    assert "food for 2 days" in scene.refused(PassDays(scene.game.clock.token, 33)).message


@pytest.mark.rule("starvation")
def test_hunger_becomes_starvation_and_stops_short_of_death():
    scene = camp()
    scene.do(Rest(scene.game.clock.token))
    assert (wants(scene), scene.foe().needs("mage", "orc")) == (["hungry"], 11)
    scene.overrule(PassDays(scene.game.clock.token, 2), [1] * 4)
    assert (wants(scene), scene["mage"].hp) == (["starving"], 9)
    scene.overrule(PassDays(scene.game.clock.token, 20), [1] * 80)
    assert scene.health("mage") == (1, None)
    assert wants(scene.give("cleric", "iron_ration").do(Eat("fighter"), by=ANN), "fighter") == []


@pytest.mark.rule("provisions")
def test_a_waterskin_lasts_a_day_in_the_desert_where_a_mule_needs_fodder_and_a_camel_does_not():
    scene = camp(40, "desert").give("thief", "waterskin", 4)
    scene.game.carriers = {kind: Carrier(kind, kind, kind, 0) for kind in ("mule", "camel")}
    assert (wants(day(scene)), scene.carried("fighter", "ration")) == ([], 36)
    assert [each.hungry for each in scene.game.carriers.values()] == [1, 0]
    assert wants(day(scene)) == ["thirsty"]
    assert (wants(scene.do(FillWaterskins())), larder.days_of_water(scene.game)) == ([], 1)


@pytest.mark.rule("foraging")
def test_what_is_foraged_is_eaten_first():
    scene = day(camp(8).do(SetForaging(True)), [1, 3])
    assert scene.carried("fighter", "ration") == 8 - (len(CAST) - 3)


@pytest.mark.rule("foraging")
def test_a_hunt_finds_boar_and_one_feeds_eighteen():
    scene = camp(8)
    scene.do(Travel(scene.game.clock.token, doing="hunt"), [1, 1, 2])
    [game] = scene.game.wilds.sightings
    assert (game.title, scene.do(BagGame(game.token)).game.provisions.fresh) == ("Boar ×2", 18)


def test_upkeep_feeds_the_party_in_downtime_but_not_on_the_road():
    scene = camp(7, upkeep="on")
    assert scene.do(PassDays(scene.game.clock.token, 30)).carried("fighter", "ration") == 7
    assert day(scene).carried("fighter", "ration") == 3


def test_downtime_that_begins_on_the_day_of_arrival_costs_upkeep_and_no_rations():
    scene = camp(20, upkeep="on").do(SetCourse(destination="Highfell", miles=6))
    scene.do(Travel(scene.game.clock.token))
    assert scene.do(PassDays(scene.game.clock.token, 4)).carried("fighter", "ration") == 20


def test_paid_lodging_feeds_its_guests_for_as_long_as_it_lasts():
    scene = camp(4)
    scene.game.stash.coins = {"gp": 100}
    scene.do(PayLodging(holder="stash", room="poor", nights=7))
    assert "food for 8 days" in scene.refused(PassDays(scene.game.clock.token, 9)).message
    assert scene.do(PassDays(scene.game.clock.token, 7)).carried("fighter", "ration") == 4
    assert scene.do(PassDays(scene.game.clock.token, 1)).carried("fighter", "ration") == 0


def test_create_water_ends_thirst_fills_the_skins_and_lasts_the_day():
    scene = day(day(camp(40, "desert").give("thief", "waterskin", 4)))
    assert (wants(scene), larder.full_skins(scene.game)) == (["thirsty"], 0)
    assert wants(cast(scene, "c_create_water", level=8)) == []
    assert (wants(day(scene)), larder.full_skins(scene.game)) == ([], 4)
    assert larder.full_skins(day(scene).game) == 0


def test_create_food_feeds_the_hungry_at_once():
    scene = day(camp())
    assert wants(scene) == ["hungry"]
    assert (wants(cast(scene, "c_create_food", level=8)), scene.carried("cleric", "ration")) == ([], 12 - len(CAST))
