import pytest

from rules.bx.prep.stocking import StockMap, _figures
from rules.engine import SYSTEMS
from rules.exploration.places import SavePlace
from rules.exploration.wandering import table_for
from rules.exploration.written_traps import read_trap
from rules.grid.areas import size
from rules.maps.importing import ImportMap
from tests.rules.dungeon import plan_of
from tests.rules.table import ANN, Scene

pytestmark = pytest.mark.rule("stocking")
# No gold, gems, jewellery or magic.
ONLY_SILVER = [100] * 4


def mapped(drawing="AAA.. AAA##"):
    return Scene().do(ImportMap("Barrow", plan_of(drawing)))


def rooms(scene):
    [chart] = scene.game.charts.values()
    return [scene.game.places[key] for key in chart.rooms]


def stocked(dice, level=1):
    [room] = rooms(mapped().do(StockMap(level=level), dice))
    return room


@pytest.mark.parametrize("face", [1, 2])
def test_an_empty_room_has_treasure_one_time_in_six(face):
    assert stocked([face, 2]).loot == ""
    assert stocked([face, 1, 3, *ONLY_SILVER]).loot == "300 sp"


@pytest.mark.parametrize(
    ("level", "dice", "loot"),
    [
        (3, [12, 50, 2], "200 gp\n1,200 sp"),
        (4, [1, 2], "400 gp\n1,000 sp"),
        (7, [1, 2], "1,000 gp\n2,000 sp"),
        (20, [1, 2], "2,000 gp\n5,000 sp"),
    ],
)
def test_deeper_rooms_are_richer(level, dice, loot):
    assert stocked([1, 1, *dice, 100, 100, 100], level).loot == loot


def test_monsters_come_from_the_levels_table_and_may_have_their_hoard():
    orc = table_for(SYSTEMS["bx"].bestiary({}), 1).index("orc") + 1
    poor = stocked([3, 4, orc, 2, 3])
    assert ([(each.monster, each.count) for each in poor.monsters], poor.loot) == ([("orc", "5")], "")
    assert stocked([4, 3, orc, 2, 3, 100, 100, 1, 2, 100, 100, 100]).loot == "2,000 gp"


def test_a_special_has_no_treasure():
    room = stocked([5, 9])
    assert (room.loot, room.notes.endswith("or the walls groan.")) == ("", True)


def test_a_trap_is_on_the_treasure_if_there_is_any():
    [block], [needle] = stocked([6, 3, 1]).features, stocked([6, 2, 6, 1, *ONLY_SILVER]).features
    assert (block.text, block.trap.trigger, block.trap.power.save) == ("Falling block", "walk", "paralysis")
    assert (needle.text, needle.trap.trigger) == ("Poisoned needle", "touch")


def test_each_trap_does_what_its_words_say():
    traps = [read_trap(words).power for words in _figures().room_traps + _figures().treasure_traps]
    done = [" ".join(getattr(each, "dice", "") or type(each).__name__ for each in trap.effects) for trap in traps]
    assert done[:6] == ["1d10", "Envenom", "Ruling", "1d6", "1d8", "Ruling"]
    assert done[6:] == ["(1d6)*(1d4)", "Impose", "Ruling", "Ruling", "Ruling", "Envenom"]


def test_what_is_written_is_left_alone_and_nothing_is_stocked_twice():
    scene = mapped("AAA.BBB AAA#BBB")
    scene.do(SavePlace(place=rooms(scene)[0].id, notes="The king sleeps here."))
    scene.do(StockMap(), [1, 6])
    assert [each.notes for each in rooms(scene)] == ["The king sleeps here.", "Empty."]
    assert "stocked" not in scene.read_by(ANN)
    assert "Every room" in str(scene.refused(StockMap()))


def test_rooms_are_found_where_none_is_marked():
    scene = mapped("###...#### ####+##### ###...#### ......####").do(StockMap(), [1, 6, 1, 6])
    [chart] = scene.game.charts.values()
    assert [size(area) for area in chart.rooms.values()] == [9, 16]
    assert {scene.game.adventures[each.adventure].name for each in rooms(scene)} == {"Barrow"}
    assert [each.number for each in rooms(scene)] == ["1", "2"]
    assert "Mark them" in str(mapped("######").refused(StockMap()))
