from types import SimpleNamespace

import pytest

from rules.combat.actions import Cast
from rules.exploration.examining import tell_of_items
from rules.gear.inventory import EditItem, Equip, Give
from rules.gear.loot import SetTruth
from tests.rules.table import ANN, Scene, attack
from tests.rules.test_magic_arms import hand, held

pytestmark = pytest.mark.rule("cursed-items")
PARTINGS = [
    lambda item: Equip("fighter", item, on=False),
    lambda item: EditItem("fighter", item, count=0),
    lambda item: Give("fighter", "stash", item),
]


def cursed(loot="Sword = Sword -1, cursed"):
    s = Scene().foe(hp=30)
    return s, hand(s, loot)


@pytest.mark.parametrize("part", PARTINGS)
def test_a_sword_can_be_put_down_until_it_is_fought_with(part):
    s, sword = cursed()
    s.do(part(sword), by=ANN)
    assert not (held(s, sword) and held(s, sword).equipped)


@pytest.mark.parametrize("part", [*PARTINGS, lambda item: attack("fighter", "orc", "sword")])
def test_the_first_try_shows_the_curse_and_the_next_is_refused(part):
    s, sword = cursed()
    assert "curse" not in s.attack("fighter", "orc", [2]).read_by(ANN)
    assert held(s.do(part(sword), by=ANN), sword).equipped
    assert "it is cursed" in s.read_by(ANN)
    assert "is cursed" in s.refused(part(sword), by=ANN).message


def test_armour_sticks_once_its_wearer_is_attacked_and_gives_way_to_no_other():
    s, mail = cursed("Chainmail = Chainmail -2, cursed")
    s.give("fighter", "leather").attack("orc", "fighter", [2]).do(Equip("fighter", "leather"), by=ANN)
    assert (held(s, mail).equipped, held(s, "leather").equipped) == (True, False)


def test_anything_else_sticks_once_it_is_worn():
    s, ring = cursed("Ring = Ring of woe, cursed")
    assert held(s.do(Equip("fighter", ring, on=False), by=ANN), ring).equipped


def test_a_bow_can_be_shot_with_the_sword_still_in_hand():
    s, sword = cursed()
    s.attack("fighter", "orc", [2]).do(Equip("fighter", sword, on=False), by=ANN)
    s.give("fighter", "short_bow").give("fighter", "arrow").do(attack("fighter", "orc", "short_bow:shot"), [2], by=ANN)
    assert held(s, sword).equipped


def test_remove_curse_frees_the_bearer_and_the_item_stays_cursed():
    s, sword = cursed()
    s.attack("fighter", "orc", [2]).set("cleric", level=6).prepare("cleric", "c_remove_curse")
    s.do(Cast("cleric", "c_remove_curse", ["fighter"])).do(Give("fighter", "stash", sword), by=ANN)
    assert s.game.stash.items[0].truth.cursed


def test_the_gm_can_overrule_a_curse_or_take_it_off():
    s, sword = cursed()
    s.attack("fighter", "orc", [2]).do(Equip("fighter", sword, on=False)).refused(Equip("fighter", sword, on=False))
    assert not held(s.overrule(Equip("fighter", sword, on=False)), sword).equipped
    s.do(Equip("fighter", sword)).do(SetTruth("fighter", sword, "Sword", bonus=-1))
    assert not held(s.do(Equip("fighter", sword, on=False), by=ANN), sword).equipped


def test_cursed_armour_passes_for_plus_one_until_its_first_fight():
    s, mail = cursed("Chainmail = Chainmail -2, cursed")
    t = SimpleNamespace(book=s.game.book, say=lambda *words, **fields: None)
    tell_of_items(t, "identity", [held(s, mail)])
    assert (held(s, mail).known_name, s.needs("orc", "fighter")) == ("Chainmail +1", 12)
    tell_of_items(t, "identity", [held(s.attack("orc", "fighter", [2]), mail)])
    assert held(s, mail).known_name == "Chainmail -2, cursed"


@pytest.mark.parametrize(
    ("face", "truth"),
    [("Sword", "Sword -2, cursed"), ("Sword", "Sword +1, +3 vs undead"), ("Shield", "Shield, cursed: makes AC 9")],
)
def test_a_fight_with_an_unknown_item_reads_as_with_a_plain_one(face, truth):
    def seen(loot):
        s = Scene().foe(like="zombie", hp=99)
        hand(s, loot)
        s.do(attack("fighter", "orc"), [19, 4], by=ANN).attack("orc", "fighter", [1])
        return s.read_by(ANN), s.view(ANN).sheets["fighter"], s.view(ANN).cards["fighter"]

    assert seen(f"{face} = {truth}") == seen(face)
