"""Places by adventure and level, their secret titles, their memory, and joining a key to a map."""

import pytest
from msgspec.structs import replace

from rules.adventure_files.keeping import KeepAdventure
from rules.adventure_files.rooms import Room
from rules.combat.ending import EndFight
from rules.combat.foes import Dismiss, Rout
from rules.exploration.adventures import MoveAdventure, MovePlace, SaveAdventure
from rules.exploration.places import AddFeature, LootPlace, RousePlace, SavePlace, ShowFeature, StockPlace
from rules.grid.areas import has, size
from rules.grid.cells import ROW
from rules.maps.forgetting import DropAdventure, DropFeature
from rules.maps.importing import ImportMap, Scan
from rules.maps.joining import JoinKey, KeyRoom, KeyRooms
from rules.maps.painting import PaintRoom
from rules.refusal import Refusal
from rules.state.afflictions import Fall
from rules.state.clock import DAY
from rules.state.crawl import Band, Place
from rules.state.plan import PlanRoom
from tests.rules.crawl import turn
from tests.rules.dungeon import plan_of
from tests.rules.table import ANN, GM, Scene


def adventure(scene, *rooms, name="The tomb", level=""):
    scene.do(SaveAdventure(name=name))
    key = list(scene.game.adventures)[-1]
    for number, title in enumerate(rooms, 1):
        scene.do(SavePlace(adventure=key, level=level, number=str(number), name=title))
    return key


def place(scene, name):
    return next(each for each in scene.game.places.values() if each.name == name)


def listed(scene):
    return [each.name for each in scene.view(GM).crawl.places]


def chart(scene):
    return list(scene.game.charts.values())[-1]


def generated(*notes, name="Level 1"):
    plan = plan_of("AA+BBS^CC AA.BB..CC")
    rooms = [PlanRoom("A chamber", room.squares, text) for room, text in zip(plan.rooms, notes, strict=True)]
    return ImportMap(name, replace(plan, rooms=rooms))


def test_places_are_listed_by_adventure_then_level():
    scene = Scene()
    tomb = adventure(scene, "Door", "Hall", level="Upper")
    cave = adventure(scene, "Mouth", name="The cave")
    scene.do(SavePlace(adventure=tomb, level="Lower", name="Crypt")).do(SavePlace(name="Inn"))
    scene.do(SavePlace(adventure=tomb, level="Upper", name="Stair"))
    assert listed(scene) == ["Inn", "Door", "Hall", "Stair", "Crypt", "Mouth"]
    scene.do(MovePlace(place(scene, "Stair").id, place(scene, "Door").id)).do(MoveAdventure(cave))
    scene.do(MovePlace(place(scene, "Door").id, place(scene, "Hall").id, after=True))
    assert listed(scene) == ["Inn", "Mouth", "Stair", "Hall", "Door", "Crypt"]
    with pytest.raises(Refusal, match="same level"):
        scene.do(MovePlace(place(scene, "Crypt").id, place(scene, "Door").id))


@pytest.mark.parametrize(
    ("name", "known_as", "heading"),
    [
        ("5: Door/Hammer Trap", "", "5: Door/Hammer Trap"),
        ("B2. Crypt", "", "B2. Crypt"),
        ("Room 7", "", "Room 7"),
        ("12 - The Pit", "", "12 - The Pit"),
        ("The 3 Tuns", "The 3 Tuns", "The 3 Tuns"),
        ("10-foot corridor", "10-foot corridor", "10-foot corridor"),
        ("7 Dials", "7 Dials", "7 Dials"),
    ],
)
def test_a_name_typed_with_its_number_is_a_title(name, known_as, heading):
    typed = Place(id="a", name=name, order=1)
    assert (typed.known_as, typed.heading) == (known_as, heading)


