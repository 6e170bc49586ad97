"""Days on the road. The party moves 120 ft a turn, and so 24 miles a day."""

from random import Random

import pytest
from msgspec.structs import replace

from rules.camp.rest import Rest
from rules.dice import Chance, RandomStream
from rules.engine import play
from rules.exploration.crawling import SetDepth
from rules.maps.charts import NewMap
from rules.options import WHOLE_EXPEDITION
from rules.party.house_rules import SetOptions
from rules.state.journey import YARDS_A_MILE
from rules.state.regions import TERRAINS, Hex, Region
from rules.travel.day import Travel
from rules.travel.lost import LeadAstray, SetRight
from rules.travel.meeting import PassSighting
from rules.travel.painting import DrawWay, EditHex
from rules.travel.placing import PlaceParty, RevealHexes
from rules.travel.regions import block
from rules.travel.routes import PlanRoute, SetCourse
from rules.travel.sites import EnterSite
from rules.travel.weather import SetWeather
from rules.visibility.journey import Outdoors, day_view, outdoors
from tests.rules.table import ANN, GM, Scene
from tests.rules.three_d6_table import ThreeD6Scene

rule = pytest.mark.rule
LOST_TO_THE_RIGHT = (1, 2)


def wilderness(marked=None, terrain="clear", **options):
    """The party is in 0509, and north is 0508, 0507 and so on."""
    s, hexes = Scene(**options), dict.fromkeys(block(range(1, 13), range(1, 13)), Hex(terrain=terrain))
    s.game.regions["wolds"] = Region(id="wolds", name="Wolds", order=1, hexes=hexes | (marked or {}))
    return s.do(PlaceParty("wolds", 5009))


def day(s, dice=(), doing="march", days=1):
    return s.do(Travel(s.game.clock.token, doing, days), dice)


def miles(s):
    return round(s.game.journey.yards_gone / YARDS_A_MILE)


def noted(s):
    return s.game.explored["wolds"].hexes


@rule("overland")
@pytest.mark.parametrize(
    ("course", "far"),
    [
        ({"terrain": "grassland"}, 24),
        ({"terrain": "forest"}, 16),
        ({"terrain": "swamp"}, 12),
        ({"terrain": "swamp", "road": True}, 36),
        ({"terrain": "mountains", "by": "air"}, 48),
        ({"terrain": "hills", "miles_a_day": 9}, 6),
    ],
)
def test_a_day_goes_as_far_as_the_ground_allows(course, far):
    s = day(Scene().do(SetCourse(**course)))
    assert (miles(s), s.game.clock.day, s.game.clock.time) == (far, 2, "06:00")


def test_the_slowest_sets_the_pace_and_the_log_says_how_far():
    s = day(Scene().give("fighter", "plate_mail", equipped=True).do(SetCourse(terrain="forest")))
    assert [each.text for each in s.entries] == ["Day 1: on the road.", "The party marches 8 miles through forest."]


def test_the_3d6_game_travels_too():
    assert miles(day(ThreeD6Scene())) == 30


def test_a_day_of_travel_is_an_adventuring_day():
    s = Scene().set("fighter", hp=2)
    s["fighter"].count_today("ration", 1)
    day(s, [5])
    assert (s["fighter"].hp, s["fighter"].times_today("ration", s.game.clock.day)) == (7, 0)


def test_part_of_a_hex_is_carried_over_to_the_next_day():
    s = day(wilderness(terrain="forest").do(PlanRoute([5001])))
    assert (s.game.journey.at, s.game.journey.yards) == (5007, 4 * YARDS_A_MILE)
    assert day(s).game.journey.at == 5004


def test_a_late_start_ends_at_dusk():
    s = Scene()
    s.game.clock.now = 10 * 3600
    assert miles(day(s)) == 6


def test_a_journey_stops_at_a_new_site_and_goes_on_the_same_day():
    s = day(wilderness({5007: Hex(symbol="ruin", label="Old Mill")}).do(PlanRoute([5001])), days=9)
    assert (s.game.journey.at, s.game.clock.time, s.entries[-1].text) == (5007, "12:00", "The party comes to Old Mill.")
    assert (day(s).game.journey.at, s.game.clock.day) == (5005, 2)


def test_a_hidden_site_stops_nothing_and_only_the_gm_is_told():
    s = day(wilderness({5007: Hex(symbol="lair", label="Den", hidden=True)}).do(PlanRoute([5001])))
    assert (s.game.journey.at, "Den" in s.read_by(GM), "Den" in s.read_by(ANN)) == (5005, True, False)


def test_with_no_map_a_journey_ends_at_its_destination():
    s = day(Scene().do(SetCourse(destination="Highfell", miles=60)), days=9)
    assert (miles(s), s.game.clock.day, s.game.clock.time) == (60, 3, "10:00")
    assert s.entries[-1].text == "The party comes to Highfell."


