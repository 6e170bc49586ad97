"""Wilderness maps: their geometry, painting them, and generating one."""

from itertools import pairwise, product
from random import Random
from typing import get_args

import pytest

from rules.exploration.crawling import SetDepth
from rules.grid import hexes
from rules.state.regions import WATER
from rules.travel.generating import CLIMATES, GenerateRegion, generate
from rules.travel.painting import DrawWay, EditHex, EraseWays, PaintHexes
from rules.travel.placing import PlaceParty
from rules.travel.regions import DropRegion, EditRegion, NewRegion
from rules.travel.sites import EnterSite, ShowSite
from rules.visibility import Memo
from rules.visibility.regions import region_view
from tests.rules.table import ANN, Scene

SMALL = [hexes.hex_at(column, row) for column in range(5) for row in range(5)]


def blank(**fields):
    s = Scene().do(NewRegion("The vale", 6, 5, **fields))
    (region,) = s.game.regions
    return s, region


def having(s, region, field):
    return sorted(
        at for at, each in s.game.regions[region].hexes.items() if getattr(each, field) not in ((), "", "clear")
    )


def test_even_columns_are_lower_as_on_printed_maps():
    assert hexes.neighbours("even_columns", 2002) == [2001, 3002, 3003, 2003, 1003, 1002]
    assert hexes.neighbours("even_columns", 3002) == [3001, 4001, 4002, 3003, 2002, 2001]
    assert [hexes.numbered(each) for each in ("0305", "3.5", "003005", "35")] == [3005, 3005, 3005, None]
    assert (hexes.hex_number(3005), hexes.hex_number(103_005)) == ("0305", "103005")


@pytest.mark.parametrize("layout", get_args(hexes.Layout))
def test_a_line_is_as_short_as_can_be_and_stays_on_the_map(layout):
    for start, end in product(SMALL, SMALL):
        line = hexes.hex_line(layout, start, end)
        assert len(line) == hexes.hexes_apart(layout, start, end) + 1
        assert set(line) <= set(SMALL)
        assert all(other in hexes.neighbours(layout, one) for one, other in pairwise(line))


def test_a_fill_stops_at_other_terrain():
    s, region = blank()
    s.do(PaintHexes(region, [2001, 2002, 2003, 2004, 2005], "lake")).do(PaintHexes(region, [1003], "hills", fill=True))
    assert having(s, region, "terrain") == [1001, 1002, 1003, 1004, 1005, 2001, 2002, 2003, 2004, 2005]


def test_a_road_bridges_the_gap_between_its_ends_and_leaves_no_stump_when_rubbed_out():
    s, region = blank()
    s.do(DrawWay(region, [3001, 3004], "roads")).do(DrawWay(region, [3001, 3002], "rivers"))
    assert s.game.regions[region].has_road(3003, 3002)
    s.do(EraseWays(region, [3002], "roads"))
    assert (having(s, region, "roads"), having(s, region, "rivers")) == ([3003, 3004], [3001, 3002])


def test_a_map_grows_without_losing_what_was_painted():
    s, region = blank()
    s.do(PaintHexes(region, [6005], "swamp")).do(EditRegion(region, columns=8))
    assert (len(s.game.regions[region].hexes), having(s, region, "terrain")) == (40, [6005])


def test_what_a_map_cannot_hold_is_refused():
    s, region = blank()
    assert s.refused(PaintHexes(region, [7001], "sea")).message == "The map has no hex 0701."
    assert s.refused(EditHex(region, 1001, entrance="nowhere")).message == "There is no such place."
    assert "holds 40,000 hexes" in s.refused(NewRegion("Vast", 201, 200)).message


@pytest.mark.parametrize("country", CLIMATES)
@pytest.mark.parametrize(("columns", "rows"), [(5, 5), (20, 14), (5, 40)])
def test_a_generated_map_has_a_town_and_keeps_roads_and_names_on_dry_land(country, columns, rows):
    for seed in range(4):
        land = generate(Random(seed), columns, rows, country)
        named = [each for each in land.values() if each.label]
        assert len(land) == columns * rows
        assert "town" in [each.symbol for each in named]
        assert len({each.label for each in named}) == len(named)
        assert not [each for each in land.values() if each.terrain in WATER and (each.roads or each.label)]


def test_making_a_map_tells_players_nothing():
    assert Scene().do(GenerateRegion()).read_by(ANN) == ""


def at_a_hidden_tomb():
    s, region = blank()
    s.do(EditHex(region, 3003, label="The Sunken Tomb", symbol="dungeon", hidden=True, notes="A wight"))
    return s.do(PaintHexes(region, [6005], "swamp")).do(PlaceParty(region, 3003)), region


def test_players_get_only_the_hexes_around_them_and_no_hidden_site():
    s, _ = at_a_hidden_tomb()
    seen = region_view(s.game, False, Memo())
    assert (seen.ground.terrain.count("?"), seen.ground.marks, seen.site) == (23, [], None)
    assert [each.label for each in region_view(s.do(ShowSite()).game, False, Memo()).ground.marks] == [
        "The Sunken Tomb"
    ]


def test_a_site_leads_underground_and_to_the_same_place_each_time():
    s, region = at_a_hidden_tomb()
    place = s.do(EnterSite()).game.crawl.place
    assert (s.game.crawl.depth, s.game.places[place].name) == (1, "The Sunken Tomb")
    assert s.do(SetDepth(0)).do(EnterSite()).game.crawl.place == place
    assert "The party is on that map" in s.refused(DropRegion(region)).message
    assert "cut off the party" in s.refused(EditRegion(region, columns=2)).message