def test_players_are_never_told_a_title():
    scene, told = Scene(pace="off"), []
    adventure(scene, "Hammer Trap", "False Tomb")
    room = place(scene, "Hammer Trap").id
    scene.do(AddFeature(room, "treasure", "A hinge"))
    feature = scene.game.places[room].features[0].id
    for step in (
        lambda: turn(scene, named="1"),
        lambda: turn(scene),
        lambda: scene.do(SavePlace(room, aloud="A great door.")),
        lambda: scene.do(ShowFeature(room, feature)),
        lambda: scene.do(DropFeature(room, feature)),
        lambda: turn(scene, leave=True),
        lambda: turn(scene, to=room),
    ):
        step()
        told += [each.text for each in scene.entries if each.audience.everyone]
    assert "The party comes to a new place." in told
    assert "Hammer" not in str(told) + str(scene.view(ANN))
    assert scene.do(SavePlace(room, public_name="The great door")).view(ANN).crawl.place == "The great door"


def goblins_roused(scene):
    adventure(scene, "Guardroom", "Hall")
    room = place(scene, "Guardroom").id
    scene.do(StockPlace(room, "goblin", "4")).do(StockPlace(room, "orc", "1"))
    scene.do(RousePlace(room, monster="goblin"), [3] * 4)
    goblins = list(scene.game.places[room].roused)
    for key in goblins[:2]:
        scene.game.creatures[key].fall = Fall("dead")
    scene.do(Rout(goblins[2:3]))
    return room, goblins


def memory(scene, room):
    return [(each.kind, each.text) for each in scene.game.places[room].memory]


def test_a_room_remembers_its_dead_and_takes_back_those_who_held_it():
    scene = Scene()
    room, _ = goblins_roused(scene)
    scene.do(EndFight(scene.game.clock.token, field_held=False))
    assert memory(scene, room) == [("killed", "Goblin ×2"), ("routed", "Goblin")]
    assert scene.game.places[room].monsters == (Band("orc", "1"), Band("goblin", "1", (2,)))
    assert not scene.game.places[room].roused


def test_those_who_lost_the_field_do_not_come_back():
    scene = Scene()
    room, _ = goblins_roused(scene)
    scene.do(EndFight(scene.game.clock.token))
    assert memory(scene, room) == [("killed", "Goblin ×2"), ("routed", "Goblin ×2")]
    assert scene.game.places[room].monsters == (Band("orc", "1"),)


def test_a_monster_that_is_removed_unbeaten_goes_home():
    scene = Scene()
    room, goblins = goblins_roused(scene)
    scene.do(Dismiss(goblins[3:]))
    assert (memory(scene, room), scene.game.places[room].monsters[-1]) == ([], Band("goblin", "1", (2,)))


@pytest.mark.rule("lasting-wounds")
@pytest.mark.parametrize(("days", "hp"), [(0, 2), (1, 4), (9, 7)])
def test_a_monster_comes_back_with_its_wounds_less_what_has_mended(days, hp):
    scene = Scene().do(SavePlace(name="Den"))
    room = place(scene, "Den").id
    scene.do(StockPlace(room, "orc", "1")).do(RousePlace(room), [7])
    (orc,) = scene.game.places[room].roused
    scene.game.creatures[orc].hp = 2
    scene.do(Dismiss([orc])).game.clock.now += days * DAY
    (orc,) = scene.do(RousePlace(room)).game.places[room].roused
    assert (scene.game.creatures[orc].hp, scene.game.creatures[orc].max_hp) == (hp, 7)


def test_a_room_remembers_what_was_taken():
    scene = Scene().do(SavePlace(name="Vault", loot="120 gp\nRope"))
    room = place(scene, "Vault").id
    assert memory(scene.do(LootPlace(room)), room) == [("taken", "120 gp · Rope")]


def test_a_generators_rooms_are_titled_by_what_they_hold():
    first = "Room 1.\nRoom features: A well is here\nMonster: 2 x Ghoul (cr 1); easy\nNorth: Archway"
    scene = Scene().do(generated(first, "2. A dying gnome, with a key.", "Room 3.\nEmpty\nEast: Archway"))
    rooms = [scene.game.places[key] for key in chart(scene).rooms]
    assert [each.heading for each in rooms] == ["1. 2 Ghoul", "2. A dying gnome, with a key", "3. Chamber, 10 × 10 ft"]
    assert {each.known_as for each in rooms} == {"A chamber"}
    assert [each.name for each in scene.game.adventures.values()] == ["Level 1"]


