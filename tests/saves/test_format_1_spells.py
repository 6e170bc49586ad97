"""A format 1 campaign's own spells, and the book's that it changed, still do what they did."""

import msgspec

from rules.state.book import Book
from tests.rules.spells import cast
from tests.rules.table import FAIL, PASS, Scene
from vtt.formats.format_2_spells import spells_to_powers
from vtt.formats.upgrade import SavedGame, encode


def upgraded(key, **flat):
    spell = {"key": key, "name": "Old", "list": "magic_user", "level": 1, **flat}
    saved, s = SavedGame({"book": encode({"preset": "house", "spells": {key: spell}})}), Scene().foe()
    spells_to_powers(saved)
    s.game.book = msgspec.convert(saved["book"], Book)
    return s


def test_damage_for_each_level_is_halved_by_a_save():
    s = upgraded("own_1", damage="1d4", damage_per_level=True, save="spells", halves=True)
    assert cast(s, "own_1", "orc", [4, 2, PASS], level=2)["orc"].hp == 7


def test_one_that_heals_keeps_its_other_effects_and_its_duration():
    s = cast(upgraded("own_1", heals="1d4", attack=2, duration="2 turns").hurt("fighter", 5), "own_1", "fighter", [3])
    assert (s["fighter"].hp, s.needs("fighter", "orc")) == (8, 8)
    assert s["fighter"].conditions[0].until == s.game.clock.now + 1_200


def test_a_changed_hold_person_holds_only_persons():
    s = upgraded("m_hold_person", save="spells", condition="Held").foe("dragon", like="red_dragon")
    cast(s.foe("thug", like="bandit"), "m_hold_person", "thug dragon", [FAIL])
    assert (s["thug"].is_helpless, s["dragon"].is_helpless) == (True, False)


def test_one_of_the_books_that_had_no_figures_takes_the_books_powers():
    assert not cast(upgraded("m_web"), "m_web", "orc", [1, 1])["orc"].can("move")
