"""The dice and numbers that a log line puts on the screen."""

import re
from random import Random

import msgspec
import pytest

from rules.bx.characters.checks import RollCheck
from rules.dice import parse
from rules.dice.faces import faces_in
from rules.health.hit_points import ChangeHp
from rules.log import Entry
from rules.options import PRESETS
from rules.party.talk import Say
from rules.state.book import Book
from rules.visibility.lines import line_for, may_read
from tests.rules.random_play import random_steps
from tests.rules.table import ANN, FAIL, GM, Scene
from tests.rules.three_d6_table import ThreeD6Scene
from vtt.screen.results import MOST_FACES, result_of


def results(s, reader):
    return [result_of(line_for(each, gm=reader.gm)) for each in s.entries if may_read(each.audience, reader)]


def seen(s, reader=ANN):
    return [([die.number for die in each.dice], each.verdict) for each in results(s, reader) if each.is_shown]


def cheers(s, reader=ANN):
    return any("twenty" in die.classes for each in results(s, reader) for die in each.dice)


@pytest.mark.parametrize(
    "dice", ["d20+3", "3d6*10", "4d6kh3", "4d6-l", "2d6!", "d8!>=7", "d%", "max(d4,d12)", "2-in-6"]
)
def test_the_faces_that_are_read_back_are_those_that_were_thrown(dice):
    random = Random(dice)
    for _ in range(50):
        roll = parse(dice).roll(lambda sides: random.randint(1, sides))
        assert sorted(face.number for face in faces_in(str(roll))) == sorted(roll.faces)


def test_dropped_and_rerolled_dice_and_words_that_only_look_like_dice():
    assert faces_in("2d20kh1 (17; dropped 4)") == [(20, 17, False), (20, 4, True)]
    assert faces_in("1d6ro1 (1→5)") == [(6, 5, False)]
    assert faces_in("HP 1d8: 4, 5 · sword (1d8) · 2d6 (fire) · Pell 3 (1 in 6)") == []


def test_an_attack_shows_its_dice_and_lands_its_damage():
    assert seen(Scene().foe().attack("fighter", "orc", [15, 4])) == [([15, 4], "−4")]
    assert seen(Scene().foe().attack("fighter", "orc", [2])) == [([2], "Miss")]
    assert seen(ThreeD6Scene().foe().attack("brann", "orc", [1, 2, 3, 4]))[0][0] == [1, 2, 3, 4]


def test_a_monsters_dice_are_the_gms_alone_and_so_is_its_natural_20():
    s = Scene(natural_20="hits").foe().attack("orc", "fighter", [20, 4])
    assert (seen(s), cheers(s)) == ([([], "−4")], False)
    assert (seen(s, GM), cheers(s, GM)) == ([([20, 4], "−4")], True)


def test_damage_typed_on_a_monster_lands_only_for_the_gm():
    s = Scene().foe().hurt("orc", 3)
    assert (seen(s), seen(s, GM)) == ([], [([], "−3")])
    assert seen(s.hurt("fighter", 3).do(ChangeHp("fighter", "+9"))) == [([], "+3")]


def test_a_blind_roll_shows_its_roller_no_face():
    s = Scene().do(Say("/br d20"), [20], by=ANN)
    assert (seen(s), seen(s, GM)) == ([([], "?")], [([20], "20")])


def test_a_20_is_cheered_only_where_high_is_good():
    assert cheers(Scene().do(Say("d20+1"), [20]))
    assert cheers(Scene().do(RollCheck("fighter", "death"), [20]))
    assert not cheers(Scene().do(RollCheck("fighter", "str"), [20]))
    assert not cheers(Scene().do(Say("2d20kl1"), [20, 3]))
    assert not cheers(Scene().do(Say("d100"), [20]))


def test_a_failed_bleeding_save_lands_as_one_lost():
    s = Scene("bleeding-out").set("fighter", level=3).hurt("fighter", 10).advance().save(FAIL)
    assert seen(s) == [([FAIL], "−1")]


def test_a_handful_of_dice_stands_for_a_bucketful():
    [result] = results(Scene().do(Say("40d6"), [3] * 40), ANN)
    assert (len(result.dice), result.has_more_dice) == (MOST_FACES, True)


def test_a_line_from_format_1_still_shows_its_dice():
    stored = """{"id": "a", "audience": {"everyone": true}, "kind": "hit", "text": "Hal hits Orc for 4 (sword).",
        "rule": "attack", "working": ["1d20 (15) = 15, hits AC 4", "Damage 1d8 (4) = 4"]}"""
    result = result_of(line_for(msgspec.json.decode(stored, type=Entry), gm=False))
    assert ([die.number for die in result.dice], result.verdict) == ([15, 4], "Hit")


@pytest.mark.parametrize("preset", [each for each in PRESETS if Book(each).choice("game") == "bx"])
def test_no_number_lands_that_its_line_does_not_say(preset):
    entries = [entry for _, _, outcome in random_steps(preset, 0, 200) for entry in outcome.entries if entry.hp_change]
    assert entries
    assert [each.text for each in entries if not re.search(rf"\b{abs(each.hp_change)}\b", each.text)] == []
