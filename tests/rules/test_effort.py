"""No command works without end."""

import pytest

from rules.camp.rest import PassDays
from rules.clock.passing import PassTime
from rules.dice import Chance
from rules.engine import COMMANDS, play
from rules.exploration.wandering import MOST_WAITING
from rules.health.tick import MOST_OWED
from rules.prep.tables import faults
from rules.refusal import Refusal
from rules.state.clock import DAY
from rules.state.library import Row
from rules.table import effort
from rules.table.effort import Effort, TooMuch
from tests.rules.crawl import turn, underground
from tests.rules.table import CAST, GM, PEOPLE, Scene

TEN_YEARS = "3650 days"
HANDFUL = "200d40rr<=39"  # about 6,000 throws


def do(scene, command, **fields):
    """With seeded dice. Gives the effort that it took."""
    command = COMMANDS[command](**fields) if isinstance(command, str) else command
    spent, chance = Effort(), Chance.seeded(len(scene.log))
    outcome = play(scene.game, GM, command, chance, PEOPLE, effort=spent)
    scene.game, scene.entries = outcome.game, outcome.entries
    scene.log += outcome.entries
    return spent.spent


def wait(scene, duration):
    return do(scene, PassTime(scene.game.clock.token, duration))


@pytest.fixture
def little_patience(monkeypatch):
    monkeypatch.setattr(effort, "MOST_EFFORT", 10_000)


@pytest.mark.rule("wandering")
@pytest.mark.parametrize(("chance", "waiting"), [(0, 0), (1, MOST_WAITING)])
def test_ten_years_in_which_nobody_can_wander_by_pass_at_a_stroke(chance, waiting):
    scene = underground(wanderers=chance)
    for _ in range(waiting):
        do(scene, "roll_wanderers")
    wait(scene, TEN_YEARS)  # it stops for the hourly rest
    start = scene.game.clock.now
    assert wait(scene, TEN_YEARS) < 500
    assert scene.game.clock.now - start == 3650 * DAY
    assert sum("no more come" in entry.text for entry in scene.entries) == bool(waiting)


@pytest.mark.rule("wandering")
def test_checks_go_on_every_two_turns_once_wanderers_are_back_on():
    scene = underground()
    for _ in range(2):
        wait(scene, "1 week")
    do(scene, "set_wandering", chance=1)
    assert "Nothing wanders by." in [entry.text for entry in turn(turn(scene), [6]).entries]


def test_a_year_of_downtime_for_the_badly_hurt_is_well_within_the_limit():
    scene = Scene()
    for key in CAST:
        scene.set(key, hp=1, max_hp=9_999)
    assert do(scene, PassDays(scene.game.clock.token, 366)) < effort.MOST_EFFORT / 2


def test_a_clock_that_stops_too_often_is_refused(little_patience):
    scene = Scene()
    for number in range(20):
        scene.foe(f"orc{number}")
    with pytest.raises(TooMuch, match="nothing changed"):
        do(scene, PassDays(scene.game.clock.token, 366))


def test_too_many_lines_are_refused(little_patience):
    scene = Scene()
    for key in CAST:
        scene.set(key, hp=1, max_hp=9_999)
    do(scene, PassDays(scene.game.clock.token, 20))
    with pytest.raises(TooMuch):
        do(scene, PassDays(scene.game.clock.token, 60))


def test_too_many_dice_are_refused(little_patience):
    with pytest.raises(TooMuch):
        do(Scene(), "add_foe", name="Blob", ac=9, hp=HANDFUL, count="100")


def test_too_much_text_to_read_is_refused(little_patience):
    with pytest.raises(TooMuch):
        do(Scene(), "give_loot", loot="swrod of thngs\n" * 150)


def test_a_table_stops_rolling_great_handfuls():
    scene = Scene()
    do(scene, "save_table", name="Heaps", rows=f"1-6 {f'[[{HANDFUL}]] ' * 100}")
    assert do(scene, "roll_table", entry=next(iter(scene.game.library))) < 20_000
    assert "Stopped: there are too many dice" in scene.entries[0].secret


def test_a_thousand_rows_that_all_overlap_are_one_fault():
    assert faults("1d9999", [Row(1, 9_998, "Rats")] * 1_000) == [
        "Gap: no row for 9999.",
        "Overlap: more than one row for 1–9998.",
    ]


def test_saves_cannot_pile_up_for_ever():
    scene = Scene()
    do(scene, "threaten", creatures=["fighter"], save="poison")
    scene.game.prompts |= dict.fromkeys(map(str, range(MOST_OWED - 1)), scene.saves[0])
    with pytest.raises(Refusal, match="1,000 saves are owed"):
        do(scene, "threaten", creatures=["fighter"], save="poison")
