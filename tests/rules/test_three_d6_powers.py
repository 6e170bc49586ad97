"""The effects of the 3d6 game's spells, traits, manoeuvres and foes."""

import pytest
from msgspec.structs import replace

from rules.character_files.exporting import as_its_player_knows
from rules.character_files.importing import ImportCharacter
from rules.combat.actions import Cast
from rules.combat.powers import UsePower
from rules.roll_under.foes import SaveFoe, printed_foes
from rules.roll_under.knacks import SetKnackPowers
from rules.state.effects import Damage, Heal, Impose, Modify, Power, Targets
from tests.rules.table import ANN
from tests.rules.three_d6_table import ThreeD6Scene, three

pytestmark = pytest.mark.rule("three-d6-basics")
SCORCH = Power(name="Scorch", save="physical magic", effects=(Damage("1d6", on_save="half"),))
MEND = Power(name="Mend", effects=(Heal("1d4"),))


def knowing(kind, *powers):
    return ThreeD6Scene().foe().teach("brann", kind, "Trick").do(SetKnackPowers("brann", "trick", powers))


@pytest.mark.parametrize(
    ("dice", "hp"), [([*three(10), 6, *three(11)], 4), ([*three(10), 6, *three(10)], 7), (three(11), 10)]
)
def test_a_spell_takes_effect_if_it_is_cast_and_costs_its_mp_either_way(dice, hp):
    s = knowing("low_spell", SCORCH).do(Cast("brann", "trick", ["orc"]), dice, by=ANN)
    assert (s["orc"].hp, s.sheet().mp) == (hp, 9)


def test_a_spell_asks_for_its_target_and_has_the_use_that_is_named():
    s = knowing("high_spell", SCORCH, MEND).hurt("cleo", 5)
    assert "Choose a living target" in s.refused(Cast("brann", "trick"), by=ANN).message
    assert s.do(Cast("brann", "trick", ["cleo"], "mend"), [*three(10), 3], by=ANN)["cleo"].hp == 8


def test_a_manoeuvres_effects_come_only_with_its_own_hits():
    s = knowing("manoeuvre", Power(save="stun", duration="2 rounds", effects=(Impose("stunned"),)))
    s.attack("brann", "orc", [*three(10), 1])
    s.attack("brann", "orc", three(11), weapon="trick")
    assert s["orc"].can("attack")
    s.attack("brann", "orc", [*three(10), 1, *three(11)], weapon="trick")
    assert not s["orc"].can("attack")


def test_a_trait_is_always_at_work_or_is_used():
    tough = Power(trigger="always", effects=(Modify(defence=2),))
    s = knowing("trait", tough, replace(MEND, targets=Targets(who="self"), uses=1)).hurt("brann", 5)
    s.do(UsePower("brann", "mend"), [4], by=ANN)
    assert (s.sheet().defence, s["brann"].hp) == (2, 9)
    assert "no mend left" in s.refused(UsePower("brann", "mend"), by=ANN).message


def test_powers_travel_in_a_characters_file_and_are_checked():
    s = knowing("trait", Power(trigger="always", text="Slow. " * 50, effects=(Modify(attack=-1),)))
    exported = as_its_player_knows(s.game.book, s["brann"])
    s.do(ImportCharacter(replace(exported, name="Twin")))
    assert next(each for each in s.game.roster() if each.name == "Twin").sheet.powers == s["brann"].sheet.powers
    exported.sheet.knacks[0].powers = (Power(save="wands"),)
    assert "The saves are" in s.refused(ImportCharacter(exported)).message


def test_a_foe_keeps_its_powers_when_its_figures_are_edited():
    s = ThreeD6Scene().do(SaveFoe(name="Imp", powers=(SCORCH,)))
    (key,) = s.game.library
    assert s.do(SaveFoe(name="Imp", entry=key, body=12)).game.library[key].sheet.powers == (SCORCH,)


def printed(key):
    return ThreeD6Scene().foe(powers=printed_foes()[key].powers)


def test_the_wyrm_roars_once():
    s = printed("barrow_wyrm").do(UsePower("orc", "roar", ["brann", "cleo"]), [2]).save(*three(11)).save(*three(10))
    assert (s["brann"].can("attack"), s["cleo"].can("attack")) == (False, True)
    assert "no roar left" in s.refused(UsePower("orc", "roar", ["cleo"])).message


def test_the_well_wifes_charm_ends_with_her():
    s = printed("well_wife").do(UsePower("orc", "song", ["brann"])).save(*three(11))
    assert [each.key for each in s["brann"].conditions] == ["charmed"]
    assert not s.hurt("orc", 10)["brann"].conditions


def test_the_adders_bite_is_poisonous():
    s = printed("chalk_adder")
    s.attack("orc", "brann", [*three(10), 1])
    assert [each.name for each in s["brann"].venoms] == ["poison"]


def test_the_gleaner_feels_no_fear():
    s = printed("bone_gleaner").foe("wyrm", side="Others", powers=printed_foes()["barrow_wyrm"].powers)
    assert not s.do(UsePower("wyrm", "roar", ["orc"]), [2])["orc"].conditions
