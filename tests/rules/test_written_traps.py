import pytest

from rules.exploration.written_traps import read_trap, trap_feature
from rules.state.effects import Damage, Envenom, Impose, Kill, Ruling


@pytest.mark.parametrize(
    ("words", "save", "effects"),
    [
        ("Covered pit, 20 ft deep", "", [Damage("2d6")]),
        ("A 10' x 10' pit, thirty feet deep.", "", [Damage("3d6")]),
        ("A 20’ deep pit with spikes that do an extra 1d4 damage", "", [Damage("2d6"), Damage("1d4")]),
        ("Trapdoor: a 20' fall (2–12 points)", "", [Damage("2d6")]),
        ("Blade, 1d8, save vs wands for half", "wands", [Damage("1d8", on_save="half")]),
        ("A block drops: save vs. Death Ray or take 2-8 damage", "death", [Damage("2d4")]),
        ("Jet of flame: DC 12 Dexterity save or 2d10 fire damage", "breath", [Damage("2d10", "fire")]),
        ("Bolt: one target, 1d10 force damage", "", [Damage("1d10")]),
        ("1d4 darts shoot out, for 1d3 damage per dart", "", [Damage("(1d4)*(1d3)")]),
        ("It fires (3) javelins, 1d6 damage each", "", [Damage("(3)*(1d6)")]),
        ("Needle: save vs. Poison at +2 or die in 1d4 turns", "", [Envenom("1d4 turns", 2)]),
        ("A dart does 1d4 damage; save vs poison or die", "", [Damage("1d4", on_save="full"), Envenom()]),
        ("Save vs poison or sleep for 1d6 turns", "poison", [Impose("asleep", duration="1d6 turns")]),
        ("The roof comes down: save vs paralysis or be killed", "paralysis", [Kill()]),
        ("It rings a bell", "", [Ruling(text="It rings a bell")]),
        ("Blade for 99d100 damage", "", [Ruling(text="Blade for 99d100 damage")]),
    ],
)
def test_what_it_does(words, save, effects):
    power = read_trap(words).power
    assert (power.save, list(power.effects), power.text) == (save, effects, words)


@pytest.mark.parametrize(
    ("words", "chance"),
    [
        ("A pit", 2),
        ("A pit (3-in-6)", 3),
        ("A pit opens on 1–4 on 1d6", 4),
        ("A pit, 50% chance", 3),
        ("A pit that always opens", 6),
        ("A pit, 1 in 6 to notice", 2),
    ],
)
def test_its_chance(words, chance):
    assert (read_trap(words).chance, read_trap(words).power.effects) == (chance, (Damage("1d6"),))


@pytest.mark.parametrize(
    ("words", "trigger"),
    [
        ("A trap door in the floor", "walk"),
        ("A pressure plate before the door", "walk"),
        ("A blade drops as the door opens", "open"),
        ("A covered pit lies inside the door", "walk"),
        ("A pit in front of the chest", "walk"),
        ("A pit drops whoever opens the door", "open"),
        ("A needle in the chest", "touch"),
    ],
)
def test_its_trigger(words, trigger):
    assert read_trap(words).trigger == trigger


def test_players_who_find_it_are_not_told_its_figures():
    assert trap_feature("a", "Fire Spray: DC 10 to find, 2d10 fire damage").text == "Fire Spray"
    assert trap_feature("a", "A spear shoots from the wall for 1d6").text == "A spear trap"


@pytest.mark.parametrize(
    ("words", "name", "attack"),
    [
        ("A trap fires (3) javelins, +7 to hit, for 1d6 each", "A spear trap", 7),
        ("The statue will fire a sling stone (THAC0 15) for 1d4", "A trap", 4),
        ("Arrows fire from the wall, attacking as a 3 HD monster, for 1d6", "An arrow trap", 2),
        ("A jet of fire: save at +2 or take 2d6", "A jet of fire", None),
        ("The urn spits fire for 2d6", "A burst of flame", None),
    ],
)
def test_its_name_and_its_bonus_to_hit(words, name, attack):
    assert (read_trap(words).power.name, read_trap(words).attack) == (name, attack)


def test_a_poison_gas_with_dice_and_no_save_does_only_those():
    assert read_trap("A cloud of poison gas (d6 damage)").power.effects == (Damage("1d6"),)


def test_a_traps_own_hit_points_are_not_its_damage():
    assert read_trap("Vines (AC 7 [12], 10 hp) squeeze for 1d4 damage").power.effects == (Damage("1d4"),)
