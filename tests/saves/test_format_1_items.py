"""A format 1 campaign's magic items were only names and notes."""

import msgspec

from rules.combat.item_use import UseItem
from rules.state.items import Pack
from tests.rules.table import CAT, FAIL, Scene
from vtt.formats.format_2_items import recognise_items
from vtt.formats.upgrade import SavedGame, encode


def upgraded(preset="house", **item):
    things = {"book": {"preset": preset}, "creatures/mage": {"pack": {"items": [{"id": "it", **item}]}}}
    saved, s = SavedGame({key: encode(thing) for key, thing in things.items()}), Scene().foe(hp=30)
    recognise_items(saved)
    s["mage"].pack = msgspec.convert(saved["creatures/mage"]["pack"], Pack)
    return s


def test_a_found_wand_keeps_its_secret_and_its_charges():
    s = upgraded(name="Wand", found=True, truth={"name": "Wand of fire balls", "note": "7 charges"})
    s.do(UseItem("mage", "it", targets=["orc"]), [2] * 6 + [FAIL], by=CAT)
    truth = s["mage"].pack.items[0].truth
    assert (s["orc"].hp, truth.charges, truth.note, truth.identified) == (18, 6, "", False)


def test_a_wand_that_was_written_on_the_sheet_is_known():
    [wand] = upgraded(name="Wand of fire balls: 7 charges")["mage"].pack.items
    assert (wand.known_name, wand.truth.key, wand.truth.charges) == ("Wand of fire balls", "wand_of_fire_balls", 7)


def test_magic_arms_that_were_written_on_the_sheet_can_be_wielded_and_worn():
    for name, ware in (("Sword +1", "sword"), ("Shield +1", "shield")):
        [item] = upgraded(name=name)["mage"].pack.items
        assert (item.ware, item.truth.bonus) == (ware, 1)


def test_other_things_are_left_alone():
    assert upgraded(name="Healing potion", ware="healing_potion")["mage"].pack.items[0].truth is None
    assert upgraded("three-d6", name="Wand of cold")["mage"].pack.items[0].truth is None
