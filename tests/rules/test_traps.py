import pytest

from rules.exploration.crawling import TakeTurn
from rules.exploration.places import AddFeature, LootPlace, SavePlace, ShowFeature
from rules.exploration.traps import DisarmTrap, EditTrap, SpringTrap
from rules.maps.painting import MarkCell
from rules.maps.tokens import LetTrapPass, PlaceTokens
from rules.state.effects import Damage, Power
from rules.visibility.doors_and_traps import trap_menu
from tests.rules.dungeon import Dungeon
from tests.rules.table import ANN, CAT, FAIL, GM, PARTY_FIRST, PASS, Scene

pytestmark = pytest.mark.rule("traps")
PIT = "A pit, 20 ft deep"


def corridor(text=PIT, **options):
    dungeon = Dungeon(Scene("classic", **options), "######")
    if text:
        dungeon.scene.do(MarkCell(cell=dungeon.cell(2), kind="trap", text=text))
    return dungeon


def the_trap(scene):
    return next((place.id, each.id) for place in scene.game.places.values() for each in place.features)


def spring(scene, dice=()):
    return scene.do(scene.view().alerts[0].offers[0].command, dice)


def room(text, preset="classic"):
    scene = Scene(preset).do(SavePlace(name="The crypt", loot="5 gp"))
    return scene.do(AddFeature(next(iter(scene.game.places)), "traps", text))


def enter(scene, dice=()):
    return scene.do(TakeTurn(scene.game.clock.token, to=the_trap(scene)[0]), dice)


def found(dungeon):
    dungeon.scene.do(ShowFeature(*the_trap(dungeon.scene)))
    return dungeon.put("thief", 1).scene


def test_a_trap_that_goes_off_stops_the_token_and_waits_for_the_gm():
    dungeon = corridor().walk(3, dice=[2])
    assert dungeon.where("fighter") == (2, 0)
    assert [each.offers[0].label for each in dungeon.scene.view().alerts] == ["Spring"]
    assert dungeon.scene["fighter"].hp == 10


def test_the_stop_looks_to_players_like_a_walk_to_that_cell():
    stopped, walked = corridor().walk(3, dice=[1]), corridor("").walk(2)
    assert stopped.scene.read_by(ANN) == walked.scene.read_by(ANN)
    assert stopped.scene.view(ANN).alerts == []
    assert stopped.squares("seen") == walked.squares("seen")


def test_in_a_fight_only_the_distance_that_was_walked_is_told():
    stopped, walked = corridor(), corridor("")
    for each in (stopped, walked):
        each.scene.foe().start(PARTY_FIRST)
    assert stopped.walk(3, dice=[1]).scene.read_by(CAT) == walked.walk(2).scene.read_by(CAT)


def test_one_that_does_not_go_off_stops_nobody():
    dungeon = corridor().walk(3, dice=[3])
    assert dungeon.where("fighter") == (3, 0)
    assert "trap" not in dungeon.scene.read_by(ANN)
    assert "Fighter 3 (2 in 6)" in dungeon.scene.read_by(GM)


def test_springing_plays_its_effects_once():
    scene = corridor().walk(3, dice=[1]).scene
    button = scene.view().alerts[0].offers[0].command
    scene.do(button, [3, 4])
    assert scene["fighter"].hp == 3
    assert "A trap springs on Fighter: a pit." in scene.read_by(ANN)
    assert [each.text for each in scene.game.places[the_trap(scene)[0]].memory] == ["a pit, on Fighter"]
    assert "has passed" in scene.refused(button).message


def test_a_sprung_trap_is_spent_unless_it_sets_itself_again():
    for text, dice in (("A blade: 1 damage", []), ("A blade: 1 damage, then resets", [5])):
        dungeon = corridor(text).walk(3, dice=[1])
        spring(dungeon.scene)
        assert dungeon.walk(1).walk(2, dice=dice).scene.view().alerts == []


def test_letting_it_pass_finishes_the_walk():
    dungeon = corridor().walk(3, dice=[1])
    dungeon.scene.do(LetTrapPass(the_trap(dungeon.scene)[1]))
    assert dungeon.where("fighter") == (3, 0)
    assert dungeon.scene.view().alerts == []


