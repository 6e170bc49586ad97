"""An attack whose `weapon` is a way to attack that needs no roll, such as a breath, uses that power."""

import pytest

from rules.bx.monsters.own_monsters import SaveMonster
from rules.combat.attacks import Attack, Ready
from rules.visibility.rows import profile
from tests.rules.monsters import facing, marks
from tests.rules.table import FAIL, FOES_FIRST, GM, PASS, Scene, attack

pytestmark = pytest.mark.rule("powers")


def test_a_dragons_second_weapon_is_its_breath_on_every_target():
    s = facing("red_dragon", hp=8).do(Attack(["it"], ["fighter", "cleric"], "1")).save(FAIL).save(PASS)
    assert (s["fighter"].hp, s["cleric"].hp) == (92, 6)


def test_it_spends_the_action_and_one_of_three_uses():
    s = facing("red_dragon", hp=8).start(FOES_FIRST)
    s.overrule(attack("it", "fighter", "1")).save(PASS)
    assert s["it"].turn.action == "attack"
    for _ in range(2):
        s.overrule(attack("it", "fighter", "1")).save(PASS)
    assert "no fire breath left" in str(s.end_fight(keep_foes=True).refused(attack("it", "fighter", "1")))


def test_a_breath_can_be_readied():
    s = facing("red_dragon", hp=8, preset="house").start(FOES_FIRST).do(Ready("it", "The door opens", "1"))
    assert s.do(Attack(["it"], ["fighter"], readied=True)).save(FAIL)["fighter"].hp == 92


@pytest.mark.parametrize(
    ("key", "weapon"), [("vampire_7_hd", "1"), ("devil_swine", "2"), ("dryad", ""), ("nixie", "1")]
)
def test_a_charm_takes_the_first_target(key, weapon):
    s = facing(key).do(Attack(["it"], ["fighter", "cleric"], weapon)).save(FAIL)
    assert (marks(s, "fighter"), s.saves) == (["Charmed"], [])


def test_a_mediums_spell_goes_to_the_gm():
    assert "For you to rule on" in facing("medium").attack("it", "fighter", [], "1").read_by(GM)


def test_each_written_line_keeps_its_number():
    s = Scene().do(SaveMonster(name="Wyrm", attacks="breath (2d6)\nbite (1d8)"))
    (entry,) = s.game.library.values()
    s._add("it", entry.sheet, 10, side="Foes")
    assert [each.key for each in profile(s.game.book, s["it"]).weapons] == ["1"]
    assert s.attack("it", "fighter", [2, 3], "0").save(FAIL)["fighter"].hp == 5
