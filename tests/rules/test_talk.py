"""Chat, whispers and free rolls. What may have been meant as private never goes out as chat."""

import pytest

from rules.party.talk import Say
from tests.rules.table import ANN, CAT, GM, PEOPLE, Scene


def readers(s, words):
    return [person.name for person in PEOPLE if words in s.read_by(person)]


def test_chat_reaches_everyone():
    assert len(readers(Scene().do(Say("do we run?"), by=ANN), "do we run?")) == len(PEOPLE)


@pytest.mark.parametrize(
    ("line", "names"),
    [("/w ben psst", ["Ann", "Ben"]), ("/W Cleric: psst", ["Ann", "Ben"]), ("/whisper gm psst", ["Greta", "Ann"])],
)
def test_a_whisper_reaches_a_player_a_characters_player_or_the_gm(line, names):
    assert readers(Scene().do(Say(line), by=ANN), "psst") == names


@pytest.mark.parametrize("line", ["/w be psst", "/w ben", "/wben psst", "\\w ben psst", "!w ben psst", "／w ben psst"])
def test_a_mistyped_whisper_is_not_sent(line):
    assert "Nothing was sent" in Scene().refused(Say(line), by=ANN).message


def test_no_characters_name_draws_off_a_whisper_to_the_gm():
    s = Scene().set("thief", name="GM I").do(Say("/w gm I pocket the gem"), by=ANN)
    assert readers(s, "pocket") == ["Greta", "Ann"]


def test_a_name_that_two_players_characters_share_is_not_guessed_at():
    s = Scene().set("thief", name="Wat").set("cleric", name="Wat")
    assert "Nothing was sent" in s.refused(Say("/w wat psst"), by=ANN).message


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("1d20+2", ["Greta", "Ann", "Ben", "Cat"]),
        ("/gmroll 1d20+2", ["Greta", "Cat"]),
        ("/blindroll 1d20+2", ["Greta"]),
        ("/selfroll 1d20+2", ["Cat"]),
    ],
)
def test_a_roll_reaches_the_eyes_that_it_names(line, names):
    assert readers(Scene().do(Say(line), [15], by=CAT), "17") == names


def test_a_command_and_a_button_that_disagree_roll_nothing():
    assert "Nothing was rolled" in Scene().refused(Say("/gmroll d6", "public"), by=GM).message


def test_real_dice_are_marked_and_never_blind():
    s = Scene().do(Say("2d6", faces=[6, 5]), by=ANN)
    assert (s.entries[0].result, "real dice" in s.read_by(CAT)) == ("11", True)
    assert "real dice" in s.refused(Say("/br 2d6", faces=[6, 5]), by=ANN).message


def test_a_character_called_gm_does_not_overhear_the_gms_whispers():
    s = Scene().set("thief", name="gm").do(Say("/w gm I pocket the gem"), by=ANN)
    assert ("gem" in s.read_by(GM), s.read_by(CAT)) == (True, "")


def test_several_rolls_in_one_line_each_have_their_own_result():
    s = Scene().do(Say("3#1d6+1"), [2, 6, 4], by=ANN)
    assert [(each.text, each.result) for each in s.entries] == [
        (f"1d6+1 ({place} of 3)", result) for place, result in enumerate("375", 1)
    ]
