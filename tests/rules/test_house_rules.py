"""Options, presets and a campaign's own classes, weapons and spells."""

import pytest

from rules.bx.characters.editing import EditSheet
from rules.bx.prep import homebrew
from rules.bx.prep.homebrew import DeleteHomebrew, SaveClass, SaveSpell, SaveWeapon, level_lines, read_levels
from rules.bx.tables import BASE_CLASSES
from rules.combat.actions import Cast
from rules.party.house_rules import SetOptions
from rules.state.book import Book
from tests.rules.table import FAIL, Scene

rule = pytest.mark.rule


@pytest.mark.parametrize(
    ("preset", "choices"),
    [
        ("house", "6 free bleeding hit-die bandage drop-or-venom bonus on on"),
        ("mortal-wounds", "10 phases mortal level bandage venom bonus on off"),
        ("bleeding-out", "6 free bleeding hit-die none drop-or-die hits off on"),
        ("classic", "10 phases dead d3 none die hits off off"),
    ],
)
def test_each_preset_makes_its_choices(preset, choices):
    keys = ("round", "order", "zero-hp", "rest", "first-aid", "poison", "natural-20", "cover", "defensive")
    assert [Book(preset).choice(key) for key in keys] == choices.split()


def test_one_option_changes_alone_and_a_preset_fills_them_all_in():
    s = Scene().do(SetOptions({"cover": "off"}))
    assert s.game.book == Book("house", {"cover": "off"})
    assert s.do(SetOptions(preset="classic")).game.book == Book("classic")


@pytest.mark.parametrize("options", [{"cover": "maybe"}, {"moonlight": "on"}, {"game": "three-d6"}])
def test_an_unknown_option_or_choice_is_refused(options):
    assert not Scene().refused(SetOptions(options)).overrulable


@rule("classes")
@rule("from-behind")
def test_an_assassin_made_like_a_thief_backstabs():
    s = Scene().foe().do(SaveClass("Assassin", like="thief", levels="0 1d6 18 13 14 13 16 15"))
    [key] = s.game.book.classes
    assert s.do(EditSheet("fighter", key)).needs("fighter", "orc", behind=True) == 5


@rule("classes")
@pytest.mark.parametrize("key", BASE_CLASSES)
def test_a_level_table_reads_back_as_it_is_shown(key):
    assert read_levels(level_lines(BASE_CLASSES[key])) == BASE_CLASSES[key].levels


@rule("classes")
@pytest.mark.parametrize("levels", ["", "strong", "0 1d6 19 1 2 3 4 5\n0 2d6 19 1 2 3 4 5"])
def test_a_bad_level_table_is_refused(levels):
    assert "level" in Scene().refused(SaveClass("Bard", levels=levels)).message.lower()


def test_a_new_weapon_deals_its_dice():
    s = Scene().foe(hp=20).do(SaveWeapon("Flail", "2d6", qualities=["melee"]))
    [key] = s.game.book.wares
    assert s.give("fighter", key).attack("fighter", "orc", [15, 6, 5], key)["orc"].hp == 9
    assert "range" in s.refused(SaveWeapon("Bolas", "1d2", qualities=["missile"])).message


@rule("spellcasting")
def test_a_new_spell_deals_its_damage_and_leaves_its_condition():
    s = Scene().foe().do(SaveSpell("Frost", "magic_user", 1, damage="1d4", save="spells", condition="Numb"))
    [key] = s.game.book.spells
    s.prepare("mage", key).do(Cast("mage", key, ["orc"]), [3, FAIL])
    assert (s["orc"].hp, s["orc"].conditions[0].name) == (7, "Numb")


@rule("spellcasting")
def test_missiles_still_need_a_target_when_their_damage_is_edited_away():
    s = Scene().do(SaveSpell("Sparks", "magic_user", 1, "m_magic_missile")).prepare("mage", "m_magic_missile")
    assert s.refused(Cast("mage", "m_magic_missile")).rule == "spellcasting"


@pytest.mark.parametrize(
    ("shelf", "limit", "save"),
    [
        ("classes", "MOST_CLASSES", SaveClass),
        ("wares", "MOST_WEAPONS", lambda name, **more: SaveWeapon(name, "1d6", qualities=["melee"], **more)),
        ("spells", "MOST_SPELLS", lambda name, **more: SaveSpell(name, "cleric", 1, **more)),
    ],
)
def test_full_homebrew_can_be_edited_and_a_deletion_makes_room(monkeypatch, shelf, limit, save):
    monkeypatch.setattr(homebrew, limit, 1)
    s = Scene().do(save("First"))
    (key,) = getattr(s.game.book, shelf)
    assert "Delete one first" in s.refused(save("Second")).message
    s.do(save("Renamed", existing=key)).do(DeleteHomebrew(key)).do(save("Second"))
