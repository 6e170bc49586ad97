from statistics import mean

import pytest

from rules.bx.prep.hoards import Hoard, RollTreasure, _figures
from rules.dice import Chance
from rules.engine import apply
from rules.exploration.places import LootPlace, SavePlace
from rules.gear.loot import GiveLoot
from rules.prep.treasure import HandItem, HandParcel, SaveItem, SaveParcel
from tests.rules.table import ANN, GM, Scene

pytestmark = pytest.mark.rule("treasure-types")


def last(scene):
    return scene.game.library[scene.entries[0].about]


def wyrmtooth(**fields):
    return Scene().do(SaveItem(**{"name": "Wyrmtooth", "face": "Notched sword", "bonus": 2} | fields))


def test_an_own_item_works_before_it_is_known():
    scene = wyrmtooth(note="Hums near dragons")
    scene.do(HandItem(last(scene).id, "fighter"))
    blade = scene["fighter"].pack.items[-1]
    assert (blade.ware, blade.truth.bonus, blade.truth.note) == ("sword", 2, "Hums near dragons")
    assert "Notched sword" in scene.read_by(ANN)
    assert not any(word in scene.read_by(ANN) + repr(scene.view(ANN)) for word in ("Wyrmtooth", "Hums"))


def test_an_own_potion_hides_what_it_works_as():
    scene = wyrmtooth(name="Hag's milk", face="Grey flask", ware="healing_potion", bonus=0)
    [flask] = scene.do(HandItem(last(scene).id)).game.stash.items
    assert (flask.ware, flask.true_ware) == ("potion", "healing_potion")


def test_loot_names_own_items_notes_and_spells():
    loot = "wyrmtooth\nAsh wand = Wand of fear: 12 charges\nScroll = Cleric scroll: Light, Bless"
    blade, wand, scroll = wyrmtooth().do(GiveLoot(loot)).game.stash.items
    assert (blade.name, blade.truth.name) == ("Notched sword", "Wyrmtooth")
    assert (wand.truth.name, wand.truth.charges) == ("Wand of fear", 12)
    assert scroll.writing.spells == ["c_light", "c_bless"]


def test_a_parcel_waits_in_a_place_until_it_is_looted():
    scene = Scene().do(SavePlace(name="Crypt", loot="5 gp")).do(SaveParcel("Chest", "1,200 gp\n3 × Gem (50 gp)"))
    [crypt], chest = scene.game.places, last(scene).id
    assert scene.do(HandParcel(chest, crypt)).game.library[chest].gone_to == "Crypt"
    stash = scene.do(LootPlace(crypt)).game.stash
    assert (stash.coins, stash.items[0].ware, stash.items[0].count) == ({"gp": 1205}, "gem", 3)


def test_type_c_die_by_die():
    copper, silver, electrum, gems, jewellery = [20, 7], [31], [11], [25, 3, 1, 4, 20], [1, 1, 6, 6, 1]
    magic = [10, 16, 5, 71, 2]
    scene = Scene().do(RollTreasure("c"), copper + silver + electrum + gems + jewellery + magic)
    assert last(scene).loot.splitlines() == [
        "7,000 cp",
        "2 × Gem (10 gp)",
        "Gem (1,000 gp)",
        "Jewellery (1,300 gp)",
        "Potion = Potion of healing",
        "Sword = Sword +1",
    ]
    assert "worth 2,390 gp" in scene.read_by(GM)
    assert scene.read_by(ANN) == ""


def test_an_empty_hoard_and_an_unknown_type_save_nothing():
    assert Scene().do(RollTreasure("L"), [51]).game.library == {}
    assert "A to V" in Scene().refused(RollTreasure("W")).message


def hoards(count, expert=False):
    t = apply(Scene().game, GM, SaveParcel("Any", "1 gp"), Chance.seeded(3))
    return (Hoard(t, expert) for _ in range(count))


@pytest.mark.parametrize(("letter", "printed"), [("A", 18_000), ("D", 3_900), ("G", 23_000), ("M", 50_000), ("T", 17)])
def test_hoards_come_near_the_printed_average(letter, printed):
    assert mean(hoard.add(letter) or hoard.gold() for hoard in hoards(600)) == pytest.approx(printed, rel=0.12)


def test_every_magic_item_can_be_handed_over():
    [hoard] = hoards(1, expert=True)
    for kind in (row.text for row in _figures().tables["magic"]):
        assert sum(row.expert for row in _figures().tables[kind]) == 100
        for row in _figures().tables[kind]:
            for item in Scene().do(GiveLoot("\n".join(hoard.written_out(row.text)))).game.stash.items:
                assert item.truth.name in row.text or "{" in row.text
                assert not item.truth.identified
                assert item.ware or kind in ("oddment", "ring", "wand")
                assert bool(item.writing) == ("spells}" in row.text)
