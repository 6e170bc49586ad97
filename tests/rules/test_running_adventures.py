"""What an adventure that was read does in play: its depth, its wanderers, and its key over a generator's map."""

import pytest
from msgspec.structs import replace

from rules.adventure_files.keeping import KeepAdventure, OwnTable
from rules.adventure_files.rooms import Room
from rules.exploration.adventures import SaveAdventure
from rules.exploration.crawling import SetDepth, SetPace, SetWandering
from rules.exploration.places import RousePlace, StockPlace
from rules.exploration.wandering import own_table
from rules.exploration.whereabouts import room_at
from rules.maps.charts import ShowMap
from rules.maps.importing import ImportMap
from rules.maps.tokens import PlaceTokens
from rules.prep.tables import SaveTable
from rules.state.plan import PlanRoom
from tests.rules.crawl import turn
from tests.rules.dungeon import Dungeon, plan_of
from tests.rules.table import GM, Scene


def kept(*rooms, **fields):
    return Scene("classic").do(KeepAdventure("The tomb", list(rooms), **fields))


def go(scene, at=0, descend=True):
    return turn(scene, to=list(scene.game.places)[at], descend=descend)


@pytest.mark.parametrize(
    ("key", "level", "depth"), [("1", "", 1), ("1", "Level 3: Crypts", 3), ("0304", "", 0), ("1", "The Village", 0)]
)
def test_going_to_a_dungeons_room_enters_the_dungeon(key, level, depth):
    scene = go(kept(Room(key=key, name="Hall", level=level)))
    assert (scene.game.crawl.depth, scene.game.crawl.place) == (depth, *scene.game.places)


def test_the_depth_follows_a_change_of_level_and_is_otherwise_the_gms():
    scene = kept(*(Room(name="Hall", level=f"Level {each}") for each in (1, 1, 2))).do(SetWandering(0))
    assert go(go(scene).do(SetDepth(5)), 1).game.crawl.depth == 5
    assert go(scene, 2).game.crawl.depth == 2


def test_the_gm_may_say_that_it_is_above_ground():
    scene = kept(Room(key="1", name="Inn"))
    assert not go(scene.do(SaveAdventure(*scene.game.adventures, above_ground=True))).game.crawl.depth
    assert not scene.do(SetDepth(1)).game.crawl.place


def test_entering_the_dungeon_from_one_of_its_rooms_stays_there():
    scene = go(kept(Room(key="1", name="Hall")), descend=False)
    assert not scene.game.crawl.depth
    assert scene.do(SetDepth(1)).game.crawl.place in scene.game.places


@pytest.mark.rule("wandering")
def test_a_tables_own_chance_holds_unless_wanderers_are_off():
    table = OwnTable(label="Halls", save=SaveTable("Halls", "1-2 A draught", wanders=3))
    scene = turn(go(kept(Room(key="1", name="Hall", table="Halls"), tables=[table])), [3, 1])
    assert "Wandering: A draught" in scene.read_by(GM)
    assert not turn(turn(scene.do(SetWandering(0)))).game.watch.behind


@pytest.mark.rule("wandering")
@pytest.mark.parametrize(("every", "checked"), [(0, [2, 4, 6]), (1, [1, 2, 3, 4, 5, 6]), (3, [3, 6])])
def test_a_table_says_how_many_turns_lie_between_checks(every, checked):
    table = OwnTable(label="Halls", save=SaveTable("Halls", "1-2 A draught", check_every=every))
    scene = go(kept(Room(key="1", name="Hall", table="Halls"), tables=[table]), descend=False).do(SetDepth(1))
    for at in range(1, 7):
        turn(scene, [6] * (at in checked))
        assert ("Nothing wanders by." in [each.text for each in scene.entries]) == (at in checked)


@pytest.mark.rule("wandering")
@pytest.mark.parametrize(("second", "in_passages"), [("Halls", True), ("", False)])
def test_a_maps_passages_use_the_table_that_most_of_its_rooms_share(second, in_passages):
    plan = plan_of("AA+####+BB")
    rooms = [PlanRoom("A chamber", room.squares, f"{at}. Dust") for at, room in enumerate(plan.rooms, 1)]
    table = OwnTable(label="Halls", save=SaveTable("Halls", "1-2 A draught"))
    scene = kept(Room(key="1", name="Hall", table="Halls"), Room(key="2", name="Crypt", table=second), tables=[table])
    scene.do(ImportMap("The tomb", replace(plan, rooms=rooms))).do(ShowMap(*scene.game.charts))
    scene.do(PlaceTokens(at=next(iter(scene.game.charts.values())).origin + 5))
    scene.game.crawl.place = ""
    assert bool(own_table(scene.game)) == in_passages


@pytest.mark.parametrize(("on_map", "squares"), [(True, 2), (False, 0)])
def test_a_rooms_monsters_stand_in_it_when_asked(on_map, squares):
    d = Dungeon(Scene().do(SetPace("reckless")), "AAAAAAAAAAAA+BB")
    scene, room = d.scene, d.scene.game.crawl.place
    scene.do(StockPlace(room, "orc", "2")).do(RousePlace(room, on_map=on_map), [3, 3])
    tokens = scene.game.tokens
    cells = {tokens[key].cell for key in scene.game.places[room].roused if key in tokens}
    assert len(cells) == squares
    assert all(room_at(scene.game, d.chart, cell) == room for cell in cells)
    assert cells.isdisjoint(tokens[each.id].cell for each in scene.game.party())


def test_what_both_a_key_and_its_map_hide_is_there_once():
    plan = plan_of("AA+BBS^CC AA.BB..CC")
    rooms = [PlanRoom("A chamber", room.squares, f"{at}. Dust") for at, room in enumerate(plan.rooms, 1)]
    traps = [replace(plan.traps[0], square=rooms[2].squares[0], text="Concealed Pit: 20 ft deep")]
    scene = kept(
        Room(key="2", name="Hall", secret_doors="A secret door behind the arras"),
        Room(key="3", name="Crypt", traps="A pit opens under the first to enter\nA needle in the chest"),
    ).do(ImportMap("The tomb", replace(plan, rooms=rooms, traps=traps)))
    (chart,) = scene.game.charts.values()
    hidden = {each.text: each.id in chart.marks for place in scene.game.places.values() for each in place.features}
    assert hidden == {"A secret door behind the arras": True, "Concealed Pit": True, "A needle": False}


def test_showing_another_adventures_map_takes_the_party_out_of_its_room():
    scene = go(kept(Room(key="1", name="Hall")))
    hall = scene.game.crawl.place
    scene.do(ImportMap("The sewers", plan_of("AA+BB"))).do(ShowMap(*scene.game.charts))
    assert scene.game.crawl.place != hall
