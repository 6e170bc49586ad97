"""Where boats, carts and camels take the party. It is in 0509, and north is 0508."""

import pytest

from rules.haul.beasts import AddCarrier, EditCarrier, Ride
from rules.state.regions import Hex
from rules.travel.day import Travel
from rules.travel.painting import DrawWay
from rules.travel.placing import RevealHexes
from rules.travel.routes import PlanRoute, SetCourse
from tests.rules.table import CAST, Scene
from tests.rules.test_travel import LOST_TO_THE_RIGHT, day, miles, wilderness

pytestmark = pytest.mark.rule("overland")
NORTH = [5009, 5008, 5007, 5006, 5005, 5004, 5003, 5002]


def with_a_cart(s):
    return s.do(AddCarrier("draft_horse")).do(AddCarrier("cart"))


def launched(s):
    [boat] = s.do(AddCarrier("river_boat")).game.carriers
    return s.do(EditCarrier(boat, waits=False))


def test_a_cart_goes_round_a_forest_unless_a_road_runs_through_it():
    s = with_a_cart(wilderness({5008: Hex(terrain="forest")}))
    assert 5008 not in s.do(PlanRoute([5007])).game.journey.route
    s.do(DrawWay("wolds", NORTH, "roads")).do(RevealHexes("wolds"))
    assert s.do(PlanRoute([5007])).game.journey.route == (5008, 5007)


def test_a_cart_is_refused_a_pathless_forest_with_a_map_or_none_until_the_gm_sets_its_miles():
    s = with_a_cart(wilderness(terrain="forest"))
    assert "A cart needs a road" in s.refused(PlanRoute([5008])).message
    s = with_a_cart(Scene().do(SetCourse(terrain="forest")))
    assert "A cart needs a road" in s.refused(Travel(s.game.clock.token)).message
    assert miles(day(s.do(SetCourse(miles_a_day=6)))) == 4


def test_a_launched_boat_does_not_go_over_land():
    assert "Moor the boat" in launched(wilderness()).refused(PlanRoute([5007])).message


def test_a_cart_with_no_team_stays_behind_and_bars_nothing():
    s = wilderness(terrain="forest").do(AddCarrier("cart"))
    assert s.do(PlanRoute([5008])).game.journey.route == (5008,)


def test_a_lost_cart_is_turned_aside_by_a_swamp():
    s = with_a_cart(wilderness({6008: Hex(terrain="swamp")}, getting_lost="on"))
    assert day(s.do(PlanRoute([5001])), LOST_TO_THE_RIGHT).game.straying.trail[0] == 5008


def test_a_launched_boat_follows_the_river_at_its_own_pace():
    s = launched(wilderness(terrain="swamp").do(DrawWay("wolds", NORTH, "rivers")).do(RevealHexes("wolds")))
    assert (miles(day(s.do(PlanRoute([5002])))), s.game.journey.at) == (36, 5003)


def test_a_launched_boat_crosses_a_lake_and_lands_on_its_shore():
    s = launched(wilderness({5008: Hex(terrain="lake")}))
    assert day(s.do(PlanRoute([5007]))).game.journey.trail == (5009, 5008)


def test_camels_cross_the_desert_at_full_speed_once_everyone_rides():
    s = Scene().do(SetCourse(terrain="desert"))
    for _ in CAST:
        s.do(AddCarrier("camel"))
    assert miles(day(s)) == 16
    for rider, camel in zip(CAST, list(s.game.carriers), strict=True):
        s.do(Ride(rider, camel))
    assert miles(day(s)) == 16 + 30
