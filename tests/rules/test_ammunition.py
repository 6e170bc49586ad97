import pytest

from rules.clock.passing import PassTime
from tests.rules.table import PARTY_FIRST, Scene, attack

pytestmark = pytest.mark.rule("ammunition")


def shooters(**options):
    s = Scene(**options).foe().give("fighter", "short_bow").give("fighter", "arrow", 5).give("thief", "oil")
    return s.give("cleric", "sling").give("cleric", "sling_bullet", 3)


def shoot(s, who, weapon, times=1):
    for _ in range(times):
        s.overrule(attack(who, "orc", f"{weapon}:shot"), [2])
    return s


@pytest.mark.parametrize(("held", "back"), [(True, (2, 3)), (False, (0, 0))])
def test_five_arrows_and_three_bullets_give_two_and_three_back_unless_the_party_fled(held, back):
    s = shoot(shoot(shooters().start(PARTY_FIRST), "fighter", "short_bow", 5), "cleric", "sling", 3)
    s.end_fight(field_held=held)
    assert (s.carried("fighter", "arrow"), s.carried("cleric", "sling_bullet")) == back


@pytest.mark.parametrize(("lost", "daggers"), [(False, 1), (True, 0)])
def test_a_thrown_dagger_comes_back_unless_marked_lost_and_oil_never_does(lost, daggers):
    s = shoot(shoot(shooters().start(PARTY_FIRST), "mage", "dagger"), "thief", "oil").end_fight(thrown_lost=lost)
    assert (s.carried("mage", "dagger"), s.carried("thief", "oil")) == (daggers, 0)


def test_half_is_rounded_down_for_each_shooter():
    s = shooters().give("thief", "short_bow").give("thief", "arrow").start(PARTY_FIRST)
    shoot(shoot(s, "fighter", "short_bow"), "thief", "short_bow").end_fight()
    assert (s.carried("fighter", "arrow"), s.carried("thief", "arrow")) == (4, 0)


def test_shots_outside_a_fight_are_gathered_when_time_passes_and_count_for_no_later_fight():
    s = shoot(shoot(shooters(), "fighter", "short_bow"), "mage", "dagger")
    assert s.do(PassTime(s.game.clock.token, "1 turn")).carried("mage", "dagger") == 1
    shoot(s.start(PARTY_FIRST), "fighter", "short_bow").end_fight()
    assert s.carried("fighter", "arrow") == 3


def test_an_empty_quiver_allows_no_shot():
    s = shoot(shooters(), "fighter", "short_bow", 5)
    assert s.refused(attack("fighter", "orc", "short_bow:shot")).rule == "ammunition"


def test_with_the_switch_off_shots_are_not_counted():
    assert shoot(shooters(ammunition="off"), "fighter", "short_bow", 6).carried("fighter", "arrow") == 5