def test_a_day_that_is_stopped_again_and_again_calls_each_hook_once(monkeypatch):
    called = []
    for name in ("MORNING", "ON_THE_MARCH", "AT_THE_MEAL", "AT_NIGHT"):
        hooks = [lambda t, day, name=name: called.append((name, t.game.clock.time)) or True]
        monkeypatch.setattr(f"rules.travel.day.{name}", hooks)
    s = Scene()
    for _ in range(5):
        day(s)
    assert called == [("MORNING", "08:00"), ("ON_THE_MARCH", "12:00"), ("AT_THE_MEAL", "16:00"), ("AT_NIGHT", "22:00")]
    assert (miles(s), s.game.clock.day) == (24, 2)


def test_a_route_takes_the_road_that_the_party_knows():
    s = wilderness(terrain="swamp").do(DrawWay("wolds", [5009, 6008, 6007, 6006, 5006], "roads"))
    assert s.do(PlanRoute([5006])).game.journey.route == (5008, 5007, 5006)
    assert s.do(RevealHexes("wolds")).do(PlanRoute([5006])).game.journey.route == (6008, 6007, 6006, 5006)


def test_the_party_goes_round_water_that_it_finds():
    s = day(wilderness({5007: Hex(terrain="lake")}).do(PlanRoute([5006])))
    assert (s.game.journey.at, 5007 in s.game.journey.trail) == (5006, False)


def test_the_gm_is_offered_a_hunt_and_it_takes_the_whole_day():
    s = Scene()
    [hunt] = [each.command for each in day_view(s.game, GM).offers if each.label == "Hunt"]
    s.do(hunt, [1, 1, 2]).do(PassSighting(s.game.wilds.sightings[0].token))
    assert s.refused(Travel(s.game.clock.token)).message == "A hunt takes the whole day."


def test_a_party_that_misses_a_town_is_not_told_that_it_is_there():
    s = wilderness({5006: Hex(symbol="town", label="Highfell")}, getting_lost="on").do(RevealHexes("wolds"))
    day(s.do(PlanRoute([5006])), LOST_TO_THE_RIGHT)
    assert (outdoors(s.game), day_view(s.game, ANN).here) == (Outdoors("Lost"), "Lost, somewhere about hex 0506")


def test_with_no_map_the_stage_says_how_far_is_left():
    s = day(Scene().do(SetCourse(destination="Highfell", miles=60, terrain="hills")))
    assert outdoors(s.game) == Outdoors("On the road", "In hills, bound for Highfell, with 44 miles to go.")


def test_a_party_that_is_lost_by_no_miles_still_arrives():
    s = Scene().do(SetCourse(destination="Highfell", miles=6)).do(LeadAstray(miles=0))
    s.game.journey = replace(s.game.journey, knows_lost=True)
    assert "The party comes to Highfell." in day(day(s)).read_by(ANN)


def test_a_dungeons_map_is_put_away_on_coming_out_though_nobody_was_put_on_it():
    s = wilderness().do(NewMap("Barrow"))
    s.do(EditHex("wolds", 5009, symbol="dungeon", map=next(iter(s.game.charts))))
    assert s.do(EnterSite()).game.atlas.shown
    assert not s.do(SetDepth(0)).game.atlas.shown


def test_nobody_travels_underground_or_without_a_course():
    s = wilderness()
    assert "Choose where" in s.refused(Travel(s.game.clock.token)).message
    assert "underground" in s.do(SetDepth(1)).refused(Travel(s.game.clock.token)).message


@rule("rest-days")
def test_a_forced_march_goes_half_as_far_again_and_needs_a_rest():
    s = day(Scene(rest_days="on"), doing="forced")
    assert (miles(s), s.refused(Travel(s.game.clock.token)).rule) == (36, "rest-days")
    assert miles(day(day(s, doing="rest"))) == 60


@rule("rest-days")
def test_the_seventh_day_is_footsore_until_a_whole_day_of_rest():
    s = day(Scene(rest_days="on"), days=30).foe()
    assert (s.game.clock.day, s.needs("fighter", "orc")) == (7, 10)
    assert day(s).needs("fighter", "orc") == 11
    assert s.do(Rest(s.game.clock.token)).needs("fighter", "orc") == 11
    assert s.do(Rest(s.game.clock.token, whole_day=True)).needs("fighter", "orc") == 10


@rule("weather")
@pytest.mark.parametrize(
    ("dice", "weather", "far"), [((1, 1), "storm", 12), ((1, 2), "fog", 24), ((2, 3), "rain", 18), ((4, 4), "fair", 24)]
)
def test_weather_slows_the_march(dice, weather, far):
    s = day(Scene(weather="on"), dice)
    assert (s.game.journey.weather, miles(s)) == (weather, far)


@rule("weather")
def test_foul_weather_lingers_and_a_storm_stops_a_journey():
    s = day(Scene(weather="on"), (2, 3, 1, 2), days=5)
    assert (s.game.journey.weather, s.game.clock.day, miles(s)) == ("storm", 2, 18)


