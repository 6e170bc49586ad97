import pytest

from rules.combat.surprise import RollSurprise
from rules.exploration.crawling import TakeTurn
from rules.exploration.places import AddFeature, RousePlace, SavePlace, StockPlace
from rules.exploration.searching import ReleaseSearch
from rules.maps.doors import AddDoor, FastenDoor, ForceDoor, ListenAtDoor, PickLock, SpikeDoor, SwingDoor
from rules.maps.painting import MarkCell
from rules.visibility.doors_and_traps import door_menu
from tests.rules.dungeon import Dungeon
from tests.rules.table import ANN, CAT, GM, PARTY_FIRST, Scene

pytestmark = pytest.mark.rule("doors")


class AtADoor:
    def __init__(self, on_a_map, **held):
        self.scene = scene = Scene("classic").give("thief", "thieves_tools")
        if on_a_map:
            self.dungeon = Dungeon(scene, "A+BB")
            self.at = {"border": self.dungeon.west_of(1)}
            self.subject = str(self.at["border"])
        else:
            near, far = scene.do(SavePlace(name="Room A")).do(SavePlace(name="Room B")).game.places
            scene.do(AddDoor(near, "The oak door", far)).do(TakeTurn(scene.game.clock.token, to=near))
            self.at = {"door": scene.game.places[near].doors[0].id}
            self.subject = f"d{self.at['door']}"
        self.near, self.far = list(scene.game.places)[:2]
        scene.do(FastenDoor(**self.at, **held))

    def do(self, kind, who, dice=(), **fields):
        self.scene.do(kind(creature=who, **self.at, **fields), dice, by=ANN if who == "fighter" else CAT)
        return self

    def refusal(self, kind, by=ANN, **fields):
        return self.scene.refused(kind(**self.at, **fields), by=by).message

    def menu(self, reader=ANN):
        return door_menu(self.scene.game, reader, self.subject)

    def heard(self, face):
        self.do(ListenAtDoor, "fighter", [face])
        return self.scene.do(ReleaseSearch(self.scene.game.search.token)).entries[-1].text


@pytest.fixture(params=[True, False], ids=["on a map", "without one"])
def door(request):
    return lambda **held: AtADoor(request.param, **held)


def test_a_stuck_door_is_forced_by_strength(door):
    stuck = door(stuck=True)
    assert stuck.refusal(SwingDoor) == "It will not open."
    assert stuck.do(ForceDoor, "fighter", [3]).menu().state == "shut"
    assert stuck.do(ForceDoor, "fighter", [2]).menu().state == "open"


@pytest.mark.parametrize("held", ["locked", "barred"])
def test_a_lock_or_a_bar_holds_against_force(door, held):
    tried = door(**{held: True}).do(ForceDoor, "fighter", [1])
    assert tried.menu().state == "shut"
    assert held in tried.scene.read_by(GM)
    assert held not in tried.scene.read_by(ANN)


def test_a_players_menu_is_the_same_whatever_holds_the_door(door):
    assert door().menu(CAT) == door(stuck=True, locked=True, barred=True).menu(CAT)


def test_a_thief_picks_a_lock(door):
    picked = door(locked=True).do(PickLock, "thief", [15])
    picked.scene.do(SwingDoor(**picked.at), by=CAT)
    assert picked.menu().state == "open"


def test_a_lock_is_tried_once_a_level(door):
    failed = door(locked=True).do(PickLock, "thief", [16])
    assert "has had a try" in failed.refusal(PickLock, CAT, creature="thief")
    failed.scene.set("thief", level=2)
    assert "picks the lock" in failed.do(PickLock, "thief", [20]).scene.read_by(ANN)


def test_picking_takes_the_skill_and_the_tools(door):
    locked = door(locked=True)
    assert "no skill" in locked.refusal(PickLock, creature="fighter")
    locked.scene["thief"].pack.items.clear()
    assert "no thieves' tools" in locked.refusal(PickLock, CAT, creature="thief")


def test_a_spike_holds_a_door_until_it_is_pulled(door):
    spiked = door()
    spiked.scene.give("fighter", "spike", 2)
    assert spiked.do(SpikeDoor, "fighter").refusal(SwingDoor) == "A spike holds it."
    assert spiked.scene.carried("fighter", "spike") == 1
    assert spiked.do(SpikeDoor, "fighter", pull=True).menu().state == "shut"
    assert spiked.scene.carried("fighter", "spike") == 2


@pytest.mark.parametrize(
    ("monster", "face", "heard"),
    [
        ("orc", 1, "Heard beyond the door: Something is moving."),
        ("orc", 2, "Nothing is heard."),
        ("skeleton", 1, "Nothing is heard."),
        ("", 1, "Nothing is heard."),
    ],
)
def test_listening_hears_the_living_beyond(door, monster, face, heard):
    shut = door()
    shut.scene.do(StockPlace(shut.far, monster))
    assert shut.heard(face) == heard
    assert "has listened" in shut.refusal(ListenAtDoor, creature="fighter")


def test_listening_hears_a_noise_that_the_gm_prepared(door):
    shut = door()
    shut.scene.do(AddFeature(shut.far, "noises", "Dice rattle."))
    assert shut.heard(1) == "Heard beyond the door: Dice rattle."


def test_knock_is_cast_from_the_door_and_opens_anything(door):
    fast = door(stuck=True, locked=True, barred=True, spiked=True)
    fast.scene.set("mage", level=3).prepare("mage", "m_knock")
    knock = next(each for each in fast.menu(CAT).offers() if each.label == "Knock")
    fast.scene.do(knock.command, by=CAT)
    assert fast.menu().state == "open"
    assert fast.menu(GM).secrets == []


def test_opening_a_door_sets_off_its_trap(door):
    trapped = door()
    trapped.scene.do(AddFeature(trapped.near, "traps", "A blade drops as the door opens: 1d8 damage"))
    trapped.scene.do(SwingDoor(**trapped.at), [2], by=ANN)
    assert trapped.scene.view().alerts[0].title == "Fighter sets off a trap"


def test_a_doors_trap_is_not_set_off_by_walking():
    trapped = AtADoor(True)
    trapped.scene.do(MarkCell(cell=trapped.dungeon.cell(1), kind="trap", text="A needle in the door's handle"))
    trapped.scene.do(SwingDoor(**trapped.at), [3], by=ANN)
    assert trapped.dungeon.walk(2).where("fighter") == (2, 0)


def test_in_a_fight_forcing_takes_the_action(door):
    stuck = door(stuck=True)
    stuck.scene.foe().start(PARTY_FIRST)
    assert "already acted" in stuck.do(ForceDoor, "fighter", [6]).refusal(ForceDoor, creature="fighter")


@pytest.mark.parametrize(
    ("fails", "dice", "told"), [(True, [6, 3, 3], "Nobody is"), (False, [6, 1, 3, 3], "Surprised")]
)
def test_those_who_heard_it_being_forced_are_not_surprised(door, fails, dice, told):
    at = door(stuck=True).do(ForceDoor, "fighter", [6 if fails else 1])
    scene = at.scene.do(StockPlace(at.far, "goblin", "1")).do(RousePlace(at.far), [4])
    assert told in scene.do(RollSurprise(), dice).read_by(ANN)
