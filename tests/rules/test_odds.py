import pytest

from rules import odds
from rules.dice import Chance
from rules.health import bleeding_out
from tests.rules.table import ANN, GM, Scene

rule = pytest.mark.rule


def simulated(preset, *, level=1, hp=0, save=12, trials=20):
    return odds.chance_of_dying(preset, level=level, hp=hp, save=save, trials=trials, chance=Chance.seeded(1))


@rule("bleeding-out")
@pytest.mark.parametrize(("level", "hp", "save"), [(2, 0, 12), (1, -3, 4), (3, -1, 17), (1, 0, 21)])
def test_the_formula_agrees_with_playing_it_out(level, hp, save):
    exact = bleeding_out.chance_of_dying(hp, level, (21 - save) / 20)
    # Three standard errors at the worst.
    assert simulated("bleeding-out", level=level, hp=hp, save=save, trials=1000) == pytest.approx(exact, abs=0.048)


@rule("falling")
def test_unaided_the_other_falls_always_kill():
    assert (simulated("classic"), simulated("mortal-wounds")) == (1, 1)


@rule("mortal-wound")
def test_a_save_that_cannot_fail_is_not_rolled_for_ever():
    assert simulated("mortal-wounds", save=1) == 0


@rule("bleeding-out")
def test_only_the_gm_is_shown_the_odds():
    s = Scene().set("fighter", level=2).hurt("fighter", 10)
    assert s.view(GM).alerts[0].odds == pytest.approx(0.55**2 * 11 / 12)
    assert s.view(ANN).alerts[0].odds is None