@rule("expedition")
def test_a_preset_leaves_the_expeditions_switches_alone():
    s = Scene().do(SetOptions({**WHOLE_EXPEDITION, "cover": "off"})).do(SetOptions(preset="classic"))
    assert s.game.book.changes == WHOLE_EXPEDITION


@rule("getting-lost")
@pytest.mark.parametrize(("terrain", "chance"), [("clear", 1), ("forest", 2), ("swamp", 3)])
def test_the_chance_of_getting_lost_goes_by_terrain_and_fog(terrain, chance):
    def scene():
        return Scene(getting_lost="on").do(SetCourse(terrain=terrain))

    assert day(scene(), [chance, 1]).game.straying
    assert not day(scene(), [chance + 1]).game.straying
    assert day(scene().do(SetWeather("fog")), [chance + 1, 1]).game.straying


@rule("getting-lost")
def test_a_guide_a_road_or_a_river_needs_no_roll():
    assert miles(day(Scene(getting_lost="on").do(SetCourse(guided=True)))) == 24
    for way, far in (("roads", 36), ("rivers", 24)):
        s = wilderness(getting_lost="on").do(DrawWay("wolds", [5009, 5001], way))
        assert miles(day(s.do(RevealHexes("wolds")).do(PlanRoute([5001])))) == far


def lost_party(marked=None, goal=5001):
    """It means to go north, and goes north-east: 0608, 0708, 0807, 0907."""
    return day(wilderness(marked, getting_lost="on").do(PlanRoute([goal])), LOST_TO_THE_RIGHT)


@rule("getting-lost")
def test_a_lost_party_draws_what_it_sees_where_it_thinks_that_it_is():
    s = lost_party({8007: Hex(terrain="grassland"), 5006: Hex(terrain="swamp")})
    assert (s.game.journey.at, s.game.straying.at) == (5005, 9007)
    assert (noted(s)[5006].terrain, 8007 in noted(s)) == ("grassland", False)
    assert "lost" not in s.read_by(ANN).lower()
    s.do(SetRight())
    assert (s.game.journey.at, s.game.journey.route[-1], s.game.straying) == (9007, 5001, None)
    assert (noted(s)[8007].terrain, 5006 in noted(s)) == ("grassland", False)
    assert set(s.game.explored["wolds"].visited) == {5009, 6008, 7008, 8007, 9007}


@rule("getting-lost")
def test_a_landmark_sets_the_party_right():
    s = lost_party({8007: Hex(symbol="village", label="Oakby")})
    assert (s.game.journey.at, s.game.straying) == (8007, None)
    assert "The party comes upon Oakby." in s.read_by(ANN)


@rule("getting-lost")
def test_a_site_that_is_stumbled_on_is_drawn_in_the_wrong_hex():
    s = lost_party({8007: Hex(symbol="cave", label="Wolf Cave")})
    assert noted(s)[5006].label == "Wolf Cave"
    assert [at for at, each in noted(s.do(SetRight())).items() if each.label] == [8007]


@rule("getting-lost")
def test_a_place_that_fails_to_appear_tells_them_only_that_they_are_lost():
    s = wilderness({5006: Hex(symbol="tower", label="Crow Tower")}, getting_lost="on")
    day(s.do(RevealHexes("wolds")).do(PlanRoute([5006])), LOST_TO_THE_RIGHT)
    assert (s.game.journey.knows_lost, s.game.journey.at, "0807" in s.read_by(ANN)) == (True, 5006, False)
    day(day(s, doing="rest"), [1], doing="bearings")
    assert s.game.straying
    assert day(s, [2], doing="bearings").game.journey.at == 8007


@rule("getting-lost")
def test_with_no_map_half_of_the_miles_are_wasted():
    s = day(Scene(getting_lost="on").do(SetCourse(destination="Highfell", miles=20)), LOST_TO_THE_RIGHT)
    assert "10 miles still to go" in s.read_by(ANN)
    assert "comes to" not in s.read_by(ANN)


def test_the_gm_can_lead_them_astray_only_on_the_map():
    assert "no hex" in wilderness().refused(LeadAstray(at="9999")).message


@pytest.mark.parametrize("seed", range(12))
def test_once_set_right_the_partys_map_is_true(seed):
    random = Random(seed)
    land = {at: Hex(terrain=random.choice(TERRAINS)) for at in block(range(1, 13), range(1, 13))}
    land |= {at: replace(land[at], symbol="ruin", label=f"Ruin {at}") for at in random.sample(list(land), 15)}
    s = wilderness(land | {5009: Hex()}, getting_lost="on")
    chance = Chance(RandomStream(random), RandomStream(random))
    s.do(SetCourse(by="water" if seed % 2 else "air"))
    for _ in range(10):
        goal = random.choice([at for at in land if at != s.game.journey.at])
        s.game = play(s.do(PlanRoute([goal])).game, GM, Travel(s.game.clock.token, days=2), chance).game
    if s.game.straying:
        s.do(SetRight())
    truth = s.game.regions["wolds"].hexes
    assert all(each in (truth[at].from_afar(), truth[at].from_within()) for at, each in noted(s).items())
