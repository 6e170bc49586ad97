"""A view bars a control for the reason that its command would give."""

import pytest

from rules.combat.actions import Rescue
from rules.combat.attacks import Attack
from rules.combat.movement import Move
from rules.gear.inventory import SetCoins
from tests.rules.table import ANN, BEN, FOES_FIRST, PARTY_FIRST, Scene


@pytest.mark.rule("round")
def test_attack_is_barred_until_the_phase_of_a_weapon_that_is_carried():
    s = Scene("classic").foe().give("fighter", "short_bow").give("fighter", "arrow", 5).start(PARTY_FIRST)
    barred = s.view(ANN).cards["fighter"].barred["attack"]
    assert (barred.reason, barred.overrulable) == (s.refused(Attack(["fighter"], ["orc"]), by=ANN).message, True)
    card = s.advance().view(ANN).cards["fighter"]
    assert (card.barred["attack"], card.weapon) == (None, "short_bow:shot")
    assert [each.name for each in card.weapons if not each.barred] == ["Short bow"]


@pytest.mark.rule("rescue")
def test_on_the_foes_turn_first_aid_is_barred_and_a_player_is_offered_the_order():
    s = Scene().foe().start(FOES_FIRST).hurt("fighter", 10)
    assert [(each.label, each.barred) for each in s.view(BEN).alerts[0].rescues] == [("Order: First aid", None)]
    aid = s.view().alerts[0].rescues[0]
    assert aid.barred.reason == s.refused(Rescue("cleric", "fighter"), by=BEN).message == "It is not Cleric's turn."
    assert s.advance().view(BEN).alerts[0].rescues[0].barred is None


def test_a_weapon_that_the_class_may_not_use_is_barred_and_not_the_one_chosen():
    card = Scene("classic").foe().give("mage", "sword").view().cards["mage"]
    assert [each.name for each in card.weapons if each.barred] == ["Sword"]
    assert card.weapon == "dagger"


@pytest.mark.rule("encumbrance")
def test_a_move_of_0_ft_is_barred_and_says_why():
    s = Scene().do(SetCoins("fighter", {"gp": 5_000})).foe().start(PARTY_FIRST)
    moves = [each for each in s.view(ANN).cards["fighter"].offers if isinstance(each.command, Move)]
    assert {each.barred.reason.split(":")[0] for each in moves} == {"Fighter is overloaded"}
