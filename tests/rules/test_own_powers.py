"""What the GM writes is played: conditions, spells, monsters and items."""

import pytest

from rules.bx.monsters.own_monsters import SaveMonster
from rules.bx.prep.homebrew import SaveSpell
from rules.clock.passing import PassTime
from rules.combat.actions import Cast
from rules.health.conditions import AddCondition
from rules.prep.own_conditions import DeleteCondition, SaveCondition
from rules.prep.treasure import HandItem, SaveItem
from rules.state.effects import Damage, Heal, Impose, Modify, Power, Resist
from tests.rules.table import Scene

pytestmark = pytest.mark.rule("powers")
BURNING = SaveCondition("Burning", bars=("cast",), tags="Fire", effects=(Damage("1d4", when="each_round"),))


def only(entries):
    (key,) = entries
    return key


def test_a_condition_bars_and_hurts_each_round():
    s = Scene().foe().do(BURNING).do(AddCondition(["orc"], "burning"))
    assert not s["orc"].can("cast")
    s.do(PassTime(s.game.clock.token, "1 round"), [3])
    assert s["orc"].hp == 7


def test_a_conditions_effect_cannot_come_at_once_nor_its_name_be_taken():
    assert "each round" in Scene().refused(SaveCondition("Burning", effects=(Damage(),))).message
    assert "taken" in Scene().refused(SaveCondition("blind")).message


def test_one_of_the_books_conditions_is_changed_and_put_back():
    s = Scene().foe().do(SaveCondition("Prone", existing="prone", effects=(Modify(defence=-3),)))
    plain = s.needs("fighter", "orc")
    assert s.do(AddCondition(["orc"], "prone")).needs("fighter", "orc") == plain - 3
    assert not s.do(DeleteCondition("prone")).game.book.conditions


def test_a_condition_that_a_spell_gives_is_not_deleted():
    s = Scene().do(BURNING)
    key = only(s.game.book.conditions)
    s.do(SaveSpell("Kindle", "magic_user", 1, powers=(Power(effects=(Impose(key),)),)))
    assert "see Kindle" in s.refused(DeleteCondition(key)).message


def test_a_spell_heals_and_does_its_other_effects():
    power = Power(effects=(Heal("1d4"), Modify(attack=2)))
    s = Scene().foe().do(SaveSpell("Vigour", "cleric", 1, duration="1 turn", text="Warmth.", powers=(power,)))
    key, plain = only(s.game.book.spells), s.needs("fighter", "orc")
    s.hurt("fighter", 5).prepare("cleric", key).do(Cast("cleric", key, ["fighter"]), [3])
    assert (s["fighter"].hp, s.needs("fighter", "orc"), s.game.book.spells[key].text) == (8, plain - 2, "Warmth.")


@pytest.mark.parametrize(
    ("powers", "why"),
    [((Power(), Power()), "name of its own"), ((Power(save="luck"),), "saves"), ((Power(duration="ages"),), "length")],
)
def test_a_spell_that_could_not_be_played_is_refused(powers, why):
    assert why in Scene().refused(SaveSpell("Odd", "cleric", 1, powers=powers)).message


def test_a_copied_monster_has_the_powers_that_it_is_given():
    hide = Power(name="Hide", trigger="always", effects=(Resist(to=("fire",)),))
    s = Scene().do(SaveMonster(name="Imp", like="gargoyle", harmed_only_by="magic", powers=(hide,)))
    key = only(s.game.library)
    assert s.game.library[key].sheet.powers == (hide,)
    assert s.do(SaveMonster(name="Big imp", entry=key)).game.library[key].sheet.powers == (hide,)


def test_an_item_is_handed_over_with_its_powers_and_its_charges_rolled():
    mending = Power(name="Mending", effects=(Heal("2"),))
    s = Scene().do(SaveItem("Bone of mending", "Bone", powers=(mending,), charges="2d4", users="Cleric"))
    key = only(s.game.library)
    s.do(SaveItem("Knucklebone", "Bone", entry=key)).do(HandItem(key, "cleric"), [3, 4])
    truth = s["cleric"].pack.items[-1].truth
    assert (truth.name, truth.powers, truth.charges, truth.users) == ("Knucklebone", (mending,), 7, ("cleric",))
    assert "between 1 and" in s.refused(SaveItem("Bone", "Bone", charges="1d4-2")).message
