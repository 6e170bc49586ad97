"""The habits of authors who write a key for themselves. Every room here was made up for these tests."""

import pytest

from tests.readers.test_adventure_keys import ROOMS, keys_of, laid_out
from tests.readers.test_room_contents import ORC, who
from vtt.readers.adventures.contents import find_tables, read_contents
from vtt.readers.adventures.reading import recognise_adventure
from vtt.readers.monsters.stat_blocks import read_stat_blocks


def test_a_level_before_the_dash_makes_no_range():
    assert keys_of(laid_out("{key}. {name}. {text}\n\n", "2-6 2-7 2-8 2-9")) == "2-6 2-7 2-8 2-9"


def test_a_room_may_be_only_a_monster_with_its_count():
    text = "Key\n1 Empty cellar, with a well\n2 Ghouls 1d4 10' x 20' AC 6 HD 2\n3 Stairs go down to a door\n"
    text += "4 Ogre (2) AC 5 HD 4\n5 Empty room, with a broken door\n6 Pit, ten feet deep, in the floor\n"
    places = recognise_adventure(text).places
    assert [each.key for each in places] == list("123456")
    assert [(each.count, each.name) for each in places[1].contents.monsters] == [("1d4", "Ghoul")]


def test_rooms_that_run_on_without_full_stops_are_parted():
    text = "Key " + " ".join(f"{key}. {name}: {text[:-1]}" for key, (name, text) in enumerate(ROOMS, 1))
    assert keys_of(text) == "1 2 3 4"


def test_rooms_may_stand_three_abreast_in_a_table():
    rows = ("".join(f"| {row + at} | {ROOMS[at][1]} " for at in range(3)) + "|\n" for row in (1, 4, 7))
    assert keys_of("".join(rows)) == "1 2 3 4 5 6 7 8 9"


def test_a_summary_of_the_rooms_is_no_second_level():
    summary = laid_out("{key}. From the {name} a passage leads on to the next room, " + "by a door " * 8 + "\n")
    key = laid_out("**{key}. {name}.** {text} {text} {text}\n\n")
    assert keys_of(f"## The way through\n\n{summary}\n## Key\n\n{key}") == "1 2 3 4"


@pytest.mark.parametrize(
    ("title", "heads"),
    [
        ("Making a dungeon", ["Choose a theme", "Draw it", "Stock it"]),
        ("House rules", ["Combat", "Saving throws", "Hirelings"]),
        ("The sequence of a turn", ["Wanderers", "The party acts", "Torches"]),
    ],
)
def test_a_chapter_of_rules_is_no_adventure(title, heads):
    steps = (f"## {at}. {head}\nThink of every room and door.\n\n" for at, head in enumerate(heads, 1))
    assert recognise_adventure(f"# {title}\n\n{''.join(steps)}") is None


@pytest.mark.parametrize(
    ("text", "bands"),
    [
        ("Five one-armed ghouls wander here.", [(5, "Ghoul")]),
        ("Two mad priests tend an otyugh's pit.", [(2, "Priest")]),
        ("Under the sink is a clutch of nine SOAP WEEVILS, all hungry.", [(9, "Soap Weevil")]),
        ("Behind the door is a lone Black Knight.", [(1, "Knight")]),
        ("Three thrumbles are sleeping by the stove.", [(3, "Thrumble")]),
        ("The ford is guarded by four reedlings.", [(4, "Reedling")]),
        ("Five kobold diggers rest here.", [(5, "Kobold Digger")]),
        ("Stirges 2d4, in the rafters.", [("2d4", "Stirge")]),
        (f"Orc [{ORC}]\nThey are drunk. Hit points: 4, 7, 2", [(3, "Orc")]),
        ("The box holds 3 Silver Rings and a scroll of two cleric spells.", []),
        ("An old and very lame manticore paces here.", [(1, "Manticore")]),
        ("The sink holds some rags and a bloated leech.", [(1, "Leech")]),
        ("Hungry wight (once the abbot).", [(1, "Wight")]),
        ("Two ghouls and one mummy.", [(2, "Ghoul"), (1, "Mummy")]),
        ("Monsters: (1) snuffler (tame), 3 x Pale Hand", [(1, "Snuffler"), (3, "Pale Hand")]),
        ("(3) zombies (dead monks).", [(3, "Zombie")]),
        ("Two thrumbles stand guard by four animated swords.", [(2, "Thrumble"), (4, "Animated Sword")]),
        ("**Fat old minotaur** - likes riddles.", [(1, "Minotaur")]),
        ("The lintel is in the form of a demon.", []),
        ("A mural on the far wall shows a knight.", []),
        ("Monster, fat leech", [(1, "Leech")]),
        ("It opens to the Three Black Words.", []),
    ],
)
def test_who_is_in_a_room(text, bands):
    assert who(text) == bands


