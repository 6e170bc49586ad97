"""What each spell does to doors, light and the map, with the figures of the SRD. A square is 5 ft."""

import pytest

from rules.bx.tables import BASE_SPELLS
from rules.effects.describing import played, power_words
from rules.exploration.places import SavePlace, StockPlace
from rules.maps.doors import SwingDoor
from rules.maps.map_spells import EndMapSpell
from rules.state.wilds import Provisions
from rules.travel.larder import full_skins
from rules.visibility.choices import choices_for
from tests.rules import test_spells_on_creatures  # noqa: F401 (its tests note their spells)
from tests.rules.dungeon import Dungeon
from tests.rules.spells import TESTED, cases, cast, casting, names, plays, wait
from tests.rules.table import ANN, CAT, FAIL, Scene

pytestmark = pytest.mark.rule("spell-effects")
CORRIDOR = "#" * 30


def dungeon(drawing, torch="fighter"):
    d = Dungeon(Scene().foe(), drawing, torch)
    return d, d.scene


def is_open(d, x):
    return d.west_of(x) in d.scene.game.boards[d.chart.id].open


def room(s, letter):
    return next(key for key, each in s.game.places.items() if each.name == f"Room {letter}")


@cases("key, squares", [("c_light", 3), ("m_light", 3), ("c_continual_light", 6), ("m_continual_light", 6)])
def test_light(key, squares):
    d, s = dungeon(CORRIDOR, torch="")
    cast(s, key)
    assert d.farthest() == squares


@plays("m_infravision")
def test_infravision(key):
    d, s = dungeon(CORRIDOR, torch="")
    cast(s, key, "fighter")
    assert d.farthest() == 12


def test_darkness_stays_where_it_is_cast_until_light_cancels_it():
    d, s = dungeon(CORRIDOR)
    cast(s, "m_darkness", choice="30 ft east", by=CAT)
    assert (d.farthest(), names(d.walk(3).scene, "fighter"), names(d.walk(2).scene, "fighter")) == (
        2,
        ["In darkness"],
        [],
    )
    cast(s, "c_light", use="cancel", choice="20 ft east")
    assert (d.farthest(), s.game.map_spells) == (8, {})


def test_darkness_cancels_light_but_not_continual_light():
    s = cast(cast(Scene(), "m_light", "thief"), "m_continual_light", "thief")
    assert [each.name for each in cast(s, "c_darkness", "thief", use="cancel").game.crawl.lights] == ["Continual Light"]


def test_a_web_catches_whoever_walks_in_for_48_turns():
    d, s = dungeon(CORRIDOR)
    cast(s, "m_web", dice=[1, 1], choice="10 ft east")
    assert not s.do(d.put("orc", 9).step("orc", 2), [2, 2])["orc"].can("attack")
    [web] = s.game.map_spells.values()
    assert web.hazard.until - s.game.clock.now == 48 * 600
    assert s.do(EndMapSpell(web.id))["orc"].can("attack")


@pytest.mark.parametrize(
    ("choice", "words"),
    [("over there", "distance and a direction"), ("500 ft e", "reaches"), ("60 ft east", "known floor")],
)
def test_a_spot_is_refused_only_for_what_the_party_knows(choice, words):
    s = dungeon(CORRIDOR)[1]
    assert words in s.refused(casting(s, "m_darkness", choice=choice), by=CAT).message


@plays("m_knock")
def test_knock_opens_the_chosen_door_and_no_secret_one(key):
    d, s = dungeon("##!# #S..")
    use = s.prepare("mage", key).view(CAT).cards["mage"].spells[0].asking
    door, other = choices_for(s.view(CAT), "mage", [use]).options(use)
    assert (door[1], other[0]) == ("Door, 10 ft east", "another")
    assert "No such door" in s.refused(casting(s, key, choice=str(d.west_of(1, 1))), by=CAT).message
    cast(s, key, choice=door[0], by=CAT)
    assert (is_open(d, 2), s["mage"].conditions) == (True, [])


def test_with_no_map_the_gm_is_told_of_the_door():
    s = cast(Scene(), "m_knock")
    assert ("swings open" in s.entries[-1].text, s["mage"].conditions) == (True, [])


@plays("m_hold_portal")
def test_a_held_door_yields_to_time_knock_and_3_more_hit_dice(key):
    def held():
        d, s = dungeon("#+#")
        return d, cast(s, key, dice=[1, 2])

    d, s = held()
    assert s.refused(SwingDoor(border=d.west_of(1)), by=CAT).message == "It will not open."
    assert s.refused(SwingDoor(border=d.west_of(1))).overrulable
    for free in (lambda s: wait(s, "3 turns"), lambda s: cast(s, "m_knock"), lambda s: s.set("fighter", level=4)):
        d, s = held()
        free(s)
        assert is_open(d.swing(1, by=ANN), 1)


