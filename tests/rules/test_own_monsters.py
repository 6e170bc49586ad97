import pytest

from rules.bx.monsters.own_monsters import SaveMonster, written_attacks
from rules.bx.tables import stat_blocks
from rules.combat.bestiary import search_bestiary
from rules.combat.foes import AddMonsters
from rules.engine import system_of
from rules.exploration.wandering import table_for
from rules.state.bx import NaturalAttack
from tests.rules.table import ANN, Scene


def saved(**fields):
    scene = Scene().do(SaveMonster(**{"name": "Mire hag", "ac": 5, "hd": "3*"} | fields))
    [monster] = scene.game.library.values()
    return scene, monster


def bestiary(scene):
    return system_of(scene.game.book).bestiary(scene.game.library)


def test_figures_left_out_follow_from_hit_dice():
    sheet = saved()[1].sheet
    assert (sheet.hp, sheet.thac0, sheet.saves, sheet.xp) == ("3d8", 17, (12, 13, 14, 15, 16), 50)


@pytest.mark.parametrize("saves", ["D8 W9 P10 B10 S12", [8, 9, 10, 10, 12]])
def test_saves_are_text_or_numbers(saves):
    assert saved(saves=saves)[1].sheet.saves == (8, 9, 10, 10, 12)


def test_attacks_are_read_as_books_print_them():
    sheet = saved(attacks="2 x claw (1-4), bite (1d8+1 + Energy drain)\ngaze (charm)")[1].sheet
    assert sheet.routines == ((NaturalAttack("claw", "1d4", 2), NaturalAttack("bite", "1d8+1")),)
    assert [(each.name, each.trigger, each.attacks, each.save) for each in sheet.powers] == [
        ("Energy drain", "hit", ("bite",), ""),
        ("Gaze", "use", (), "spells"),
    ]


def test_every_attack_of_the_bestiary_survives_being_copied():
    for printed in stat_blocks().values():
        sheet = saved(attacks=written_attacks(printed))[1].sheet
        assert written_attacks(sheet).replace("×", "x") == written_attacks(printed).replace("×", "x")


def test_a_copy_keeps_its_powers_lair_alignment_and_treasure():
    for key, printed in stat_blocks().items():
        fields = {"attacks": written_attacks(printed), "tags": " ".join(printed.tags)}
        copy = saved(like=key, treasure=", ".join(printed.treasure), **fields)[1].sheet
        kept = ("key", "powers", "lair", "alignments", "treasure")
        assert [getattr(copy, each) for each in kept] == [getattr(printed, each) for each in kept]


def test_a_power_follows_its_attack_to_a_new_name_but_not_to_another_attack():
    def poisons(attacks):
        powers = saved(like="wyvern", attacks=attacks)[1].sheet.powers
        return next(each.attacks for each in powers if each.name == "Poison")

    assert poisons("bite (2d8), barb (1d6)") == ("barb",)
    assert poisons("bite (2d8)") == ("sting",)


def test_a_copy_may_drop_the_description_and_have_a_lair_of_its_own():
    sheet = saved(like="orc", keep_description=False, lair="2-8", alignment="Lawful or neutral")[1].sheet
    assert (sheet.key, sheet.lair, sheet.alignments) == ("", "2d4", ("lawful", "neutral"))


def test_fixed_hit_points_go_to_the_first_and_the_rest_roll():
    scene, hag = saved(hit_points="17, 11")
    scene.do(AddMonsters(monster=hag.id, count="3", alias="Crone"), [1, 2, 3])
    assert [each.hp for each in scene.game.roster()[-3:]] == [17, 11, 6]
    assert "hag" not in scene.read_by(ANN) + repr(scene.view(ANN))


def test_the_search_finds_the_gms_own_first():
    scene, hag = saved(tags="Undead")
    assert next(iter(search_bestiary(bestiary(scene), "undead"))) == hag.id


@pytest.mark.parametrize(
    ("fields", "levels"),
    [({}, [3]), ({"depth": 1}, [1]), ({"depth": 0}, []), ({"hit_points": "9"}, [])],
)
def test_where_it_wanders(fields, levels):
    scene, hag = saved(attacks="claw (1d4)", **fields)
    assert [level for level in range(1, 6) if hag.id in table_for(bestiary(scene), level)] == levels


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"hd": "many"}, "not a Hit Dice rating"),
        ({"attacks": "claw 1d4"}, "in brackets"),
        ({"attacks": "claw (1d4 poison)"}, "Put + between"),
        ({"attacks": "99 × claw (1d4)"}, "1 to 24 blows"),
        ({"hit_points": "7, lots"}, "whole numbers"),
        ({"hit_points": "0"}, "from 1 to"),
        ({"appearing": "1d4-1"}, "1 or more"),
        ({"lair": "1d4-1"}, "between 1 and 1,000"),
        ({"alignment": "grumpy"}, "An alignment is"),
        ({"treasure": "H × 11"}, "up to 10 times"),
        ({"entry": "gone"}, "no such monster"),
        ({"saves": "12 13"}, "five saves"),
    ],
)
def test_what_could_not_be_played_is_refused(fields, error):
    assert error in Scene().refused(SaveMonster(name="Hag", **fields)).message
