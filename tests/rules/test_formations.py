"""Moving several tokens at once."""

from rules.maps.formations import MoveTokens
from tests.rules.dungeon import Dungeon
from tests.rules.table import Scene


def band(drawing):
    return Dungeon(Scene().foe("a").foe("b").foe("c"), drawing).put("a", 1).put("b", 1, 1)


def test_they_keep_their_formation():
    d = band("##### #####")
    d.scene.do(MoveTokens(["a", "b"], d.cell(4)))
    assert (d.where("a"), d.where("b")) == ((4, 0), (4, 1))


def test_they_close_up_in_a_corridor_and_round_those_who_are_there():
    d = band("######## ##").put("c", 6)
    d.scene.do(MoveTokens(["a", "b"], d.cell(5)))
    assert (d.where("a"), d.where("b")) == ((5, 0), (4, 0))


def test_all_must_be_on_the_map():
    d = band("##### #####")
    assert d.scene.refused(MoveTokens(["a", "c"], d.cell(4))).message == "Choose tokens that stand on one map."
    assert d.scene.refused(MoveTokens([], d.cell(4))).message == "Choose tokens that stand on one map."
