import pytest

from rules.exploration.places import ShowFeature
from rules.exploration.traps import DisarmTrap
from rules.maps.doors import ForceDoor, PickLock
from rules.maps.painting import MarkCell
from tests.rules.dungeon import Dungeon
from tests.rules.table import ANN
from tests.rules.test_traps import spring, the_trap
from tests.rules.three_d6_table import ThreeD6Scene, three


def dungeon_with(drawing, trap=""):
    dungeon = Dungeon(ThreeD6Scene().set("brann", body=12, mind=8, skills={"Craft": 1}), drawing, torch="brann")
    if trap:
        dungeon.scene.do(MarkCell(cell=dungeon.cell(1), kind="trap", text=trap))
    return dungeon


@pytest.mark.rule("traps")
@pytest.mark.parametrize(
    ("words", "attribute"),
    [("Flames: save vs breath or take 3 damage", "Body"), ("A glyph: save vs spells or sleep", "Mind")],
)
def test_the_other_games_saves_go_by_an_attribute(words, attribute):
    scene = spring(dungeon_with("###", words).walk(2, dice=[1], key="brann").scene)
    assert f"by {attribute}" in scene.view(ANN).alerts[0].text


@pytest.mark.rule("traps")
def test_anyone_may_disarm_with_mind_and_craft():
    scene = dungeon_with("###", "A pit").scene
    scene.do(ShowFeature(*the_trap(scene))).do(DisarmTrap("brann", the_trap(scene)[1]), three(9), by=ANN)
    assert "Brann disarms the trap." in scene.read_by(ANN)


@pytest.mark.rule("doors")
def test_a_lock_is_picked_by_mind_and_a_door_forced_by_body():
    dungeon = dungeon_with("#!#")
    scene, door = dungeon.scene.give("brann", "thieves_tools"), {"creature": "brann", "border": dungeon.west_of(1)}
    assert "picks the lock" in scene.do(PickLock(**door), three(9), by=ANN).read_by(ANN)
    assert "against Body 12" in scene.do(ForceDoor(**door), three(12), by=ANN).read_by(ANN)