def test_a_key_is_joined_to_a_generators_map_by_number_and_nothing_is_lost():
    scene = Scene().do(generated("1. Bones.", "2. A well.", "3. A throne."))
    tomb = adventure(scene, "Door", "Hall")
    scene.do(JoinKey(tomb, chart(scene).id))
    rooms = [scene.game.places[key] for key in chart(scene).rooms]
    assert [(each.name, each.notes) for each in rooms[:2]] == [("Door", "Bones."), ("Hall", "A well.")]
    assert list(scene.game.adventures) == [tomb]
    assert {each.adventure for each in scene.game.places.values()} == {tomb}
    for key, mark in chart(scene).marks.items():
        assert key in [each.id for each in scene.game.places[mark.place].features]


def test_a_map_with_the_adventures_name_joins_by_itself():
    scene = Scene()
    adventure(scene, "Door", "Hall", "Throne", name="The Tomb")
    scene.do(generated("1.", "2.", "3.", name="the tomb"))
    assert [scene.game.places[key].name for key in chart(scene).rooms] == ["Door", "Hall", "Throne"]


def test_a_key_with_the_maps_name_joins_by_itself_but_only_the_first():
    scene = Scene().do(generated("1.", "2.", "3.", name="The tomb"))
    for title in ("Door", "Gate"):
        scene.do(KeepAdventure("The tomb", [Room(key="1", name=title)]))
    assert scene.game.places[next(iter(chart(scene).rooms))].name == "Door"


def test_the_rooms_of_a_picture_are_clicked_in_order():
    scene = Scene().do(ImportMap("Scan", scan=Scan("p", 3000, 3000, 100)))
    tomb, start = adventure(scene, "Door", "Hall", "Closet", "Crypt"), chart(scene).origin + 5 * ROW + 5
    scene.do(JoinKey(tomb, chart(scene).id)).do(KeyRoom(cells=[start])).do(KeyRoom(cells=[start + 3]))
    assert scene.view(GM).map.sheet.keying.heading == "3. Closet"
    scene.do(KeyRooms(scene.view(GM).map.sheet.keying.following))
    scene.do(KeyRoom(cells=[start + 15, start + 16, start + 17]))
    door, hall, crypt = (chart(scene).rooms[place(scene, name).id] for name in ("Door", "Hall", "Crypt"))
    assert (has(door, start + 1), has(hall, start + 2), has(door, start + 2), size(crypt)) == (True, True, False, 3)
    assert (chart(scene).entrance, scene.game.atlas.keying) == (start, "")
    with pytest.raises(Refusal, match="No room is waiting"):
        scene.do(KeyRoom(cells=[start]))
    scene.do(SavePlace(place(scene, "Door").id, number="B2")).do(PaintRoom(cells=[start + 20], name="Annex"))
    assert place(scene, "Annex").number == "5"


def test_a_click_fills_a_room_out_to_its_walls():
    scene = Scene().do(ImportMap("Walled", plan_of("#####+## #####.##")))
    scene.do(JoinKey(adventure(scene, "Hall"), chart(scene).id)).do(KeyRoom(cells=[chart(scene).origin]))
    assert size(chart(scene).rooms[place(scene, "Hall").id]) == 10


def test_an_adventure_is_forgotten_with_its_places_and_map_unless_the_party_is_there():
    scene = Scene(pace="off").do(generated("1.", "2.", "3.")).do(SavePlace(name="Inn"))
    [key] = scene.game.adventures
    with pytest.raises(Refusal, match="The party is there"):
        turn(scene, named="2").do(DropAdventure(key))
    turn(scene, named="Inn").do(DropAdventure(key))
    assert (listed(scene), scene.game.charts, scene.game.adventures) == (["Inn"], {}, {})
