from itertools import count
from random import Random

import pytest

from rules.dice import Chance, parse
from rules.dice.line import is_roll, read_roll
from rules.refusal import Refusal
from tests.rules.table import Script

PIECES = (
    *"0123456789dd+-*/x×()[]!<>=%,# ıİ٣½²",
    *("1d6", "3d8", "d20", "d66", "d%", "kh", "dl1", "ro1", "rr<=", "min", "max(", "floor(", "ceıl(", "-in-", " on "),
    *("gp", "/r ", "/blındroll ", "9999999", "[[", "]]"),
)


def thrown(text, faces):
    script = Script(faces, count())
    roll = parse(text).roll(script.face)
    assert not script.faces
    return roll


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("d12", [11], 11),
        ("3D4 − 2", [1, 2, 4], 5),
        ("2+3*1d4", [4], 14),
        ("(1d4+2)×50", [3], 250),
        ("1d8x1,000", [7], 7000),
        ("1d10/4", [7], 1),
        ("ceil(1d10/4)", [7], 2),
        ("max(1d4-3,1)", [2], 1),
        ("d%", [100], 100),
        ("d66", [5, 2], 52),
        ("5d8kh2", [1, 8, 3, 7, 2], 15),
        ("3d12kl1", [9, 4, 11], 4),
        ("3d10dl1", [9, 4, 5], 14),
        ("1d4!", [4, 4, 1], 9),
        ("1d8ro1", [1, 1], 1),
        ("1d8rr<=2", [1, 2, 5], 5),
        ("2d8min3", [1, 7], 10),
        ("3-12", [4, 4, 4], 12),
        ("4-9", [1], 4),
        ("mın(1d4,3)", [4], 3),
    ],
)
def test_an_expression_totals_its_dice(text, faces, total):
    assert thrown(text, faces).total == total


@pytest.mark.parametrize(("text", "passes", "fails"), [("3-in-8", 3, 4), ("35%", 35, 36), ("1d12+1>=9", 8, 7)])
def test_a_chance_passes_or_fails_at_its_edge(text, passes, fails):
    assert (thrown(text, [passes]).passed, thrown(text, [fails]).passed) == (True, False)


@pytest.mark.parametrize(
    ("text", "label"), [("1d8 falling bell", "falling bell"), ("1d8 # 2 bells", "2 bells"), ("1d8[cold]", "cold")]
)
def test_words_after_a_roll_are_its_label(text, label):
    assert (str(parse(text)), parse(text).label) == ("1d8", label)


@pytest.mark.parametrize(
    "text", ["", "d0", "0d8", "201d4", "1d8+", "(1d8", "1d8 3", "1d8 + dex", "2d8kh3", "1d1!", "8/(1d4-2)", "9-in-8"]
)
def test_what_is_not_understood_is_refused(text):
    with pytest.raises(Refusal):
        parse(text)


def test_the_working_shows_every_die():
    assert str(thrown("3d8kh2+1", [2, 7, 5])) == "3d8kh2 (7, 5; dropped 2) + 1 = 13"


def test_a_line_is_a_roll_only_if_it_starts_like_one():
    assert [is_roll(line) for line in ("d8", "/r 5", "dig here", "I have 2d8 left")] == [True, True, False, False]


def test_a_secret_draw_does_not_shift_the_public_dice():
    plain, peeked = Chance.seeded(4), Chance.seeded(4)
    peeked.secret.face(20)
    assert [plain.public.face(20) for _ in range(9)] == [peeked.public.face(20) for _ in range(9)]


def test_random_text_is_refused_or_rolls_within_its_bounds():
    random, face, rolled = Random(1), Chance.seeded(1).public.face, 0
    for _ in range(20_000):
        text = "".join(random.choices(PIECES, k=random.randint(1, 6)))
        try:
            formula = read_roll(text).formula
        except Refusal:
            continue
        low, high = formula.term.bounds()
        assert low - 1 < formula.roll(face).total <= high, text
        rolled += 1
    assert rolled > 500


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("5d8 k2", "5d8k2"),
        ("5d8 drop lowest", "5d8dl1"),
        ("5d8, keep the highest 3 + 1", "5d8kh3+1"),
        ("2d6 ro1", "2d6ro1"),
        ("1d8 plus 1d4 minus 1", "1d8+1d4-1"),
        ("2-7 times 100", "(1d6+1)×100"),
        ("1d8 divided by 2", "1d8/2"),
        ("1-3 in 10", "1d10<=3"),
        ("5-6 in 6", "1d6>=5"),
        ("2,000-8,000", "2d4×1000"),
        ("1 to 4", "1d4"),
        ("1d4 times a day", "1d4"),
        ("d20 drop the rope", "1d20"),
    ],
)
def test_a_roll_in_words_is_the_roll_that_was_meant(text, meant):
    assert str(parse(text)) == meant


@pytest.mark.parametrize(
    "line", ["d20 + dexterity", "d8 plus two", "d20 with advantage", "4d6 keep 3", "1d3/1d3", "21#d6", "9#30d6", "0#d6"]
)
def test_words_that_would_change_the_total_are_no_label(line):
    with pytest.raises(Refusal):
        read_roll(line)


def test_a_die_can_explode_only_once():
    assert (thrown("1d6!o", [6, 6]).total, parse("1d6!o").term.bounds()) == (12, (1, 12))


@pytest.mark.parametrize(
    ("line", "repeats", "dice"), [("6#3d6", 6, "3d6"), ("/r 6 4d6k3", 6, "4d6k3"), ("2 d6", 1, "2d6")]
)
def test_a_number_before_the_dice_repeats_them(line, repeats, dice):
    assert is_roll(line)
    assert (read_roll(line).repeats, str(read_roll(line).formula)) == (repeats, dice)
