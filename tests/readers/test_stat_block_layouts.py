"""Stat blocks as blogs, other games, notes programs and careless pastes give them."""

import pytest

from rules.refusal import Refusal
from vtt.readers.anything import read
from vtt.readers.monsters.attacks import write_attacks
from vtt.readers.text import unmarked

CLAWS_AND_BITE = ["2 × claw (1d4), 1 × bite (1d8)"]


def monsters(text):
    return read(text.encode(), "Peat Cat.md").monsters


@pytest.mark.parametrize(
    "text",
    [
        "Peat Cat HD 3 AC 6 2 claws 1d4, bite 1d8 F2 MV 12 ML 8",
        "Peat Cat: HD 3; AC 6 [13]; Attack 2 claws (1d4), bite (1d8); Save 14; Morale 8; Alignment neutral",
        "Peat Cat - 3 HD, AC 6, 2 claws/bite (1d4/1d4/1d8), Morale 8",
        "Peat Cat\nAC: 6\nHD: 3\nAttacks:\n- 2 claws (1d4)\n- bite (1d8)\nML: 8",
        "Peat Cat\n\nAC: 6\n\nHD: 3\n\nHaunt: Bogs\n\nAttacks: 2 claws, 1 bite\n\nDamage: claw 1d4, bite 1d8\n\nML: 8",
        "Peat Cat\nAC: 6\nHD: 3\nAttacks: 2 claws, 1 bite\nDamage: 1d4/1d8\nHaunt: Bogs\nML: 8",
        "Peat Cat\nA grey thing that hides in\nthe reeds.\nAC 6, HD 3 (9hp, Att 2 × claw (1d4), 1 × bite (1d8), ML 8",
        "Peat Cat\nAC 6, HD 3 (9hp)), Att 2 × claw (1d4), 1 × bite (1d8), ML 8 (\n▶ Shy: It runs from\nfire.",
        "## Peat Cat\n| AC | HD | Att | Dmg | ML |\n|-|-|-|-|-|\n| 6 | 3 | 2 claws, bite | 1d4<br>1d8 | 8 |",
        "| | Peat Cat |\n|-|-|\n|AC|6|\n|HD|3|\n|Att|2 claws, 1 bite|\n|Damage|1d4 claw|\n| |1d8 bite|\n|ML|8|",
        "Peat Cat: AC 6, HD 3, ML 8\n\n| Attack | Damage |\n|-|-|\n| 2 claws | 1d4 |\n| Bite | 1d8 |",
        "> [!info] Peat Cat\n> **AC**:: 6\n> **HD**:: 3\n> **Att**:: 2 claws (`dice: 1d4`), bite (1d8)\n> ML 8 ^cat",
        "Peat Cat\nSmall Animal—Animal—Neutral\nLevel 3 AC 13 HP 3d8 (13) Saves D11 R12 H13 B14 S15\n"
        "Attacks 2 claws (+2, 1d4) and bite (+2, 1d8) Speed 40 Morale 8",
        'XP,Name,AC,HD,Att,Dmg,ML\n1200,Peat Cat,6,3,"2 claws, bite",1d4/1d8,8',
        "--- \narmor_class: 6\nhd: 3\nattacks: 2 claws (1d4), bite (1d8)\nmorale: 8\n---\nIt purrs.",
        '```statblock\nname: Peat Cat\nac: 6(13)\nhit_dice: 3D8\nmoral: "8"\nactions:\n    - name: 2x claw\n'
        "      desc: D20 to hit, 2 (1d4)\n    - name: Bite\n      desc: D20 to hit, 4 (1d8)\n```",
        'Name,AC,HD,Attacks,Damage,Morale\nPeat Cat,6.0,3.0,"2 claws, bite",1d4/1d8,8.0',
    ],
)
def test_every_layout_gives_the_same_monster(text):
    [cat] = monsters(text)
    assert (cat.name, cat.ac, cat.hd, cat.morale, cat.warnings) == ("Peat Cat", 6, "3", 8, [])
    assert write_attacks(cat.attacks) == CLAWS_AND_BITE


@pytest.mark.parametrize(
    ("text", "field", "figure"),
    [
        ("Imp: AC 6, HD 1, SV D11 R12 H13 B14 S15", "saves", (11, 12, 13, 14, 15)),
        ("Imp: AC 6, HD 1, Save: Breath 9, Poison 6, Petrify 8, Wands 7, Spells 10", "saves", (6, 7, 8, 9, 10)),
        ("Imp: AC 6, HD 1, Save 11/12/13/14/15", "saves", (11, 12, 13, 14, 15)),
        ("Imp: HD 2; AC 6[13]; Save 16; CL/XP 3/60", "saves", (16,) * 5),
        ("Imp HD 1 AC 6 1d6 F4 MV 9", "saves", (10, 11, 12, 13, 14)),
        ("Imp: AC 6, HD 1, SV D12 B15 S16", "saves", None),
        ("3 imps: AC 6, HD 1, hp 6 (x2), 1", "hp", [6, 6, 1]),
        ("3 imps: AC 6, HD 1, hp 2x6, 1", "hp", [6, 6, 1]),
        ("3 imps: AC 6, HD 1, hp 6x2, 1", "hp", [6, 6, 1]),
        ("Imp (2 HD, AC 6, 11 hp)", "hp", [11]),
        ("Prior: AC 4, Cleric 5 (19hp), ML 9", "hd", "5"),
        ("Imp: AC 6, HD 2½", "hd", "2"),
        ("Imp: AC 13, HD 2, Att 1 bite, Mv 40' Swim 20'", "move", 120),
        ("Imp: HD 2, Mv 30'", "move", 90),
        ("Imp: AC 6, HD 2, MV 30'", "move", 30),
        ("Imp: AC 6, HD 2, MV 27m (9m)", "move", 90),
        ("Imp: AC 6, HD 2, Att bite (+3, 1d4)", "thac0", 16),
        ("Great Grey\nMarsh Imp\nAC 6, HD 2", "name", "Great Grey Marsh Imp"),
        ("Imp of the\nBarrows: AC 6, HD 2", "name", "Imp of the Barrows"),
        ("New Monsters\nMarsh Imp\nAC 6, HD 2", "name", "Marsh Imp"),
    ],
)
def test_figures(text, field, figure):
    [imp] = monsters(text)
    assert getattr(imp, field) == figure


