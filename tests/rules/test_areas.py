"""Spells, items and powers that are aimed at a cell. A square is 5 ft, and the party stands on the first."""

import pytest
from msgspec.structs import replace

from rules.bx.magic.casting import as_casting
from rules.bx.tables import BASE_SPELLS
from rules.combat.item_use import UseItem
from rules.combat.powers import SetPowers, UsePower
from rules.grid.areas import cells_of
from rules.grid.cells import offset
from rules.state.effects import Heal, Impose, Power, Targets
from rules.state.items import Writing
from tests.rules.dungeon import Dungeon
from tests.rules.spells import cast, casting, names
from tests.rules.table import ANN, CAT, FAIL, GM, PASS, Scene
from tests.rules.test_magic_items import having, used, using

pytestmark = pytest.mark.rule("areas")
CORRIDOR = "#" * 60
HALL = " ".join(["#" * 20] * 9)


def facing(drawing, hidden=(), **foes):
    scene = Scene()
    for key in foes:
        scene.foe(key, hidden=key in hidden)
    d = Dungeon(scene, drawing)
    for key, square in foes.items():
        d.put(key, *square)
    return d, d.scene


def wounds(s):
    return {key: each.max_hp - each.hp for key, each in s.game.creatures.items() if each.hp < each.max_hp}


def squares(d):
    (spell,) = d.scene.game.map_spells.values()
    return {offset(cell - d.chart.origin) for cell in cells_of(spell.area)}


def test_a_fire_ball_catches_those_within_20_ft():
    d, s = facing(CORRIDOR, near=[6], middle=[10], far=[15])
    cast(s, "m_fire_ball", dice=[6, FAIL, PASS], by=CAT, aim=d.cell(10))
    assert wounds(s) == {"middle": 6, "near": 3}


def test_it_catches_friends_and_its_caster_too():
    d, s = facing(CORRIDOR)
    cast(s, "m_fire_ball", dice=[6], by=CAT, aim=d.cell(4))
    assert {each.creature for each in s.saves} == {"fighter", "cleric", "mage", "thief"}


@pytest.mark.parametrize(("sign", "behind"), [("+", {}), ("S", {}), ("=", {"behind": 6})])
def test_a_shut_door_shelters_and_bars_do_not(sign, behind):
    d, s = facing(f"##########{sign}###", before=[9], behind=[10])
    cast(s, "m_fire_ball", dice=[6, FAIL, *[FAIL] * len(behind)], by=CAT, aim=d.cell(8))
    assert wounds(s) == {"before": 6, **behind}


def test_it_bursts_on_the_first_wall_with_no_refusal():
    d, s = facing("##########S" + "#" * 20, before=[7], behind=[20])
    cast(s, "m_fire_ball", dice=[6, FAIL], by=CAT, aim=d.cell(20))
    assert wounds(s) == {"before": 6}


def test_range_is_checked_and_can_be_overruled():
    d, s = facing(CORRIDOR, orc=[53])
    too_far = casting(s, "m_fire_ball", aim=d.cell(49))
    assert s.refused(too_far, by=CAT).message == "Fire Ball reaches 240 ft."
    assert wounds(s.overrule(too_far, [6, FAIL])) == {"orc": 6}
    assert "casts Fire Ball" in cast(s, "m_fire_ball", dice=[1], by=CAT, aim=d.cell(48)).entries[0].text


def test_a_bolt_starts_where_it_is_aimed_and_runs_60_ft_on():
    d, s = facing(HALL, before=[3], first=[4], last=[15], beyond=[16], beside=[8, 1])
    cast(s, "m_lightning_bolt", dice=[4, FAIL, FAIL], by=CAT, aim=d.cell(4))
    assert wounds(s) == {"first": 4, "last": 4}


def test_a_breath_widens_from_its_user_and_spares_it():
    s = Scene().foe("it")
    d = Dungeon(s, HALL).put("it", 0, 4).put("fighter", 1, 4).put("cleric", 1, 6).put("mage", 10, 6).put("thief", 13, 4)
    cone = Targets(who="some", shape="cone", size=60, width=30)
    s.do(SetPowers("it", (Power(name="Breath", targets=cone, effects=(Impose("Sooty"),)),)))
    assert "away from" in s.refused(UsePower("it", "breath", aim=d.cell(0, 4))).message
    s.do(UsePower("it", "breath", aim=d.cell(5, 4)))
    assert {key for key in s.game.creatures if names(s, key)} == {"fighter", "mage"}


def test_a_blessing_passes_over_foes():
    d, s = facing(CORRIDOR, orc=[1])
    cast(s, "c_bless", use="battle", aim=d.cell(1))
    assert (names(s, "fighter"), names(s, "orc")) == (["Bless"], [])


def test_a_hidden_creature_is_caught_and_players_read_nothing_of_it():
    logs = []
    for square, saves in ((10, [FAIL]), (30, [])):
        d, s = facing(CORRIDOR, hidden=["lurker"], lurker=[square])
        cast(s, "m_fire_ball", dice=[6, *saves], by=CAT, aim=d.cell(10))
        assert wounds(s) == ({"lurker": 6} if saves else {})
        logs.append(s.read_by(CAT))
    assert logs[0] == logs[1]


