"""The model itself, on made-up powers. The book's own entries have their own tests."""

import pytest

from rules.clock.passing import PassTime
from rules.combat.powers import AnswerPower, SetPowers, UsePower
from rules.effects.describing import played, power_words
from rules.health.conditions import AddCondition
from rules.state.effects import Cure, Damage, Heal, Impose, Modify, Power, Resist, Ruling, Targets
from tests.rules.table import ANN, Scene, attack

pytestmark = pytest.mark.rule("powers")
SOME = Targets(who="some")
BREATH = Power(
    name="Fire breath", targets=SOME, save="breath", uses=1, effects=(Damage("2d6", "fire", on_save="half"),)
)


def with_powers(*powers, **stats):
    return Scene().foe(powers=powers, **stats)


def always(*effects):
    return Power(name="Nature", trigger="always", effects=effects)


def test_a_breath_is_rolled_once_saved_against_alone_and_used_up():
    s = with_powers(BREATH).do(UsePower("orc", "breath", ["fighter", "cleric"]), [3, 4]).save(20).save(1)
    assert (s["fighter"].hp, s["cleric"].hp) == (7, 3)
    assert "no fire breath left" in s.refused(UsePower("orc", "breath", ["fighter"])).message
    s.do(PassTime(s.game.clock.token, "1 day")).do(UsePower("orc", "breath", ["mage"]), [1, 1])
    assert "2d6" not in s.read_by(ANN)


@pytest.mark.parametrize(
    ("how", "lost"), [("immune", 0), ("half", 3), ("less_a_die", 6), ("more_a_die", 9), ("double", 14)]
)
def test_resistances(how, lost):
    s = with_powers(BREATH).foe("imp", hp=20, powers=(always(Resist(to=("fire",), how=how)),))
    assert s.do(UsePower("orc", "breath", ["imp"]), [1, 6, 1])["imp"].hp == 20 - lost


def test_only_the_named_kinds_are_affected_and_the_weakest_first():
    targets = Targets(who="some", hit_dice="3", never=("undead",), most_hd=4)
    s = with_powers(Power(name="Lull", targets=targets, effects=(Impose("asleep"),)))
    s.foe("a", hd="3").foe("b", hd="2").foe("c", hd="1").foe("d", tags=("undead",))
    s.do(UsePower("orc", "lull", ["a", "b", "c", "d"]))
    assert [key for key in "abcd" if s[key].is_helpless] == ["b", "c"]


def test_a_hit_brings_damage_for_two_rounds():
    burn = Power(name="Burning", trigger="hit", duration="2 rounds", effects=(Damage("2", when="each_round"),))
    s = with_powers(burn).attack("orc", "fighter", [19, 1]).do(PassTime("start", "1 turn"))
    assert (s["fighter"].hp, s["fighter"].conditions) == (5, [])


def test_a_hold_ends_when_its_source_falls():
    s = with_powers(Power(name="Grip", trigger="hit", effects=(Impose("entangled", ends=("source_falls",)),)))
    s.attack("orc", "fighter", [19, 1])
    assert "cannot attack" in s.refused(attack("fighter", "orc")).message
    assert s.hurt("orc", 10)["fighter"].can("attack")


def test_healing_each_round_runs_in_and_out_of_a_fight():
    s = with_powers(always(Heal("3", when="each_round"))).hurt("orc", 8)
    assert s.start([6, 1]).next_round()["orc"].hp == 5
    s = with_powers(always(Heal("3", when="each_round"))).hurt("orc", 8)
    assert s.do(PassTime("start", "1 turn"))["orc"].hp == 10


def test_a_modifier_counts_only_against_what_it_names():
    s = with_powers(always(Modify(defence=2, against=("missile",))), ac=9)
    assert s.needs("fighter", "orc") == 10
    assert with_powers(always(Modify(defence=2, against=("person",)))).needs("fighter", "orc") == 12


def test_a_power_that_needs_judgement_asks_the_gm_alone():
    s = with_powers(Power(name="Gaze", trigger="round", targets=SOME, effects=(Impose("petrified"),))).start()
    assert ([each.title for each in s.view().alerts], s.view(ANN).alerts) == (["Orc: gaze"], [])
    assert s.do(AnswerPower(s.game.owed()[0].token, ["mage"]))["mage"].is_helpless


def test_a_cure_lifts_what_has_its_tag():
    s = with_powers(Power(name="Touch", effects=(Cure(("paralysis",)),)))
    s.do(AddCondition(["mage"], "Paralyzed")).do(AddCondition(["mage"], "Blind")).do(UsePower("orc", "touch", ["mage"]))
    assert [each.key for each in s["mage"].conditions] == ["blind"]


def test_a_ruling_rolls_its_dice_for_the_gm():
    s = with_powers(Power(name="Call", targets=Targets(who="none"), effects=(Ruling("[1d4] wolves come."),)))
    assert s.do(UsePower("orc", "call"), [3]).entries[-1].text.endswith("3 (1d4) wolves come.")
    assert "wolves" not in s.read_by(ANN)


@pytest.mark.parametrize(
    "power", [Power(name="A", save="luck"), Power(name="A", duration="ages"), Power(name="A", effects=(Damage("2d"),))]
)
def test_a_power_that_could_not_be_played_is_refused(power):
    assert Scene().foe().refused(SetPowers("orc", (power,))).message


def test_words_and_how_much_is_played():
    book = Scene().game.book
    assert power_words(book, BREATH) == "Save against breath; 1 a day: 2d6 fire damage (half on a save)."
    label, ruling = Power(effects=(Impose("Glowing"),)), Power(effects=(Ruling("It talks."),))
    assert [played(book, each) for each in ([BREATH], [BREATH, ruling], [label, ruling])] == ["all", "part", "none"]
