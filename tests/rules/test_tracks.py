"""The track from 0 HP down to death, under each rule for the fallen."""

import pytest

from rules.clock.passing import PassTime
from rules.combat.actions import Rescue
from rules.health.death import ConfirmDeath
from rules.health.poison import Poison
from rules.visibility.tracks import MOST_STEPS
from tests.rules.table import ANN, BEN, FAIL, GM, PASS, Scene
from tests.rules.three_d6_table import ThreeD6Scene

rule = pytest.mark.rule


def drawn(s, key="fighter", reader=BEN):
    if not (track := s.view(reader).row(key).track):
        return None
    steps = [step.label or step.kind for step in track.steps]
    return " ".join(f"[{step}]" if place == track.at else step for place, step in enumerate(steps))


def felled(to=0, level=2, zero_hp="bleeding"):
    return Scene(zero_hp=zero_hp).set("fighter", level=level, hp=3).hurt("fighter", 3 - to)


@rule("bleeding-out")
def test_each_failed_save_is_a_step_towards_death():
    s = felled()
    assert [drawn(s), *(drawn(s.advance().save(face)) for face in (FAIL, FAIL, PASS, FAIL))] == [
        "[0] −1 −2 death",
        "0 [−1] −2 death",
        "0 −1 [−2] death",
        "0 −1 [−2] death",
        "0 −1 −2 [death]",
    ]
    assert drawn(s.do(ConfirmDeath("fighter"))) is None


def test_the_standing_have_no_track_and_the_stabilised_have_stepped_off_it():
    assert drawn(felled(), "cleric") is None
    assert drawn(felled(-1).advance().save(PASS)) == "[safe] 0 −1 −2 death"


def test_a_blow_past_the_brink_shows_the_true_hit_points():
    assert drawn(felled(-7)) == "0 −1 [−7] death"


@pytest.mark.parametrize(
    ("hp", "expected"), [(-1, "0 [−1] −2 … −9 death"), (-4, "0 … [−4] … −9 death"), (-8, "0 … −7 [−8] −9 death")]
)
def test_a_long_track_keeps_its_ends_and_the_step_reached(hp, expected):
    assert drawn(felled(hp, level=9)) == expected


def test_a_track_fits_a_card_at_every_level():
    for level in range(1, 15):
        for hp in range(0, -level - 1, -1):
            track = felled(hp, level).view().row("fighter").track
            assert len(track.steps) <= MOST_STEPS + 1
            assert track.steps[track.at].label == str(hp).replace("-", "−")


@rule("swallowed-poison")
def test_swallowed_poison_goes_down_the_same_track():
    s = Scene(zero_hp="bleeding", poison="drop-or-venom").do(Poison(["fighter"], swallowed=True)).save(FAIL)
    assert drawn(s) == "[0] −1 death"


@rule("mortal-wound")
def test_a_mortal_wound_is_always_one_step_from_death():
    s = felled(-2, zero_hp="mortal")
    assert drawn(s) == "[−2] death"
    s.save(PASS)
    while not s.saves:
        s.advance()
    assert drawn(s) == "−2 [−7] death"
    assert drawn(s.save(FAIL)) == "−7 [death]"


@rule("coma")
def test_a_coma_counts_minutes_until_care_starts():
    s = felled(zero_hp="coma")
    assert drawn(s) == "[10m] 9m 8m … 1m death"
    assert drawn(s.do(PassTime(s.view().clock.token, "4 minutes"))) == "10m … [6m] … 1m death"
    assert drawn(s.do(Rescue("cleric", "fighter"), [4])) == "[safe] 0 death"


def test_where_0_is_death_there_is_one_step():
    assert drawn(felled(zero_hp="dead")) == "0 [death]"


def test_the_3d6_game_has_a_track_too():
    assert drawn(ThreeD6Scene().hurt("brann", 10), "brann").endswith("death")


def test_a_monsters_track_would_tell_its_hit_dice_so_it_is_the_gms():
    s = Scene(zero_hp="bleeding").foe(falls=True).hurt("orc", 10)
    assert (drawn(s, "orc", GM), drawn(s, "orc", ANN)) == ("[0] −1 death", None)
    assert [alert.track for alert in s.view(ANN).alerts] == [None]
    assert s.view().alerts[0].track == s.view().row("orc").track
