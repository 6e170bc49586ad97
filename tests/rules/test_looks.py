"""Emblems, sizes and pictures, and the room that a big creature takes."""

import pytest

from rules.bx.monsters.own_monsters import SaveMonster
from rules.bx.tables import stat_blocks
from rules.combat.attacks import Attack
from rules.combat.foes import AddMonsters, EditFoe
from rules.grid.cells import distance
from rules.grid.footprints import footprint
from rules.health.conditions import AddCondition
from rules.looks.appearance import look_of
from rules.looks.names import emblem_for, size_for
from rules.maps.bodies import body
from rules.maps.tokens import PlaceTokens
from rules.prep.looks import SetLook
from rules.state.afflictions import Condition
from rules.state.items import Item
from tests.rules.dungeon import Dungeon
from tests.rules.table import ANN, GM, PARTY_FIRST, Scene

HALL = "######## ######## ######## ########"


def seen(scene, key, reader=ANN):
    row, token = scene.view(reader).row(key), scene.view(reader).map.token(key)
    assert (row.emblem, row.portrait) == (token.emblem, token.portrait)
    return token.emblem, token.size, token.portrait


def test_every_printed_monster_has_an_emblem_and_the_large_ones_fill_more_than_a_cell():
    for monster in stat_blocks().values():
        assert emblem_for(monster.name), monster.name
        assert (size_for(monster.name) > 1) == ("large" in monster.tags), monster.name


@pytest.mark.parametrize(
    ("name", "emblem", "size"),
    [
        ("Goblin archer", "goblin", 1),
        ("Crab spider", "spider", 1),
        ("Giant rat", "rat", 1),
        ("Fog giants", "giant", 2),
        ("Dragon of the Fen (old)", "dragon", 2),
        ("Dragon cultist", "dragon", 1),
        ("Baby dragon", "dragon", 1),
        ("Dragon turtle", "turtle", 4),
        ("A huge shape", "", 2),
        ("Old man", "person", 1),
        ("Grishna", "", 1),
        ("???", "", 1),
    ],
)
def test_a_names_words_give_its_emblem_and_size(name, emblem, size):
    assert (emblem_for(name), size_for(name)) == (emblem, size)


def test_a_characters_emblem_is_for_their_class():
    rows = Scene().view(ANN).sides[0].rows
    assert [row.emblem for row in rows] == ["fighter", "cleric", "wizard", "thief"]


def test_a_character_of_no_class_has_an_emblem_for_their_weapon():
    hero = Scene()["fighter"]
    hero.pack.items = [Item("skin", "Water skin"), Item("bow", "Short bow"), Item("axe", "Hand axe")]
    assert look_of({}, hero).emblem == "archer"
    hero.pack.items[2].equipped = True
    assert look_of({}, hero).emblem == "axe"


def test_an_alias_shows_nothing_of_the_true_kind_until_the_name_is_told():
    scene = Scene().foe("dragon", like="gold_dragon")
    Dungeon(scene, HALL).put("dragon", 2)
    scene.do(SetLook("dragon", picture="ab12")).do(EditFoe("dragon", name="Old man"))
    assert seen(scene, "dragon") == ("person", 1, "")
    assert seen(scene.do(EditFoe("dragon", name="dragon")), "dragon") == ("dragon", 2, "ab12")


def test_a_library_monsters_look_goes_with_it_to_the_table_and_through_a_renaming():
    scene = Scene().do(SaveMonster(name="Grishna", ac=5, hd="3", hit_points="9"))
    [entry] = scene.game.library
    scene.do(SetLook(entry=entry, picture="ab12", emblem="orc"))
    scene.do(SaveMonster(entry=entry, name="Grishna the Red", ac=5, hd="3", hit_points="9"))
    [row] = scene.do(AddMonsters(monster=entry)).view(ANN).sides[1].rows
    assert (row.portrait, row.emblem) == ("ab12", "orc")


def test_a_look_that_is_all_taken_back_is_not_kept():
    scene = Scene().foe().do(SetLook("orc", size=3)).do(SetLook("orc", emblem="ogre"))
    assert [(each.size, each.emblem) for each in scene.game.looks.values()] == [(3, "ogre")]
    assert scene.do(SetLook("orc", size=0, emblem="")).game.looks == {}
    assert "no such emblem" in scene.refused(SetLook("orc", emblem="../orc")).message
    assert "portrait" in scene.refused(SetLook("fighter", size=2)).message


def test_a_polymorph_changes_the_look_only_if_it_is_open():
    scene = Scene()
    Dungeon(scene, HALL)
    changed = Condition(id="c", name="Polymorphed: hill giant", key="polymorphed", hidden=True)
    assert seen(scene.set("fighter", conditions=[changed]), "fighter") == ("fighter", 1, "")
    scene["fighter"].conditions[0].hidden = False
    assert seen(scene, "fighter") == ("giant", 2, "")


def test_a_token_shows_the_conditions_that_its_reader_knows():
    scene = Scene().foe()
    Dungeon(scene, HALL).put("orc", 2)
    scene.do(AddCondition(["orc"], "Asleep")).do(AddCondition(["orc"], "Charmed", hidden=True))
    marks = [[each.key for each in scene.view(reader).map.token("orc").marks] for reader in (ANN, GM)]
    assert marks == [["asleep"], ["asleep", "charmed"]]


def test_footprints():
    assert [len(footprint("square", size)) for size in (1, 2, 3, 4)] == [1, 4, 9, 16]
    assert [len(footprint("hex", size)) for size in (1, 2, 3, 4)] == [1, 3, 7, 12]
    assert max(distance("hex", one, other) for one in footprint("hex", 2) for other in footprint("hex", 2)) == 1


def test_a_big_creature_is_seen_by_any_part_but_never_through_a_door():
    scene = Scene().foe("titan")
    dungeon = Dungeon(scene, HALL).put("titan", 7)
    assert dungeon.farthest() == 6
    assert scene.view(ANN).map.token("titan")
    scene = Scene().foe("titan")
    Dungeon(scene, "##+###").put("titan", 2)
    assert not scene.view(ANN).map.token("titan")


def test_a_shot_is_measured_to_the_nearest_part():
    scene = Scene().give("fighter", "short_bow").give("fighter", "arrow", 20).foe("titan")
    Dungeon(scene, HALL).put("titan", 3, 1)
    scene.start(PARTY_FIRST).do(Attack(["fighter"], ["titan"], weapon="short_bow:shot"), [2], by=ANN)
    assert scene["fighter"].aim.situation["feet"] == 10


def test_big_creatures_are_placed_where_they_fit_and_others_around_them():
    scene = Scene().foe("dragon").foe("giant").foe()
    dungeon = Dungeon(scene, HALL)
    scene.do(PlaceTokens(creatures=["dragon", "giant"], at=dungeon.cell(7, 3)))
    scene.do(PlaceTokens(creatures=["orc"], at=dungeon.cell(7, 3)))
    cells = [cell for key in ("dragon", "giant", "orc") for cell in body(scene.game, dungeon.chart, scene[key])]
    assert len(cells) == len(set(cells)) == 9
