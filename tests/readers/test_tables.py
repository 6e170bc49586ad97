import pytest

from rules.refusal import Refusal
from tests.readers import texts
from vtt.readers.anything import read


def table(text):
    [found] = read(text.encode()).tables
    return found


def rows(found):
    return [(row.low, row.high, row.text) for row in found.rows]


def test_open_ends_and_wrapped_lines():
    found = table(texts.WEATHER)
    assert (found.name, found.die) == ("Weather", "2d6")
    assert rows(found) == [
        (None, 2, "Hail"),
        (3, 6, "Rain for 10 hours on end"),
        (7, 11, "Fair"),
        (12, None, "1d4 rainbows"),
    ]
    assert found.warnings == ["“10 hours on end” is taken as the rest of row 3–6."]


@pytest.mark.parametrize(
    "text",
    [
        "d4\n1. Ash\n2) Birch\n3: Cedar\n4 Deal",
        "1\n\nAsh\n\n2\n\nBirch\n\n3\n\nCedar\n\n4\n\nDeal",
        "d4 Tree d4 Tree\n1 Ash 3 Cedar\n2 Birch 4 Deal",
        "d4\tTree\td4\tTree\n1\tAsh\t3\tCedar\n2\tBirch\t4\tDeal",
        "| d4 | Tree |\n|:-:|---|\n| 1 | **Ash** |\n| 2 | Birch |\n| 3 | Cedar |\n| 4 | Deal |",
        "Tree;Roll\nAsh;1\nBirch;2\nCedar;3\nDeal;4",
        "From,To,Result\n1,1,Ash\n2,2,Birch\n3,3,Cedar\n4,4,Deal",
        "d4: 1. Ash 2. Birch 3. Cedar 4. Deal",
        "1. Ash\n1. Birch\n1. Cedar\n1. Deal",
        "d4\n1- Ash\n2- Birch\n3- Cedar\n4- Deal",
        "d4\n1\n2\n3\n4\nAsh\nBirch\nCedar\nDeal",
        "Tree,Roll (d4)\nAsh,1\nBirch,2\nCedar,3\nDeal,4",
        "| Tree |\n|---|\n| Ash |\n| Birch |\n| Cedar |\n| Deal |\n^trees",
        "`dice: [[Trees^t]]`\n\n| dice: 1d4 | Tree |\n|-|-|\n|1|Ash|\n|2|Birch|\n|3|Cedar|\n|4|Deal|\n\n^t",
        "---\ntags: [wood]\n---\n- Ash\n- Birch\n- Cedar\n- Deal",
        "Roll 1d8 each hour. On an 8, roll 1d4:\n1 Ash\n2 Birch\n3 Cedar\n4 Deal",
        "# Trees\n- Ash\n- Birch\n- Cedar\n- Deal",
    ],
)
def test_every_layout_gives_the_same_table(text):
    found = table(text)
    assert (found.die, rows(found)) == ("1d4", [(1, 1, "Ash"), (2, 2, "Birch"), (3, 3, "Cedar"), (4, 4, "Deal")])


@pytest.mark.parametrize(
    ("text", "die", "last"),
    [
        ("d%\n01-90 Mud\n91-00 Gold", "1d100", (91, 100)),
        ("d10\n1-9 Mud\n0 Gold", "1d10", (10, 10)),
        ("d66\n11-36 Mud\n41-66 Gold", "1d66", (41, 66)),
    ],
)
def test_dice_that_are_read_oddly_leave_no_gap(text, die, last):
    found = table(text)
    assert (found.die, rows(found)[-1][:2], found.warnings) == (die, last, [])


def test_gaps_and_overlaps_are_named():
    gap, overlap = table("d10\n1-4 Mud\n4-5 Ash\n8-10 Gold").warnings
    assert (gap, overlap) == ("Gap: no row for 6–7.", "Overlap: more than one row for 4.")


def test_entries_that_count_things_are_not_rows():
    assert [row.text for row in table("d4 Loot\nRope\n2 daggers\nLamp\n9 pins").rows] == [
        "Rope",
        "2 daggers",
        "Lamp",
        "9 pins",
    ]


def test_several_tables_in_one_text():
    found = read(b"Trees (d2)\n1 Ash\n2 Birch\n\nMoods (2d4)\n2-5 Glad\n6-8 Sad").tables
    assert [(each.name, each.die, len(each.rows)) for each in found] == [("Trees", "1d2", 2), ("Moods", "2d4", 2)]


def test_a_range_that_became_a_date_is_refused():
    with pytest.raises(Refusal, match="“02-Jan” is a date"):
        table("Roll,Result\n02-Jan,Ash\n3,Birch\n4,Cedar")


@pytest.mark.parametrize(
    ("text", "die", "expected"),
    [
        ("2d4\n3- Ash\n4+ Elm", "2d4", [(None, 3, "Ash"), (4, None, "Elm")]),
        ("d6\n1, 2, 3, 4 Ash\n5 or 6 Elm", "1d6", [(1, 4, "Ash"), (5, 6, "Elm")]),
        ("d%\n01-99% Ash\n100% Elm", "1d100", [(1, 99, "Ash"), (100, 100, "Elm")]),
        ("Roll,Result\n1,2 elms\n2,3 oaks", "1d2", [(1, 1, "2 elms"), (2, 2, "3 oaks")]),
        ("Trees (2d2)\nAsh\nElm\nOak", "2d2", [(2, 2, "Ash"), (3, 3, "Elm"), (4, 4, "Oak")]),
        (
            "d2\n1. Ash:\n    1. old\n    2. young\n2. [[Elms]]",
            "1d2",
            [(1, 1, "Ash: 1. old 2. young"), (2, 2, "[Elms]")],
        ),
    ],
)
def test_other_ways_to_number_rows(text, die, expected):
    assert (table(text).die, rows(table(text))) == (die, expected)


def test_a_column_of_rolls_for_each_terrain_is_a_table_for_each():
    fen, moor = read(
        b"| Met | Fen (d4) | Moor (d6) |\n|-|-|-|\n| Eel | 1-3 | - |\n| Elk | 4 | 1-5 |\n| Hag | | 6 |"
    ).tables
    assert (fen.name, fen.die, rows(fen)) == ("Fen", "1d4", [(1, 3, "Eel"), (4, 4, "Elk")])
    assert (moor.name, moor.die, rows(moor)) == ("Moor", "1d6", [(1, 5, "Elk"), (6, 6, "Hag")])


def test_a_table_whose_every_range_became_a_date_is_refused():
    with pytest.raises(Refusal, match="is a date"):
        table("Roll,Result\n3-Jan,Ash\n6-Apr,Birch")
