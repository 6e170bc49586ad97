"""Stairs, room numbers, traced walls, filled floor and fixed lights."""

import pytest

from rules.exploration.crawling import SetDepth
from rules.exploration.places import SavePlace
from rules.exploration.whereabouts import here
from rules.grid.areas import cells_of
from rules.grid.cells import ROW, STEPS, border
from rules.maps.charts import DropMap, NewMap
from rules.maps.enclosing import FillFloor, TraceWalls
from rules.maps.importing import ImportMap
from rules.maps.lamps import PaintLamp
from rules.maps.painting import MarkCell, PaintBorders, PaintFloor, PaintRoom
from rules.maps.stairs import PaintStairs, TakeStairs
from tests.rules.dungeon import Dungeon, plan_of
from tests.rules.table import GM, Scene


class TwoLevels(Dungeon):
    def __init__(self):
        super().__init__(Scene(), "#" * 12)
        self.scene.do(ImportMap("Level 2", plan_of("BBBBBB")))
        self.lower = self.scene.game.atlas.prepared
        self.foot = self.scene.game.charts[self.lower].origin + 5
        self.scene.do(PaintStairs(map=self.lower, cell=self.foot, up=True))
        self.scene.do(PaintStairs(map=self.chart.id, cell=self.cell(11), to=self.lower))

    def go_down(self):
        self.walk(6).walk(10).scene.do(TakeStairs(cell=self.cell(11)))
        return self.scene.game


def test_stairs_take_the_party_down_and_back_up():
    levels = TwoLevels()
    levels.scene.do(SetDepth(3))
    game = levels.go_down()
    assert (game.atlas.shown, here(game).name, game.crawl.depth) == (levels.lower, "Room B", 4)
    assert {game.tokens[each.id].chart for each in game.party()} == {levels.lower}
    assert levels.foot in {each.cell for each in game.tokens.values()}
    game = levels.scene.do(TakeStairs(cell=levels.foot)).game
    assert (game.atlas.shown, here(game), game.crawl.depth) == (levels.chart.id, None, 3)
    assert levels.cell(11) in {each.cell for each in game.tokens.values()}


def test_stairs_are_taken_only_from_beside_them_and_to_a_map_that_is_there():
    levels = TwoLevels()
    assert "not at those stairs" in levels.scene.refused(TakeStairs(cell=levels.cell(11))).message
    levels.walk(6).walk(10).scene.do(DropMap(levels.lower))
    assert "another map" in levels.scene.refused(TakeStairs(cell=levels.cell(11))).message
    blank = levels.scene.do(NewMap("Level 3")).game.atlas.prepared
    assert "nowhere to arrive" in levels.scene.refused(TakeStairs(cell=levels.cell(11), to=blank)).message


def test_two_flights_between_the_same_maps_keep_their_own_ends():
    levels = TwoLevels()
    levels.scene.do(PaintStairs(map=levels.lower, cell=levels.foot - 5, up=True))
    levels.scene.do(PaintStairs(map=levels.chart.id, cell=levels.cell(9), to=levels.lower))
    ends = {cell: each.end for cell, each in levels.scene.game.charts[levels.lower].stairs.items()}
    assert ends == {levels.foot: levels.cell(11), levels.foot - 5: levels.cell(9)}


def test_players_see_stairs_once_they_have_seen_the_cell_and_never_where_they_lead():
    levels = TwoLevels()
    key = f"stairs-{levels.cell(11)}"
    assert key not in levels.pieces()
    seen = levels.walk(6).pieces()[key]
    assert (seen.way, seen.heading, seen.leads_to) == ("down", 0, "")


def test_erasing_takes_stairs_and_lamps_but_leaves_their_room():
    dungeon = Dungeon(Scene(), "AAAA")
    for x in (2, 3):
        dungeon.scene.do(PaintStairs(cell=dungeon.cell(x))).do(PaintLamp(cell=dungeon.cell(x), radius=2))
    dungeon.scene.do(MarkCell(cell=dungeon.cell(2), kind="clear")).do(PaintFloor(cells=[dungeon.cell(3)], erase=True))
    assert (dungeon.chart.stairs, dungeon.chart.lamps, len(dungeon.chart.rooms)) == ({}, {}, 1)


def test_drawn_rooms_are_numbered_in_turn_for_the_gm_alone():
    dungeon = Dungeon(Scene(), "######")
    dungeon.scene.do(SavePlace(name="Crypt", notes="7a. Bones.")).do(SavePlace(name="Well", notes="Deep."))
    for x, name in enumerate(("Hall", "Crypt", "Well", "Hall")):
        dungeon.scene.do(PaintRoom(cells=[dungeon.cell(x)], name=name))
    rooms = {each.text: each.number for key, each in dungeon.pieces(GM).items() if key.startswith("room-")}
    assert rooms == {"Hall": "1", "Crypt": "7a", "Well": "8"}
    assert "Room 8.\nDeep." in {each.notes for each in dungeon.scene.game.places.values()}
    assert not any(key.startswith("room-") for key in dungeon.pieces())


def blank_map(shape):
    """With the cells of an L, and the borders around them."""
    scene = Scene().do(NewMap("Blank", shape))
    origin = chart_of(scene).origin
    cells = {origin + y * ROW + x for x in range(4) for y in range(4) if x < 2 or y < 2}
    ring = [border(cell, cell + step) for cell in sorted(cells) for step in STEPS[shape] if cell + step not in cells]
    return scene, cells, ring


def chart_of(scene):
    return next(iter(scene.game.charts.values()))


@pytest.mark.parametrize("shape", ["square", "hex"])
def test_a_closed_trace_lays_floor_and_keeps_a_door(shape):
    scene, cells, ring = blank_map(shape)
    chart = chart_of(scene.do(PaintBorders(borders=ring[:1], kind="door")).do(TraceWalls(borders=ring, name="Hall")))
    assert set(cells_of(chart.floor)) == cells
    assert (list(chart.rooms.values()), list(chart.doors)) == ([chart.floor], ring[:1])


@pytest.mark.parametrize("shape", ["square", "hex"])
def test_filling_waits_until_the_walls_close(shape):
    scene, cells, ring = blank_map(shape)
    assert not chart_of(scene.do(TraceWalls(borders=ring[1:]))).floor
    assert any(any(each.walls) for each in scene.view(GM).map.pieces.values())
    assert "gap" in scene.refused(FillFloor(cell=min(cells))).message
    scene.do(PaintBorders(borders=ring[:1], kind="door")).do(FillFloor(cell=min(cells)))
    assert set(cells_of(chart_of(scene).floor)) == cells


def test_filling_floor_with_a_name_makes_a_place_up_to_its_doors():
    dungeon = Dungeon(Scene(), "###+###")
    assert "already" in dungeon.scene.refused(FillFloor(cell=dungeon.cell(5))).message
    dungeon.scene.do(FillFloor(cell=dungeon.cell(5), name="Vault"))
    assert [list(cells_of(each)) for each in dungeon.chart.rooms.values()] == [[dungeon.cell(x) for x in range(3, 7)]]


def test_a_lamp_is_seen_from_the_dark_but_not_through_a_door():
    dungeon = Dungeon(Scene(), "#" * 10 + "+" + "#" * 5, torch="")
    dungeon.scene.do(PaintLamp(cell=dungeon.cell(11), radius=2))
    assert dungeon.squares() == {(0, 0)}
    assert dungeon.swing(10).squares() == {(x, 0) for x in (0, 9, 10, 11, 12, 13)}
    dungeon.scene.do(PaintLamp(cell=dungeon.cell(11), radius=0))
    assert dungeon.squares() == {(0, 0)}