def test_each_of_a_marching_party_takes_the_chance():
    dungeon = corridor()
    dungeon.scene.do(PlaceTokens(at=dungeon.cell(3)), [6, 2])
    assert dungeon.where("cleric") == (2, 0)
    assert dungeon.scene.view().alerts[0].title == "Cleric sets off a trap"


def test_a_found_trap_is_stepped_around_unless_the_walk_ends_on_it():
    dungeon = corridor()
    found(dungeon)
    assert dungeon.walk(3).walk(2, dice=[1]).scene.game.watch.tripped


def test_with_the_option_off_the_gm_is_only_told():
    dungeon = corridor(traps="off").walk(3)
    assert dungeon.where("fighter") == (3, 0)
    assert "walks over a trap" in dungeon.scene.read_by(GM)


def test_without_a_map_it_is_met_on_coming_to_its_place():
    scene = spring(enter(room("Falling block: 1d10 damage, save vs petrify"), [4, 4, 1]), [7])
    assert scene.save(FAIL)["mage"].hp == 3


def test_gas_catches_everyone_and_follows_the_rule_for_poison():
    scene = spring(enter(room("Gas fills the room: save vs poison or die"), [1]))
    assert len(scene.saves) == 4
    assert scene.save(FAIL).save(PASS)["fighter"].is_dead
    assert not scene["cleric"].is_dead


def test_taking_the_loot_sets_off_a_trap_on_it():
    scene = enter(room("A needle in the chest's lock"))
    assert scene.do(LootPlace(the_trap(scene)[0]), [2]).view().alerts[0].title == "Fighter sets off a trap"


def test_what_has_no_figures_is_left_to_the_gm():
    scene = spring(enter(room("A chute to the third level"), [1]))
    assert "For you to rule on: a chute on Fighter. A chute to the third level" in scene.read_by(GM)


def test_a_thief_disarms_a_found_trap():
    dungeon = corridor()
    scene = found(dungeon)
    scene.do(DisarmTrap("thief", the_trap(scene)[1]), [10], by=CAT)
    assert dungeon.walk(2).scene.view().alerts == []
    assert trap_menu(scene.game, CAT, the_trap(scene)[1]).state == "disarmed"


def test_a_failure_may_set_it_off_and_is_the_only_try():
    scene = found(corridor())
    disarm = DisarmTrap("thief", the_trap(scene)[1])
    assert scene.do(disarm, [11, 2], by=CAT).view().alerts[0].title == "Thief sets off a trap"
    assert "has had a try" in scene.refused(disarm, by=CAT).message


def test_only_a_thief_within_reach_may_try():
    dungeon = corridor()
    scene, key = found(dungeon), the_trap(dungeon.scene)[1]
    assert "no skill" in scene.refused(DisarmTrap("fighter", key), by=ANN).message
    assert "too far" in dungeon.put("thief", 5).scene.refused(DisarmTrap("thief", key), by=CAT).message


def test_a_hidden_trap_answers_like_a_missing_one():
    scene = corridor().scene
    answers = {scene.refused(DisarmTrap("thief", key), by=CAT).message for key in (the_trap(scene)[1], "none")}
    assert len(answers) == 1
    assert trap_menu(scene.game, CAT, the_trap(scene)[1]) is None


def test_the_gm_rewrites_a_trap_and_springs_it_by_hand():
    scene = room(PIT)
    scene.do(EditTrap(*the_trap(scene), chance=0, powers=(Power(name="Acid", effects=(Damage("4"),)),)))
    assert enter(scene).do(SpringTrap(*the_trap(scene), ["thief"]))["thief"].hp == 6
    assert scene.refused(SpringTrap(*the_trap(scene))).overrulable


@pytest.mark.parametrize(("dice", "hp"), [([2], 10), ([3, 4], 6)])
def test_one_with_a_bonus_must_roll_to_hit(dice, hp):
    scene = spring(enter(room("A spear, +7 to hit, 1d6 damage"), [1]), dice)
    assert scene["fighter"].hp == hp
    assert "+7" in scene.read_by(GM)
    assert "+7" not in scene.read_by(ANN)


def test_the_gm_takes_a_bonus_away():
    scene = room("A spear, +7 to hit, 1d6 damage")
    scene.do(EditTrap(*the_trap(scene), attack=7, rolls_to_hit=False))
    assert spring(enter(scene, [1]), [4])["fighter"].hp == 6
