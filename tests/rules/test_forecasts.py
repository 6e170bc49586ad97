"""What an attack will roll, told before it is made."""

import pytest
from msgspec.structs import replace

from rules.gear.inventory import AddItem
from rules.state.afflictions import Condition
from rules.state.effects import Modify
from rules.visibility.forecasts import forecast
from tests.rules.dungeon import Dungeon
from tests.rules.table import ANN, BEN, GM, Scene, attack
from tests.rules.three_d6_table import ThreeD6Scene


def told(scene, reader, command):
    [blow] = forecast(scene.game, reader, command).blows
    return {each.label: each.value for each in blow.modifiers}, blow.needs, blow.damage


@pytest.mark.rule("attack")
def test_a_player_is_told_their_modifiers_and_the_gm_the_face_that_hits():
    scene, blow = Scene().foe(ac=5).set("fighter", str=16), attack("fighter", "orc", ground=1)
    assert told(scene, ANN, blow) == ({"STR": 2, "high ground": 1}, "THAC0 19 [+0]", "1d8+2")
    assert told(scene, GM, blow)[1] == f"hits on {scene.needs('fighter', 'orc', ground=1)}+" == "hits on 11+"


def test_nothing_secret_shows_in_a_forecast():
    plain, scene, blow = Scene().foe(), Scene().foe(ac=2, tags=("fire",)), attack("fighter", "orc")
    scene["fighter"].conditions.append(Condition("Hex", "hex", hidden=True, effects=(Modify(attack=-2, strength=6),)))
    for each in (plain, scene):
        each["fighter"].conditions.append(Condition("Bane", "bane", effects=(Modify(attack=3, against=("fire",)),)))
    scene.do(AddItem("fighter", "Old gloves = Gauntlets of ogre power"))
    scene["fighter"].pack.items[-1].equipped = True
    assert told(scene, ANN, blow) == told(plain, ANN, blow)
    assert told(scene, GM, blow)[0]["hex"] == -2


def test_a_hidden_foe_and_anothers_character_have_no_forecast():
    scene = Scene().foe().foe("lurker", hidden=True)
    hidden, missing = (forecast(scene.game, ANN, attack("fighter", each)) for each in ("lurker", "nobody"))
    assert hidden == missing
    assert not hidden.blows
    assert not forecast(scene.game, BEN, attack("fighter", "orc")).blows
    assert not forecast(scene.game, ANN, attack("orc", "fighter")).blows


@pytest.mark.rule("ranges")
def test_the_map_gives_what_the_situation_leaves_out():
    scene = Scene().give("fighter", "short_bow").give("fighter", "arrow", 20).foe()
    dungeon = Dungeon(scene, "#" * 40).put("fighter", 0).put("mage", 0).put("thief", 0).put("cleric", 2).put("orc", 4)

    def shot(**situation):
        return replace(attack("fighter", "orc", "short_bow:shot", **situation), from_map=True)

    assert told(scene, ANN, shot(cover=2))[0] == {"short range": 1, "in between": -1, "cover": -2}
    assert told(scene, ANN, shot(range=-1, between=0))[0] == {"long range": -1}
    assert "−1 in between" in scene.do(shot(cover=2), [2]).read_by(ANN)
    dungeon.put("orc", 36)
    assert forecast(scene.game, GM, shot()).barred.reason == scene.refused(shot()).message


@pytest.mark.rule("three-d6-basics")
def test_on_3d6_only_the_gm_counts_the_defence():
    scene, blow = ThreeD6Scene().foe(defence=2), attack("brann", "orc", modifier=-1)
    known, needs, _ = told(scene, ANN, blow)
    most = sum(known.values())
    assert needs == f"{most} or less, before its defence"
    assert told(scene, GM, blow)[1].startswith(f"{most - 2} or less")
