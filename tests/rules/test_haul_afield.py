"""Hauling in the 3d6 game, by boat, and while lost."""

import pytest

from rules.exploration.crawling import SetPace
from rules.gear.loads import unborne
from rules.gear.loot import GiveLoot
from rules.haul.beasts import AddCarrier, EditCarrier, LoseCarrier
from rules.haul.caches import FetchCache, LeaveLoad
from rules.state.book import Book
from rules.state.journey import Journey, Straying
from tests.rules.table import ANN, GM
from tests.rules.test_haul import laden, pace
from tests.rules.three_d6_table import ThreeD6Scene


@pytest.mark.rule("hauling")
@pytest.mark.parametrize(("share", "hexes_lost"), [(199, 0), (200, 1), (399, 1), (400, 2)])
def test_in_the_3d6_game_each_full_200_coins_cost_a_hex(share, hexes_lost):
    scene = ThreeD6Scene()
    scene.game.book = Book("three-d6", {"hauling": "on"})
    unladen = pace(scene).feet
    scene.do(GiveLoot(f"{share * len(scene.game.party())} sp\n4 large sacks"))
    assert {each.hauls for each in scene.game.party()} == {share}
    assert unladen - pace(scene).feet == 5 * hexes_lost


@pytest.mark.rule("beasts")
def test_boats_count_once_launched_and_must_seat_everyone():
    scene = laden("5,000 gp").do(AddCarrier("canoe")).do(AddCarrier("canoe"))
    first, second = scene.game.carriers
    assert unborne(scene.game) == 4_200
    scene.do(EditCarrier(first, waits=False))
    scene.do(EditCarrier(second, waits=False))
    assert (pace(scene).miles, unborne(scene.game)) == (18, 0)
    scene.do(LoseCarrier(second, with_load=True))
    assert pace(scene).why_still == "The boats seat 3, and 4 are to go."


@pytest.mark.rule("caches")
def test_a_cache_left_while_lost_lies_where_the_party_truly_was():
    scene = laden("500 gp")
    scene.game.journey, scene.game.straying = Journey(region="vale", at=5, on_the_road=True), Straying(since=1, at=6)
    [cache] = scene.do(LeaveLoad(coins={"gp": 400}), by=ANN).game.caches
    scene.game.straying = None
    astray = scene.do(FetchCache(cache), by=ANN).read_by(ANN)
    assert ("finds nothing" in astray, "wrong place" in astray) == (True, False)
    scene.game.journey = Journey(region="vale", at=6, on_the_road=True)
    assert scene.do(FetchCache(cache), by=ANN).game.stash.coins == {"gp": 500}


@pytest.mark.rule("hauling")
def test_going_on_is_barred_beforehand_but_a_halted_party_may_wait():
    scene = laden("2,000 cp")
    scene.game.crawl.depth = 1
    view = scene.view(GM)
    assert ("1,200 coins" in view.next_step.barred.reason, view.crawl.may_not_go.rule) == (True, "hauling")
    assert not scene.do(SetPace("halted")).view(GM).next_step.barred


@pytest.mark.rule("caches")
def test_looking_for_a_cache_in_the_wrong_hex_does_not_tell_a_party_that_it_is_lost():
    def look(straying):
        scene = laden("500 gp")
        scene.game.journey = Journey(region="vale", at=4006, on_the_road=True)
        [cache] = scene.do(LeaveLoad(coins={"gp": 400}), by=ANN).game.caches
        scene.game.journey, scene.game.straying = Journey(region="vale", at=4005, on_the_road=True), straying
        return scene.do(FetchCache(cache), by=ANN).read_by(ANN)

    assert look(Straying(since=1, at=4006)) == look(None)
    assert "finds nothing: Out of doors, in hex 0406" in look(None)


@pytest.mark.rule("caches")
def test_a_lost_party_finds_the_cache_that_it_has_just_left():
    scene = laden("500 gp")
    scene.game.journey, scene.game.straying = Journey(region="vale", at=5, on_the_road=True), Straying(since=1, at=6)
    [cache] = scene.do(LeaveLoad(coins={"gp": 400}), by=ANN).game.caches
    assert scene.do(FetchCache(cache), by=ANN).game.stash.coins == {"gp": 500}
