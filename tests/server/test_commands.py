"""The command line."""

import json
import re
import subprocess
import sysconfig
from pathlib import Path

import pytest

from tests.servers import MANAGE, environment

RUSHLIGHT = (str(Path(sysconfig.get_path("scripts")) / "rushlight"),)


def rushlight(*arguments, program=RUSHLIGHT, stdin="", **variables):
    command, env = [*program, *arguments], environment(**variables)
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", env=env, timeout=60)


def test_a_pipe_gets_utf_8_whatever_the_code_page():
    rules = rushlight("rules", program=MANAGE, PYTHONIOENCODING="cp1252")
    assert (rules.returncode, rules.stderr) == (0, "")
    assert "−" in rules.stdout
    assert "Łódź.txt" in rushlight("read", "Łódź.txt", program=MANAGE, PYTHONIOENCODING="cp1252").stderr


def test_alone_it_lists_its_commands():
    run = rushlight()
    assert run.returncode == 0
    assert {"serve", "roll", "odds"} <= set(re.findall(r"^  (\w+)", run.stdout, re.M))


@pytest.mark.parametrize("program", [RUSHLIGHT, MANAGE], ids=["rushlight", "manage.py"])
def test_roll_shows_its_working(program):
    run = rushlight("roll", "2d1+3 damage", program=program)
    assert (run.returncode, run.stdout, run.stderr) == (0, "2d1 (1, 1) + 3 = 5 damage\n", "")


def test_roll_as_json():
    run = rushlight("roll", "--json", "--times", "300", "/gmroll 1d4 noise")
    roll = json.loads(run.stdout)
    assert (run.returncode, roll["audience"], roll["label"], len(roll["totals"])) == (0, "gm", "noise", 300)
    assert set(roll["totals"]) == {1, 2, 3, 4}


def test_a_bad_roll_fails_but_the_others_are_rolled():
    run = rushlight("roll", "banana", "1d1")
    assert (run.returncode, run.stdout) == (1, "1d1 (1) = 1\n")
    assert re.fullmatch(r"banana: .+\n", run.stderr)


def test_roll_answers_each_line_of_its_input():
    run = rushlight("roll", "--json", "-", stdin="banana\n\n3d1\n")
    refused, rolled = map(json.loads, run.stdout.splitlines())
    assert (run.returncode, list(refused), rolled["totals"]) == (1, ["error"], [3])


def test_odds_with_one_seed_agree_in_words_and_as_json():
    arguments = ("odds", "--level", "2", "--trials", "200", "--seed", "candle")
    plain, as_json = rushlight(*arguments), rushlight(*arguments, "--json")
    dies = json.loads(as_json.stdout)["dies"]
    assert 0 < dies < 1
    assert plain.stdout == f"Dies unaided in {dies:.1%} of 200 trials.\n"
    assert plain.returncode == as_json.returncode == 0


@pytest.mark.parametrize(
    ("arguments", "code", "error"),
    [
        ("roll d6 --times 0", 1, "--times runs from 1 to 1,000,000."),
        ("odds --hp 3", 1, "--hp runs from -999 to 0."),
        ("odds --rules chess", 2, "invalid choice: 'chess'"),
        ("serve --port 70000", 1, "A port is a number from 0 to 65535."),
    ],
)
def test_a_bad_option_is_explained(arguments, code, error):
    run = rushlight(*arguments.split())
    assert (run.returncode, run.stdout) == (code, "")
    assert error in run.stderr.splitlines()[-1]


def test_no_migration_is_missing(tmp_path):
    command = [*MANAGE, "makemigrations", "--check", "--dry-run"]
    run = subprocess.run(command, capture_output=True, text=True, env=environment(RUSHLIGHT_DATA=str(tmp_path)))
    assert (run.returncode, run.stdout) == (0, "No changes detected\n")
