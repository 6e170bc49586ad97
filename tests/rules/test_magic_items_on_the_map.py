"""What magic items show of the map. A square is 5 ft."""

import pytest

from rules.exploration.places import SavePlace
from tests.rules.dungeon import Dungeon
from tests.rules.table import ANN, Scene
from tests.rules.test_magic_items import LASTS, used

pytestmark = pytest.mark.rule("magic-items")


def dungeon(drawing):
    return Dungeon(Scene(), drawing, "fighter")


@pytest.mark.parametrize(("name", "found"), [("Wand of trap detection: 2 charges", 2), ("Ring of X-ray vision", 1)])
def test_traps_within_reach_are_found(name, found):
    assert used(name, scene=dungeon("##^#^#^#").scene).read_by(ANN).count("A pit") == found


@pytest.mark.parametrize(("squares", "found"), [(70, True), (75, False)])
def test_treasure_is_felt_within_360_ft(squares, found):
    scene = dungeon("#" * squares + "A").scene
    scene.do(SavePlace(next(iter(scene.game.places)), loot="500 gp"))
    assert ("treasure to the east" in used("Potion of treasure finding", [LASTS], scene=scene).read_by(ANN)) == found


@pytest.mark.parametrize("name", ["Crystal ball", "Crystal ball with clairaudience", "Crystal ball with ESP"])
def test_a_crystal_ball_shows_a_far_spot(name):
    d = dungeon("#" * 8 + "." + "#" * 12)
    near = d.farthest("seen")
    used(name, scene=d.scene, choice="100 ft east")
    assert (near, d.farthest("seen")) == (6, 20)


def test_clairvoyance_borrows_a_foes_eyes():
    d = Dungeon(Scene().foe(), "###+####")
    d.put("orc", 5)
    used("Potion of clairvoyance", [LASTS], scene=d.scene, choice="east")
    assert d.farthest("seen") == 7


@pytest.mark.parametrize(("drawing", "found"), [("###S#", True), ("#######S#", False)])
def test_a_secret_door_within_20_ft_is_found(drawing, found):
    scene = used("Wand of secret door detection: 2 charges", scene=dungeon(drawing).scene)
    assert ("No secret door" not in scene.read_by(ANN)) == found