@plays("m_wizard_lock")
def test_a_wizard_lock_passes_its_maker_and_outlasts_knock(key):
    d, s = dungeon("#+#")
    cast(s.set("fighter", level=9), key)
    assert is_open(d.swing(1, by=CAT), 1)
    cast(s, "m_knock")
    d.swing(1, open=False)
    assert s.refused(SwingDoor(border=d.west_of(1)), by=ANN).message == "It will not open."


@plays("c_find_traps")
def test_traps_show_within_30_ft_as_the_cleric_walks(key):
    d, s = dungeon("######^#^###")
    assert cast(s, key).read_by(ANN).count("A pit") == 1
    assert s.do(d.step("cleric", 2)).read_by(ANN).count("A pit") == 2


@cases("key, level, found", [("c_locate_object", 6, True), ("m_locate_object", 3, False), ("m_locate_object", 4, True)])
def test_an_object_100_ft_off(key, level, found):
    s = dungeon("#" * 20 + "A")[1]
    s.do(SavePlace(room(s, "A"), loot="A silver key"))
    assert ("to the east" in cast(s, key, choice="the silver key", level=level).read_by(ANN)) == found


@plays("m_esp")
@pytest.mark.parametrize(("monster", "sensed"), [("orc", True), ("zombie", False)])
def test_living_minds_are_sensed_behind_a_door(key, monster, sensed):
    s = dungeon("###+A")[1]
    s.do(StockPlace(room(s, "A"), monster))
    assert ("minds to the east" in cast(s, key).read_by(CAT)) == sensed


@plays("m_clairvoyance")
@pytest.mark.parametrize(("way", "seen"), [("east", 7), ("west", 2)])
def test_borrowed_eyes_map_a_room(key, way, seen):
    d, s = dungeon("###+####")
    d.put("orc", 5)
    cast(s, key, choice=way)
    assert d.farthest("seen") == seen


@plays("m_wizard_eye")
@pytest.mark.parametrize(("drawing", "seen"), [(CORRIDOR, 22), ("###+" + CORRIDOR, 2)])
def test_the_eye_sees_60_ft_and_passes_no_door(key, drawing, seen):
    d, s = dungeon(drawing)
    cast(s, key, choice="50 ft east")
    assert d.farthest("seen") == seen


@plays("m_dimension_door")
def test_a_dimension_door_passes_walls_but_ends_in_none(key):
    d, s = dungeon("##...##")
    cast(s, key, choice="15 ft east")
    assert d.where("mage") == (0, 0)
    cast(s, key, choice="30 ft east")
    assert d.where("mage") == (6, 0)
    cast(d.put("orc", 5).scene, key, "orc", [FAIL], choice="25' W", overrule=True)
    assert d.where("orc") == (1, 0)


def test_a_teleport_goes_only_where_the_party_has_been():
    d, s = dungeon("A###+B")
    cast(s, "m_teleport", dice=[1], choice="Room B")
    assert d.where("mage") == (0, 0)
    cast(d.put("mage", 3).scene, "m_teleport", dice=[1], choice="room a")
    assert d.where("mage") == (0, 0)


@plays("m_wall_of_stone m_wall_of_ice m_wall_of_fire")
def test_a_wall_cuts_the_hall_until_it_is_dispelled(key):
    d, s = dungeon("###### ###### ######")
    cast(s, key, choice="10 ft east")
    assert d.farthest() == 1
    cast(s, "m_dispel_magic", choice="5 ft east")
    assert d.farthest() == 5


def test_a_wall_of_fire_falls_when_its_caster_moves():
    d, s = dungeon("######")
    cast(s, "m_wall_of_fire", choice="10 ft east")
    assert d.walk(1, key="mage", by=CAT).farthest() == 5


@plays("m_pass_wall")
@pytest.mark.parametrize(("drawing", "seen"), [("##..##", 5), ("##...##", 3)])
def test_a_passage_goes_10_ft_for_3_turns(key, drawing, seen):
    d, s = dungeon(drawing)
    cast(s, key, choice="east")
    assert d.farthest() == seen
    wait(s, "3 turns")
    assert d.farthest() == 1


@plays("c_create_water")
def test_created_water_fills_the_skins(key):
    s = Scene(provisions="on").give("cleric", "waterskin")
    s.game.provisions = Provisions(drunk=1, water="none")
    assert full_skins(s.game) == 0
    assert full_skins(cast(s, key, level=8).game) == 1


def test_every_spell_has_words_and_every_played_one_a_test():
    book = Scene().game.book
    assert all(each.text and all(power_words(book, power) for power in each.powers) for each in BASE_SPELLS.values())
    assert {key for key, each in BASE_SPELLS.items() if played(book, each.powers) != "none"} == TESTED