@pytest.mark.parametrize(
    ("figures", "passed_over"),
    [
        ("AC 6 (4 in shell), HD 1", "4 in shell"),
        ("AC 6, HD 1, MV 60' (20') / 120' flying", "120' flying"),
        ("AC 6, HD 1½", "1½"),
        ("AC 6, HD 1, #AT 1(3), D 1d4", "1(3)"),
        ("AC 6, HD 1, Att bite (1d4, or 2d4 by night)", "2d4 is not played"),
        ("AC 6, HD 1, Att dart (range 20-40', 1d4)", "20-40 is not played"),
        ("AC 6, HD 1, Att spit (1d4) 3 times a day", "3 times a day is not played"),
        ("AC 6, HD 1, Att bite (+1, 1d4) or tail (+3, 1d6)", "One THAC0"),
        ("AC 6, HD 1, Mv 40'", "feet a round"),
        ("AC 6, HD 1, Save 2", "a fighter's level"),
        ("AC 6, HD 1. It is sly. Morale 9", "“Morale 9” stands apart"),
    ],
)
def test_a_figure_is_understood_or_warned_about(figures, passed_over):
    [imp] = monsters(f"Imp: {figures}")
    assert passed_over in " ".join(imp.warnings)


def test_a_range_is_no_damage():
    [imp] = monsters("Imp: AC 6, HD 1, Att dart (20-40', 1d4)")
    assert imp.attacks[0].damage == "1d4"


def test_rising_numbers_before_single_monsters_are_rooms():
    assert [each.count for each in monsters("12 Imp AC 6 HD 1\n15 Newt AC 7 HD 2")] == [None, None]
    assert [each.count for each in monsters("12 Imps AC 6 HD 1\n15 Newts AC 7 HD 2")] == [12, 15]


@pytest.mark.parametrize(
    "table", ["Loot (d4)\n1-2 Rags\n3-4 A key", "\n### Loot\n\n| d4 | Find |\n|-|-|\n| 1-2 | Rags |\n| 3-4 | A key |\n"]
)
def test_a_table_among_stat_blocks_is_not_also_in_their_notes(table):
    found = read(f"Imp: AC 6, HD 1\nIt snores.\n{table}\nNewt\nAC 7, HD 2".encode())
    assert [(each.name, each.notes) for each in found.monsters] == [("Imp", "It snores."), ("Newt", "")]
    assert [(each.name, [row.text for row in each.rows]) for each in found.tables] == [("Loot", ["Rags", "A key"])]


def test_a_notes_traits_and_prose_are_its_notes():
    [imp] = monsters(
        "```statblock\nac: 6\nhd: 1\ntraits:\n  - name: Shy\n    desc: It runs.\n```\nSee [[Bogs|the bog]]."
    )
    assert imp.notes == "Shy: It runs.\nSee the bog."


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        ("ac: 6\nattack: bite: 1d4", "not valid YAML at its line 2"),
        ("ac: " + "[" * 2_000, "YAML"),
        ("a" * 20_001, "20,000"),
        ("ac: &a 6\nhd: *a", "aliases"),
    ],
    ids=range(4),
)
def test_bad_yaml_is_told_its_fault(block, cause):
    with pytest.raises(Refusal, match=cause):
        monsters(f"```statblock\n{block}\n```")


@pytest.mark.parametrize(
    "text",
    [
        "Odo\nLevel 2 Cleric, Lawful\nSTR 12 INT 9 WIS 15 (+1)\nDEX 10 CON 13 CHA 8\nHP 9 AC 4\nAC 9 unarmoured, HD 2\n"
        "Equipment:\n- Mace\n- 6 torches",
        "Name: Odo\nClass: Cleric\nLevel: 2\nStrength: 12\nIntelligence: 9\nWisdom: 15\nDexterity: 10\n"
        "Constitution: 13\nCharisma: 8\nHit Points: 9\nArmor Class: 4\nGear: Mace, 6 torches",
        "Odo, Cleric 2\nStr 12, Int 9, Wis 15, Dex 10, Con 13, Cha 8\n9 hp, AC 4\nItems: Mace, 6 torches",
    ],
)
@pytest.mark.parametrize("count", [1, 2])
def test_a_generators_text_is_a_character(text, count):
    found = read("\n\n".join([text] * count).encode())
    told = [
        (each.name, each.character_class, each.level, each.hp, each.scores["wis"], each.gear)
        for each in found.characters
    ]
    assert (told, found.monsters) == ([("Odo", "Cleric", 2, 9, 15, ["Mace", "6 torches"])] * count, [])


@pytest.mark.parametrize(
    ("line", "plain"),
    [
        ("- **HD:** 4** and _[an imp](imps.md)_ &amp; <b>co</b>", "HD: 4** and an imp & co"),
        ("**AC:**6, 1d6*10 or 2d6*10 for <name>", "AC: 6, 1d6*10 or 2d6*10 for <name>"),
    ],
)
def test_markup_goes_and_figures_stay(line, plain):
    assert unmarked(line) == plain
