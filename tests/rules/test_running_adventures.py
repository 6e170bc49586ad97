"""What an adventure that was read does in play: its depth, its wanderers, and its key over a generator's map."""

import pytest
from msgspec.structs import replace

from rules.adventure_files.keeping import KeepAdventure, OwnTable
from rules.adventure_files.rooms import Room
from rules.exploration.adventures import SaveAdventure
from rules.exploration.crawling import SetDepth, SetWandering
from rules.maps.charts import ShowMap
from rules.maps.importing import ImportMap
from rules.prep.tables import SaveTable
from rules.state.plan import PlanRoom
from tests.rules.crawl import turn
from tests.rules.dungeon import plan_of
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