def test_the_hidden_take_no_place_from_the_seen():
    d, s = facing(CORRIDOR, hidden=["lurker"], lurker=[10], orc=[11])
    one = Targets(who="some", most="1", shape="circle", size=10, range=60)
    s.do(SetPowers("mage", (Power(name="Mark", targets=one, effects=(Impose("Marked"),)),)))
    s.do(UsePower("mage", "mark", aim=d.cell(10)), by=CAT)
    assert (names(s, "orc"), names(s, "lurker")) == (["Marked"], [])


def test_no_real_die_is_asked_for_a_hidden_creature():
    d, s = facing(CORRIDOR, hidden=["lurker"], lurker=[10])
    area = Targets(who="some", shape="circle", size=10, range=60)
    s.set("lurker", hp=1).do(SetPowers("mage", (Power(name="Mend", targets=area, effects=(Heal("1d6"),)),)))
    assert s.do(UsePower("mage", "mend", aim=d.cell(10), real_dice={}), [4], by=CAT)["lurker"].hp == 5


def test_a_web_fills_just_the_squares_that_were_outlined():
    d, s = facing(HALL)
    cast(s, "m_web", dice=[1, 1], by=CAT, aim=d.cell(2, 1))
    assert squares(d) == {(1, 0), (2, 0), (1, 1), (2, 1)}


def test_a_wall_and_a_dimension_door_take_a_cell():
    d, s = facing(CORRIDOR)
    cast(s, "m_wall_of_stone", by=CAT, aim=d.cell(3))
    assert next(iter(s.game.map_spells.values())).raised == (d.west_of(3),)
    cast(s, "m_dimension_door", by=CAT, aim=d.cell(20))
    assert d.where("mage") == (20, 0)


def test_a_known_wand_is_aimed_and_an_unknown_one_tells_nothing():
    d, s = facing(CORRIDOR, orc=[10])
    used("Wand of fire balls: 3 charges", [1] * 6 + [FAIL], scene=s, aim=d.cell(10))
    assert wounds(s) == {"orc": 6}
    user, wand = next((each, it) for each in s.game.party() for it in each.pack.items if it.truth)
    wand.truth, wand.found = type(wand.truth)(key=wand.truth.key, charges=2), True
    s.game.owners[user.id] = ANN.seat
    assert "cannot be aimed" in s.refused(UseItem(user.id, wand.id, aim=d.cell(59)), by=ANN).message


@pytest.mark.parametrize(("far", "hurt"), [(10, {"orc": 6, "ogre": 6}), (58, {"orc": 6})])
def test_an_unknown_wand_bursts_around_its_target_and_is_never_refused_for_range(far, hurt):
    _, s = facing(CORRIDOR, orc=[far], ogre=[far + 1])
    having("Stick = Wand of fire balls: 3 charges", "mage", s)
    s.do(using(s, ["orc"], "mage"), [1] * 6 + [FAIL] * len(hurt))
    assert wounds(s) == hurt


def test_a_scroll_is_offered_with_its_outline_and_can_be_aimed():
    d, s = facing(CORRIDOR, orc=[10])
    s.give("mage", "scroll", writing=Writing(spells=["m_fire_ball", "c_bless"], opened=True))
    ((offer, spell),) = s.view(CAT).cards["mage"].scrolls
    assert (offer.barred, spell.uses[0].shape) == (None, "circle")
    assert wounds(s.do(replace(offer.command, aim=d.cell(10)), [6, FAIL], by=CAT)) == {"orc": 6}


def test_an_aim_needs_a_map_and_an_outline():
    d, s = facing(CORRIDOR)
    assert "not aimed at a spot" in s.refused(casting(s, "m_shield", aim=d.cell(1))).message
    assert "not on the shown map" in (s := Scene()).refused(casting(s, "m_fire_ball", aim=1)).message


@pytest.mark.parametrize(
    ("key", "outline"),
    [
        ("m_fire_ball", ("circle", 20, 0, 240)),
        ("m_lightning_bolt", ("line", 60, 5, 180)),
        ("c_resist_cold", ("circle", 30, 0, 0)),
        ("m_wall_of_stone", ("wall", 50, 0, 60)),
        ("m_dimension_door", ("spot", 0, 0, 360)),
        ("m_magic_missile", ("", 0, 0, 0)),
    ],
)
def test_a_button_is_told_its_outline(key, outline):
    use = as_casting(Scene().game.book, BASE_SPELLS[key]).uses[0]
    assert (use.shape, use.size, use.width, use.range) == outline


def test_players_get_the_outline_of_an_area_where_they_have_seen():
    d, s = facing(CORRIDOR)
    cast(s, "c_silence_15_radius", use="area", aim=d.cell(7))

    def outlined(reader):
        (area,) = (piece for key, piece in d.pieces(reader).items() if key.startswith("area-"))
        return [cell - d.cell(0) for cell in cells_of({at: int(mask, 16) for at, mask in area.cells.items()})]

    assert (outlined(GM), outlined(ANN)) == ([4, 5, 6, 7, 8, 9, 10], [4, 5, 6])
