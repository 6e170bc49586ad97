import pytest

from tests.readers import texts
from vtt.readers.anything import read
from vtt.readers.monsters.attacks import write_attacks
from vtt.readers.monsters.naming import singular


def monsters(text, kind=""):
    return read(text.encode(), kind=kind).monsters


def brief(monster):
    return monster.name, monster.count, monster.ac, monster.hd, monster.hp, write_attacks(monster.attacks)


def test_an_ose_line_gives_every_figure_and_keeps_the_rest():
    [hag] = monsters(texts.OSE_LINE)
    attacks = ["2 × claw (1d4), 1 × bite (1d6 + poison)", "1 × gaze (charm)"]
    assert brief(hag) == ("Bog Hag", None, 4, "5+1", [23], attacks)
    assert (hag.stars, hag.thac0, hag.move, hag.saves, hag.morale) == (2, 14, 90, (10, 11, 12, 13, 14), 9)
    assert (hag.xp, hag.appearing, hag.treasure) == (1050, "1d2", ["D"])
    assert hag.warnings == [
        "These have more figures than are used, and are kept in the notes: Morale “9 (11 at home)”."
    ]
    assert hag.notes == "Morale: 9 (11 at home)"
    assert hag.alignments == ["chaotic"]


def test_monsters_are_found_in_the_prose_of_a_keyed_room():
    hounds, keeper = monsters(texts.KEYED_ROOM)
    assert brief(hounds) == ("moor hounds", 3, 7, "2-1", [9, 6, 4], ["1 × attack (1d4+1)"])
    assert brief(keeper) == ("lame troglodyte", None, 5, "2", [11], ["2 × attack (1d3), 1 × attack (1d4+1)"])
    assert (hounds.move, hounds.morale, keeper.move) == (150, 8, 90)
    assert "chained to the wall" in hounds.notes
    assert "stench" in keeper.notes


def test_basic_fantasy_counts_armour_upwards_and_movement_by_the_round():
    wight, king = monsters(texts.BASIC_FANTASY)
    assert brief(wight) == ("Reed Wight", None, 5, "3", [], ["1 × touch (energy drain)"])
    assert brief(king) == ("Reed King", None, 3, "6", [], ["2 × claw (1d4 + paralysis), 1 × bite (1d8 + paralysis)"])
    assert (king.move, king.saves) == (120, (9, 10, 12, 14, 12))


def test_blocks_follow_one_another_with_their_descriptions():
    first, second = monsters(f"{texts.LABYRINTH_LORD}\n\n{texts.LABYRINTH_LORD.replace('Salt', 'Mud')}")
    assert brief(first) == ("Salt Crab", None, 3, "3", [], ["2 × pincer (1d6), 1 × bite (1d2)"])
    assert first.notes.endswith("It hoards spoons.")
    assert second.name == "Mud Crab"


@pytest.mark.parametrize(
    ("text", "field", "figure"),
    [
        ("Imp: AC 10, HD 1", "ac", 10),
        ("Imp: AC –2 [21], HD 1", "ac", -2),
        ("Imp: AAC 14, HD 1", "ac", 5),
        ("Imp: AC 14, HD 1, Att 1 × bite (1d4)", "ac", 5),
        ("Imp: AC 14, HD 1, Dam 1d4", "ac", 6),
        ("Imp: AC 6, HD ½", "hd", "1/2"),
        ("Imp: AC 6, HD 1-4 hp", "hd", "1/2"),
        ("IMP\nARMOR CLASS: 5\nHIT DICE: 5 + 2", "hd", "5+2"),
        ("Imps (2d4) [AL C, AC 6, HD 1]", "count", "2d4"),
        ("Imp x3: AC 6, HD 1", "count", 3),
        ("It is dark. In the far corner are 4\nimps (AC 6, HD 1)", "count", 4),
        ("It is dark. In the far corner are 4 imps\n(AC 6, HD 1)", "name", "imps"),
        ("2. Imp: AC 6, HD 1", "count", None),
        ("### Imp\nA pest.\n**AC:** 6 **HD:** 1*", "name", "Imp"),
        ("3 Imps: AC 13, HD 1, Sv F1\nHP 3 ☐☐☐\n 2 ☐☐\n 1 ☐", "hp", [3, 2, 1]),
        ("Imp: AC 6, HD 1, ML 7 (leader HD 2, ML 9)", "morale", 7),
    ],
)
def test_figures(text, field, figure):
    [imp] = monsters(text)
    assert getattr(imp, field) == figure


@pytest.mark.parametrize(
    ("attacks", "written"),
    [
        ("#AT1 D1-6", ["1 × attack (1d6)"]),
        ("#At 1 bite, Dam 1d4 + 5% chance of rot", ["1 × bite (1d4 + 5% chance of rot)"]),
        ("#AT 1, Dmg 1d8 (long sword)", ["1 × long sword (1d8)"]),
        ("#AT 1 bite or 1 spit, D 1-6 or 2-8", ["1 × bite (1d6)", "1 × spit (2d4)"]),
        ("Att bite 1d6", ["1 × bite (1d6)"]),
        ("Att None, SV D14 W15 P16 B17 S18", []),
    ],
)
def test_attacks(attacks, written):
    [imp] = monsters(f"Imp: AC 6, HD 1, {attacks}")
    assert write_attacks(imp.attacks) == written


@pytest.mark.parametrize(
    ("figures", "doubt"),
    [
        ("AC 15, HD 1", "taken as ascending"),
        ("AC 6, HD 3 to 5", "Hit Dice vary"),
        ("AC 6, HD 1, ML steady (11-12)", "“steady (11-12)” was not understood"),
        ("AC 6, HD 1, #AT 1, D by weapon", "so it is 1d6"),
        ("AC 6, HD 1, hp 4, 5", "3 of them, but hit points for 2"),
        ("AC 6; HD 1; D 1-4; SA poison (save or itch)", "one that does not kill"),
        ("HD 1, ML 7", "No AC"),
    ],
)
def test_a_guess_is_never_silent(figures, doubt):
    [imps] = monsters(f"3 imps: {figures}")
    assert doubt in " ".join(imps.warnings)


def test_a_wandering_table_with_figures_gives_both_and_row_numbers_are_not_counts():
    text = "Wanderers (1d2)\n1 Imps (2d4): AC 6, HD 1\n2 Ogre: AC 5, HD 4"
    found = read(text.encode())
    assert [(each.name, each.count) for each in found.monsters] == [("Imps", "2d4"), ("Ogre", None)]
    assert len(found.tables[0].rows) == 2
    assert monsters(text, "table") == read(text.encode(), kind="monsters").tables == []


def test_one_of_a_band_is_singular():
    names = ["Harpies", "Zombies", "wolves", "Lizard men", "Leeches", "Hounds of Hell", "Cyclops", "Octopus", "ORCS"]
    ones = ["Harpy", "Zombie", "wolf", "Lizard man", "Leech", "Hound of Hell", "Cyclops", "Octopus", "ORC"]
    assert list(map(singular, names)) == ones
