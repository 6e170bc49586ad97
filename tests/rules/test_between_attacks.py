"""What carries over from one attack to the next, and what an attack or a cure leaves behind."""

import pytest

from rules.camp.rest import Rest
from rules.combat.attacks import Attack, Ready
from rules.combat.declarations import Declare
from rules.combat.ending import EndFight
from rules.combat.item_use import UseItem
from rules.state.afflictions import Fall
from rules.state.bx import NaturalAttack
from tests.rules.table import ANN, CAT, FOES_FIRST, PARTY_FIRST, Scene


@pytest.mark.rule("from-behind")
def test_a_foe_is_unaware_for_one_attack_only():
    s = Scene().foe().attack("thief", "orc", [2], behind=1, mounted=1)
    assert s.view(CAT).cards["thief"].situation == {"mounted": 1}


@pytest.mark.rule("mounted")
def test_a_rider_stays_mounted_when_the_target_dies():
    s = Scene().foe(hp=1).foe("goblin").attack("fighter", "orc", [15, 4], mounted=1, towering=1)
    assert s.view(ANN).cards["fighter"].situation == {"mounted": 1}


@pytest.mark.rule("readied-attack")
def test_a_readied_attack_uses_the_weapon_that_was_readied():
    s = Scene().foe().give("fighter", "short_bow").give("fighter", "arrow", 5).start(PARTY_FIRST)
    s.do(Ready("fighter", "it moves", "short_bow:shot"), by=ANN).do(Attack(["fighter"], ["orc"], readied=True), [2])
    assert (s.entries[0].text, s.carried("fighter", "arrow")) == ("Fighter misses Orc (short bow).", 4)


@pytest.mark.rule("spellcasting")
def test_a_hit_that_deals_no_damage_spoils_a_declared_spell():
    s = Scene().foe(routines=((NaturalAttack("touch", ""),),)).prepare("mage", "m_sleep").start()
    s.do(Declare("mage", "m_sleep")).advance(FOES_FIRST).attack("orc", "mage", [15])
    assert (s["mage"].hp, s["mage"].turn.spell_lost) == (10, True)


@pytest.mark.rule("bleeding-out")
def test_healing_treats_someone_whose_maximum_is_one_hit_point():
    def stabilised():
        return Scene().set("mage", hp=1, max_hp=1, fall=Fall("stabilised")).give("cleric", "healing_potion")

    assert stabilised().do(UseItem("cleric", "healing_potion", "mage"), [3]).health("mage") == (1, None)
    s = stabilised()
    assert s.do(Rest(s.game.clock.token), [2]).health("mage") == (1, None)


@pytest.mark.rule("xp-at-camp")
def test_foes_killed_before_the_first_round_are_worth_their_xp():
    s = Scene().foe(hp=1, xp=25)
    assert s.refused(EndFight(s.game.clock.token)).message == "No fight is going on."
    after = s.attack("fighter", "orc", [15, 4]).view().aftermath
    assert (after.won, after.xp) == (True, 25)
    s.do(EndFight(after.token))
    assert ([each.xp for each in s.game.awards.values()], s.view().aftermath.due) == ([25], False)
