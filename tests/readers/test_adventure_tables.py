"""The tables among an adventure's rooms. Every one here was made up for these tests."""

import re

import pytest

from vtt.readers.adventures.contents import find_tables, wanderers_of
from vtt.readers.adventures.found import FoundPlace

ROWS = ["1d6 goblins", "2 wolves", "A lost mule", "Dripping water"]
LIST = "\n".join(f"{at}. {row}" for at, row in enumerate(ROWS, 1))
KEY = "\n\n1. GATE: It is shut.\n\n2. HALL: It is dark.\n"


@pytest.mark.parametrize(
    "text",
    [
        f"## Wandering monsters (d4)\n\n{LIST}",
        f"## Wandering monsters\n\nCheck every two turns. Roll 1d4:\n\n{LIST}",
        f"WANDERING MONSTERS\n{LIST}",
        f"**Wandering monsters** (1 in 6 each turn)\n{LIST.replace('. ', ' ')}",
        "### Wandering monsters\n" + "\n".join(f"- {row}" for row in ROWS),
        "### Wandering monsters\n" + "\n".join(f"- **{at}:** {row}" for at, row in enumerate(ROWS, 1)),
        "### Wandering monsters\n" + "\n".join(f"1. {row}" for row in ROWS),
        "Wandering monsters (1d4)\n1. 1d6\ngoblins\n2. Two wolves\n3. A lost\nmule\n4. Dripping\nwater",
        "## Wandering monsters\n\n| d4 | Result |\n|--|--|\n"
        + "\n".join(f"| {n} | {r} |" for n, r in enumerate(ROWS, 1)),
        "d4\tWandering monsters\n" + "\n".join(f"{at}\t{row}" for at, row in enumerate(ROWS, 1)),
        "Wandering monsters\n\n| d4 | Who | d4 | Who |\n|-|-|-|-|\n| 1 | 1d6 goblins | 3 | A lost mule |\n"
        "| 2 | 2 wolves | 4 | Dripping water |",
        "Wandering monsters\n\n| Roll | Monster | No. |\n|-|-|-|\n| 1 | goblins | 1d6 |\n| 2 | wolves | 2 |\n"
        "| 3 | A lost mule | - |\n| 4 | Dripping water | |",
        "Wandering monsters (d4)\n1: 1d6 goblins | 3: A lost mule\n2: 2 wolves | 4: Dripping water",
        "Wandering monsters (d4): 1) 1d6 goblins, 2) 2 wolves, 3) A lost mule, 4) Dripping water.",
        "**Wandering monsters:** roll 1d4. 1 - 1d6 goblins; 2 - 2 wolves;\n3 - A lost mule; 4 - Dripping water.",
    ],
)
def test_a_table_is_found_in_any_shape_and_the_key_after_it_is_left(text):
    [found] = find_tables(f"An old fort.\n\n{text}{KEY}")
    assert (found.table.name, found.table.die, found.wandering) == ("Wandering monsters", "1d4", True)
    assert [row.text for row in found.table.rows] == ROWS
    assert f"An old fort.\n\n{text}{KEY}"[found.end :].strip() == KEY.strip()


@pytest.mark.parametrize(
    "text",
    [
        f"The party may:\n{LIST}",
        f"The fall does 1d4 damage.\n{LIST}",
        f"Wandering monsters come on 1 in 6.{KEY}",
        "## Encounter key\n" + "\n\n".join(f"{at}. Room. It is bare." for at in range(1, 7)),
        "## Encounters\n" + "\n\n".join(f"{at}. CELL: It is bare." for at in range(1, 7)),
        "## Random rooms\n\n| Room | Holds |\n|-|-|\n| 1 | Mud |\n| 2 | Ash |\n| 3 | Ice |\n| 4 | Tar |",
        "## Table of contents\n1. Start\n2. Town\n3. Caves\n4. End",
        "2 Orcs: AC 14, HD 1, Dam 1d6\nHP 4 ☐☐☐☐\n3 ☐☐☐",
    ],
)
def test_a_key_or_a_plain_list_is_no_table(text):
    assert find_tables(text) == []


