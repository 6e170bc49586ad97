"""The sheet and the log show what is in force."""

import pytest

from rules.bx.characters.creation import CreateCharacter
from rules.bx.characters.sheet import adventurer_sheet
from rules.state.afflictions import Condition
from rules.state.bx import Rolled
from rules.state.effects import Modify
from tests.rules.table import ANN, BEN, Scene


def test_the_ac_tile_counts_the_spells_that_its_player_knows_of():
    ward = Modify(armour_class=2, against=("missile",)), Modify(armour_class=4, against=("melee",))
    known = [Condition("Shield", effects=ward), Condition("Warded", effects=(Modify(defence=1),))]
    s = Scene(ac="descending").set(
        "mage", conditions=[*known, Condition("Cursed", effects=(Modify(defence=-2),), hidden=True)]
    )
    tile = adventurer_sheet(s.game.book, s["mage"]).combat[0]
    assert (tile.text, tile.how) == ("3", "unarmoured 9; 3 with shield, warded, and 1 against missiles")
    assert s.view(ANN).row("mage").defence == "AC 3"


@pytest.mark.rule("creation")
def test_an_ability_trade_is_logged():
    s = Scene()
    s.game.rolled[ANN.seat] = Rolled([12] * 6, "six")
    s.do(CreateCharacter("six", "fighter", "Hal", trade={"str": 1, "wis": -2}), [4, 3, 3, 3], by=ANN)
    assert "Traded: STR 12 → 13, WIS 12 → 10" in s.read_by(BEN)