def test_coins_are_told_from_goods_in_brackets():
    text = "Two boxes of treasure (90 sp, 8 gp), and 400 gp in trade goods (salt)."
    assert read_contents(text).coins == {"gp": 8, "sp": 90}


def test_a_row_may_be_for_two_rolls_with_a_plus():
    [found] = find_tables("Wandering monsters (d6)\n1: Rats\n2+3: Bats\n4+5: Cats\n6: Gnats\n")
    assert [(row.low, row.high) for row in found.table.rows] == [(1, 1), (2, 3), (4, 5), (6, 6)]


def test_a_line_may_wrap_after_a_label():
    [monster] = read_stat_blocks("Bog Cat: HD 1; AC 7[12]; Atk 1 bite (1hp + poison); Move\n12; Save 17")
    assert [(each.damage, each.effects) for each in monster.attacks] == [("1", ("poison",))]


def test_numbered_sites_may_hold_numbered_rooms():
    rooms = laid_out("{key}. {name}. {text}\n")
    sites = ["The Lighthouse", "Gull Rock", "Smugglers' Cave"]
    text = "".join(f"{at}. {site}\nIt is a day from the town.\n\n{rooms}\n" for at, site in enumerate(sites, 1))
    assert keys_of(text).replace("- ", "") == "1 2 3 4 1 2 3 4 1 2 3 4"


def test_a_title_that_could_head_a_list_does_not_swallow_the_room_below_it():
    text = "".join(f"**Legend {at}:**\n" + laid_out("* **" + at + "{key}: {name}** - {text}\n", "1 2") for at in "AB")
    assert keys_of(text) == "A1 A2 B1 B2"


@pytest.mark.parametrize(("keys", "read"), [("C7,C7A,C7B", "C7 C7A C7B"), ("03 11,03 12,04 09", "0311 0312 0409")])
def test_more_shapes_of_key(keys, read):
    text = "".join(f"{key}. {name}\n{room}\n" for key, (name, room) in zip(keys.split(","), ROOMS, strict=False))
    assert keys_of(text) == read


def test_a_list_above_the_key_is_not_in_it():
    sights = laid_out("{key}. **A ghostly {name}** hangs in the air, with its door wide open. {text}\n")
    key = laid_out("* **{key}.** {text} {text}\n", "A B C D")
    assert keys_of(f"Whoever comes near the tower sees one of these visions:\n\n{sights}\n**KEY**\n{key}") == "A B C D"


def test_a_bonus_may_stand_before_the_attacks():
    [monster] = read_stat_blocks("Bog Cat\nHD: 2\nAC: 6\nAttack: +3, 2 × Claw (1d3)")
    assert ([(each.times, each.damage) for each in monster.attacks], monster.thac0) == ([(2, "1d3")], 16)


def test_coins_may_be_described():
    assert read_contents("The urn holds 300 tarnished sp and 40 dwarven gp.").coins == {"gp": 40, "sp": 300}


@pytest.mark.parametrize(
    ("text", "traps"),
    [
        ("Chest trapped, 1d6 damage.", 1),
        ("Lifting the cup will cause a pit to open.", 1),
        ("A box of candles (trapped).", 1),
        ("Sitting down triggers a jet of steam.", 1),
        ("The gears are from a trap that is now broken.", 0),
        ("A rug hides the trapped hatch.", 1),
        ("The old man knows about the traps below.", 0),
        ("A search for traps finds only dust.", 0),
        ("Lobster traps are stacked by the door.", 0),
        ("A search for traps shows that the lid is trapped.", 1),
    ],
)
def test_a_trap_that_is_only_spoken_of_is_none(text, traps):
    assert len(read_contents(text).traps) == traps


@pytest.mark.parametrize("figures", ["#AT 1, DM 2d4, ML 9", "#AT 1, D/AT 2-8, ML 9", "hp 9, At 1 bite, D2-8, ML 9"])
def test_more_labels_for_attacks_and_damage(figures):
    [monster] = read_stat_blocks(f"Bog Cat: AC 6, HD 2, {figures}")
    assert ([each.damage for each in monster.attacks], monster.warnings) == (["2d4"], [])