def test_rumours_are_a_table_but_do_not_wander():
    [found] = find_tables("## Rumours (2d4)\n2-3 The well is dry.\n4-7 The reeve lies.\n8 Gold!")
    assert (found.table.name, found.table.die, found.wandering) == ("Rumours", "2d4", False)


def test_a_misprinted_table_is_kept_with_a_warning():
    [found] = find_tables(f"## Wandering monsters (d6)\n{LIST}")
    assert len(found.table.rows) == 4
    assert found.table.warnings


@pytest.mark.parametrize(
    ("words", "turns"),
    [
        ("1-in-6 each turn", 1),
        ("check every three turns", 3),
        ("every 3rd turn", 3),
        ("every other turn", 2),
        ("once per hour", 6),
        ("every 30 minutes", 3),
        ("often", None),
    ],
)
def test_the_turns_between_checks_are_read(words, turns):
    assert find_tables(f"## Random encounters ({words})\n{LIST}")[0].check_every == turns


@pytest.mark.parametrize(("words", "chance"), [("2-in-6", 2), ("1-3 on 1d6", 3), ("15%", 1), ("often", None)])
def test_the_chance_of_a_meeting_is_read(words, chance):
    assert find_tables(f"## Random encounters ({words})\n{LIST}")[0].chance == chance


@pytest.mark.parametrize(
    "text",
    [
        "Wandering monsters (d2)\n1. 1d4 Mire Imps: AC 6, HD 1,\nDam 1d8, ML 7\n2. Wind",
        "| d2 | Encounter | # | AC | HD | Damage |\n|-|-|-|-|-|-|\n| 1 | Mire Imps | 1d4 | 6 | 1 | 1d8 |\n"
        "| 2 | Wind | | | | |",
    ],
)
def test_a_rows_stat_line_becomes_a_monster_so_that_its_damage_is_not_rolled(text):
    [found] = find_tables(text)
    assert [row.text for row in found.table.rows] == ["1d4 Mire Imps", "Wind"]
    assert [(each.name, each.ac) for each in found.monsters] == [("Mire Imp", 6)]


def test_a_column_for_each_level_is_a_table_for_each():
    found = find_tables("## Wanderers\n| d2 | Level 1 | Level 2 |\n|-|-|-|\n| 1 | Rats | Ghouls |\n| 2 | Bats | Ogre |")
    assert [(each.table.name, each.table.rows[1].text) for each in found] == [
        ("Wanderers, Level 1", "Bats"),
        ("Wanderers, Level 2", "Ogre"),
    ]


def served(*parts):
    """A part is a table's title, or a room's key and level."""
    text = "".join(
        f"@{each[0]} {each[1]}\n\n" if isinstance(each, tuple) else f"## {each}\n{LIST}\n\n" for each in parts
    )
    rooms = list(re.finditer(r"@(\d+) (.*)", text))
    ends = [*(each.start() for each in rooms[1:]), len(text)]
    places = [FoundPlace(key=r[1], level=r[2], start=r.start(), end=end) for r, end in zip(rooms, ends, strict=True)]
    return wanderers_of(places, find_tables(text))


def test_wanderers_serve_the_places_that_they_name_or_stand_by():
    one, two, any_table = (1, "Level One"), (2, "Level 2: The Crypts"), "Wandering monsters"
    assert served(one, two, any_table) == [0, 0]
    assert served("Rumours", one, two) == [None, None]
    assert served(any_table, one, any_table, two) == [0, 1]
    assert served(one, any_table, two, any_table) == [0, 1]
    assert served("Level 2 wanderers", "Level 1 wanderers", one, two) == [1, 0]
    assert served("Crypt encounters (d4)", one, two) == [None, 0]
    assert served("Wanderers (rooms 2-9)", any_table, one, two) == [1, 0]
    assert served("Wanderers by day", "Wanderers by night", one, two) == [0, 0]


def test_a_lone_stat_line_of_wanderers_stands_for_a_table():
    text = "They come on 1-2 on 1d6.\n1d6 Wandering Orcs: AC 14, HD 1,\nDam 1d8, ML 8\nHP 4 ☐☐☐☐\n1. GATE: It is shut."
    [found] = find_tables(text)
    assert (found.table.rows[0].text, found.chance, found.monsters[0].ac) == ("1d6 Orcs", 2, 6)
    assert text[found.end :] == "1. GATE: It is shut."
