"""What the party sees, remembers and finds on a map."""

import pytest

from rules.exploration.crawling import SetPace
from rules.exploration.light import TendLight
from rules.exploration.places import ShowFeature
from rules.maps.charts import EditMap, NewMap, ShowMap
from rules.maps.painting import PaintFog
from tests.rules.crawl import MISSES, ONES, search, turn
from tests.rules.dungeon import Dungeon
from tests.rules.table import ANN, GM, Scene

PASSAGE = "#" * 20


def features(scene):
    return [(place, feature) for place in scene.game.places.values() for feature in place.features]


def test_a_torch_shows_thirty_feet_and_what_was_seen_is_remembered():
    dungeon = Dungeon(Scene(), PASSAGE)
    assert dungeon.farthest() == 6
    dungeon.walk(4).walk(0)
    assert (dungeon.farthest(), dungeon.farthest("seen")) == (6, 10)


def test_when_the_last_torch_dies_the_dungeon_goes_dark():
    dungeon = Dungeon(Scene().foe(), PASSAGE).put("orc", 3)
    assert "token-orc" in dungeon.pieces()
    for _ in range(6):
        turn(dungeon.scene)
    assert (dungeon.squares(), dungeon.farthest("seen")) == ({(0, 0)}, 6)
    assert "token-orc" not in dungeon.pieces()


def test_infravision_needs_no_light():
    assert Dungeon(Scene().set("fighter", character_class="dwarf"), PASSAGE, torch="").farthest() == 12


def test_a_lit_map_is_seen_only_in_line_of_sight():
    dungeon = Dungeon(Scene(), "#" * 15 + "+###", torch="")
    dungeon.scene.do(EditMap(lit=True))
    assert dungeon.farthest() == 14


def test_a_torch_in_a_dead_hand_still_lights_what_the_others_can_see():
    dungeon = Dungeon(Scene("classic"), PASSAGE).walk(6).walk(12)
    dungeon.scene.hurt("fighter", 30)
    assert dungeon.squares() == {(x, 0) for x in (0, *range(6, 19))}


def test_bars_stop_feet_but_not_eyes():
    dungeon = Dungeon(Scene(), "##=###")
    assert dungeon.farthest() == 5
    assert "no open way" in dungeon.scene.refused(dungeon.step("fighter", 3), by=ANN).message


def test_a_door_shut_out_of_sight_is_remembered_open_until_someone_walks_up_to_it():
    dungeon = Dungeon(Scene(), "#" * 9 + "+##").walk(6).swing(9).walk(0).swing(9, open=False)
    door = f"door-{dungeon.west_of(9)}"
    assert dungeon.pieces()[door].open
    dungeon.walk(11)
    assert (dungeon.where("fighter"), dungeon.pieces()[door].open) == ((8, 0), False)


def test_the_brush_reveals_without_light_and_hides_until_it_is_seen_afresh():
    dungeon = Dungeon(Scene(), PASSAGE)
    dungeon.scene.do(PaintFog(cells=[dungeon.cell(15)])).do(PaintFog(cells=[dungeon.cell(5)], hide=True))
    assert dungeon.squares("seen") == {(x, 0) for x in (0, 1, 2, 3, 4, 6, 15)}
    torch = dungeon.scene.game.crawl.lights[0].id
    dungeon.scene.do(TendLight(torch, lit=False)).do(TendLight(torch, lit=True))
    assert (5, 0) in dungeon.squares()


def test_players_keep_their_map_while_the_gm_prepares_another_and_come_back_to_where_they_stood():
    dungeon = Dungeon(Scene(), PASSAGE).walk(5)
    scene, first = dungeon.scene, dungeon.chart.id
    before = scene.view(ANN)
    scene.do(NewMap("Level 2"))
    assert (scene.view(ANN), scene.view(GM).map.sheet.name) == (before, "Level 2")
    scene.do(ShowMap(scene.game.atlas.prepared))
    assert scene.view(ANN).map.pieces == {}
    scene.do(ShowMap(first))
    assert dungeon.where("fighter") == (5, 0)


def test_walking_into_a_room_enters_its_place_and_is_announced_once():
    dungeon = Dungeon(Scene(), "###AAA").walk(4)
    assert dungeon.scene.view(ANN).crawl.place == "Room A"
    assert dungeon.walk(1).scene.view(ANN).crawl.place == ""
    assert dungeon.walk(4).scene.read_by(ANN).count("comes to Room A") == 1


@pytest.mark.rule("pace")
def test_passing_a_secret_door_carefully_searches_once_and_it_appears_when_released():
    dungeon = Dungeon(Scene(), "#####S##")
    scene, door = dungeon.scene, f"door-{dungeon.west_of(5)}"
    dungeon.walk(3, dice=ONES).walk(0).walk(4)
    [(place, feature)] = features(scene)
    assert (feature.state, door in dungeon.pieces(), "secret" in scene.read_by(ANN)) == ("found", False, False)
    scene.do(ShowFeature(place.id, feature.id))
    assert dungeon.swing(5, by=ANN).farthest() == 7


@pytest.mark.rule("pace")
def test_a_reckless_party_finds_nothing_and_only_the_gm_hears_of_the_trap():
    dungeon = Dungeon(Scene(traps="off").do(SetPace("reckless")), "###^##").walk(5)
    assert "walks over a trap" in dungeon.scene.read_by(GM)
    assert "trap" not in dungeon.scene.read_by(ANN)


@pytest.mark.rule("searching")
def test_a_search_in_a_passage_finds_what_is_within_reach_and_keeps_its_tries():
    dungeon = Dungeon(Scene(traps="off").do(SetPace("reckless")), "#####^######^#")
    dungeon.walk(4)
    search(dungeon.scene, MISSES)
    dungeon.walk(9).walk(4)
    search(dungeon.scene, ONES)
    assert sorted(feature.state for _, feature in features(dungeon.scene)) == ["hidden", "shown"]
    assert dungeon.scene.game.places[dungeon.scene.game.crawl.place].tries["traps"][0] == 2
    assert [key for key in dungeon.pieces() if key.startswith("mark-")] != []
