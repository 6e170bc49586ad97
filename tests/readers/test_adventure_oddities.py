"""Keys with odd punctuation, and creatures that no list has. Every room here was made up for these tests."""

import pytest

from tests.readers.test_adventure_keys import keys_of, laid_out
from tests.readers.test_room_contents import who
from vtt.readers.adventures.contents import read_contents
from vtt.readers.adventures.reading import read_place, recognise_adventure
from vtt.readers.monsters.stat_blocks import read_stat_blocks


@pytest.mark.parametrize(
    ("pattern", "keys"),
    [
        ("HEX {key} a {name} by the road. {text}\n\n", "1 2 3 5"),
        ("Room {key} is the {name}. {text}\n", "1 2 3 4"),
        ("{key} {name}. {text}\n\n", "A B D E"),
        ("{key} {name}. {text}\n\n", "A B C D"),
        ("{key} = {name}. {text}\n", "1 2 3 4"),
        ("{key}/ {name}. {text}\n", "1 2 3 4"),
        ("{{{key}}} {name}. {text}\n", "1 2 3 4"),
        ("{key}. {name}. {text}\n\n", "3-19 3-22 3-30 3-33"),
        ("{key}. {name}. {text}\n\n", "2 5 7 11"),
        ("{key}: {name}. {text}\n", "AVI AIV BI CIII"),
        ("Hex {key}: {name}. {text}\n", "II IV V IX"),
    ],
)
def test_a_rising_run_is_a_key_whatever_its_punctuation(pattern, keys):
    adventure = recognise_adventure(laid_out(pattern, keys))
    assert [each.key for each in adventure.places] == keys.split()
    assert [read_place(adventure.source, each.start, each.end).key for each in adventure.places] == keys.split()


def test_remarks_on_rooms_give_way_to_the_key():
    remarks = "".join(f"Room {key} is dark by night, and its door is shut.\n\n" for key in range(1, 7))
    assert keys_of(remarks + laid_out("## {key}. {name}\n\n{text}\n\n")) == "1 2 3 4"


def test_abbreviations_are_no_hexes():
    assert recognise_adventure("Eel\nAV: none to speak of\nDV: as a fighter\n") is None


@pytest.mark.parametrize(
    ("text", "bands"),
    [
        ("The vault holds 5 grell, once its keepers.", [(5, "Grell")]),
        ("Three vodyanoi lurk under the weir.", [(3, "Vodyanoi")]),
        ("In the loft are 2 ghouls and 4 homunculi.", [(2, "Ghoul"), (4, "Homunculus")]),
        ("A blind snorl lairs behind the oven.", [(1, "Snorl")]),
        ("A snorl has come up the drain, and it now sleeps here.", [(1, "Snorl")]),
        ("There are 12 reedmen on the bank.", [(12, "Reedman")]),
        ("Thirty-six kobolds sleep here.", [(36, "Kobold")]),
        ("The box holds 5 gold, and there are two more.", []),
        ("It holds 3 red, waxy candles. A danger lurks below.", []),
    ],
)
def test_a_stranger_needs_no_plural_in_s(text, bands):
    assert who(text) == bands


@pytest.mark.parametrize(
    ("text", "told"), [("Beside the well, 2d4 grell.", "2d4 grell"), ("Six pale quoths.", "six pale quoths")]
)
def test_what_is_counted_and_passed_over_is_warned_of(text, told):
    contents = read_contents(text)
    assert (contents.monsters, contents.warnings) == ([], [f"Only in the notes, and not among the monsters: “{told}”."])


def test_furniture_measures_and_the_dead_earn_no_warning():
    text = "Two oak doors, 30 feet apart. Three dead orcs lie by 4 barrels and 20 gp. The smoke clears in 1d4 turns."
    assert read_contents(text).warnings == []


@pytest.mark.parametrize(
    ("text", "traps"),
    [
        ("The party might lure them into the scythe trap.", 0),
        ("They lure intruders into the pit trap by the north door.", 1),
        ("Poisoned (weak) needles are sewn into the glove.", 1),
        ("Lifting the lid will trigger a sleep spell.", 1),
    ],
)
def test_a_trap_is_told_from_talk_of_one(text, traps):
    assert len(read_contents(text).traps) == traps


@pytest.mark.parametrize(
    ("text", "ac", "damage"),
    [
        ("Eel\nArmor Class: 4\nHit Dice: 1\n# Attacks: 1\nDmg/Attack: 1-8", 4, ["1d8"]),
        ("Eel: HD 3 Armor 13 Morale 8 Attack 1 bite (1d4)", 7, ["1d4"]),
        ("Eel: AC 5, HD 3, #At 1 knife or 1 spell, Dam 1d4 or by spell", 5, ["1d4", None]),
        ("Eel: AC 5, HD 3, #At 1 bite or 1 gaze, Dam 1d8 or special", 5, ["1d8", None]),
    ],
)
def test_rarer_labels_and_damage_in_words(text, ac, damage):
    (eel,) = read_stat_blocks(text)
    assert (eel.ac, [each.damage for each in eel.attacks]) == (ac, damage)
