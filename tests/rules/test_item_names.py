import random

import pytest

from rules.bx.characters.abilities import ABILITIES
from rules.bx.characters.newcomers import BringCharacter
from rules.bx.magic.grimoires import Decipher
from rules.bx.magic.spellbook import READ_MAGIC
from rules.gear import names
from rules.gear.inventory import AddItem, EditItem, Equip
from rules.gear.lists import read_list, split_list
from rules.gear.loot import GiveLoot, Identify, SetTruth
from rules.gear.wares import wares
from rules.prep.treasure import SaveItem
from rules.refusal import Refusal
from rules.state.book import Book
from rules.state.bx import Learned
from rules.state.items import Item, Truth, Ware
from tests.rules.table import ANN, CAT, GM, Scene

pytestmark = pytest.mark.rule("item-names")
BOOK = Book("house")


def written(text):
    return Scene().do(AddItem("fighter", text), by=ANN)["fighter"].pack.items[1:]


def looted(text):
    return Scene().do(GiveLoot(text)).game.stash.items


def imported(text):
    newcomer = BringCharacter(
        name="Hild", character_class="fighter", level=1, hp=5, scores=dict.fromkeys(ABILITIES, 10), gear=text
    )
    return Scene().do(newcomer).game.roster()[-1].pack.items


def wearing(name):
    scene = Scene().foe().do(AddItem("fighter", name), by=ANN)
    item = scene["fighter"].pack.items[-1].id
    return scene.do(Equip("fighter", item), by=ANN), item


@pytest.mark.parametrize("way_in", [written, looted, imported])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Chain mail, Longsword, Longbow, Leather armor", "chainmail sword long_bow leather"),
        ("3 torches, healing potion", "torch*3 healing_potion"),
        ("Plate mail & shield; crossbow + 20 bolts", "plate_mail shield crossbow quarrel*20"),
        ("flint & steel, Stakes (3) and mallet, Thief’s tools", "tinder_box stakes thieves_tools"),
        ("Axe, battle; Sword, short; Rations, iron; Sack (large)", "battle_axe short_sword iron_ration large_sack"),
        ("Rations (iron, 7 days), one week's rations", "iron_ration*7 ration*7"),
        ("hooded lantern, 2 pints of oil, 50' of rope, 10 foot pole", "lantern oil*2 rope pole"),
        ("Sling with 20 stones; quiver of 12 arrows", "sling sling_bullet*20 - arrow*12"),
        ("a quarterstaff and three silver daggers.", "staff silver_dagger*3"),
        ("Torch x3\nSpikes: 12\n2 Potions of Healing", "torch*3 spike*12 healing_potion*2"),
        ("two handed sword, 2 handed sword, Sword (1d8+1)", "two_handed_sword two_handed_sword sword"),
        ("Dagger +2, +3 against orcs, goblins and kobolds", "dagger+2"),
        ("+1 plate, Sword+1, flaming, Mace −1, cursed, Hammer +2", "plate_mail+1 sword+1 mace-1 war_hammer+2"),
        ("Shield (+1 AC), Elven mail (chainmail), Scale mail (chainmail)", "shield chainmail chainmail"),
        ("Weapons: Battleaxe 50, Armor: chain mail armor", "battle_axe chainmail"),
        ("Armor, leather; Mail, chain; oil, lantern", "leather chainmail oil lantern"),
        ("Torches: 6, a couple of spikes, 2 hand axes [+3 to hit; 1d6+1]", "torch*6 spike*2 hand_axe*2"),
        ("Silver plate; Chain (10 ft); Bolt of silk; Scroll case; Statue with a spear", "- - - - -"),
        ("a large, ornately carved table, worth 500 gp", "-"),
        ("500 gp gem; 3 rubies (50 gp each); Gem, 10 gp", "gem gem*3 gem"),
    ],
)
def test_a_list_reads_the_same_wherever_it_is_written(way_in, text, expected):
    def told(item):
        return f"{item.ware or '-'}{f'*{item.count}' * (item.count > 1)}{f'{item.truth.bonus:+}' if item.truth else ''}"

    assert " ".join(map(told, way_in(text))) == expected


def test_every_ware_is_known_by_its_own_name():
    for each in wares(BOOK):
        [thing] = read_list(BOOK, each.name.upper())
        assert names.meaning(BOOK, thing.name) == (each, 0, True)


def test_homebrew_comes_before_a_lookalike():
    flail = Ware(key="own_flail", name="Flail", kind="weapon", damage="1d6")
    assert names.meaning(Book("house", wares={flail.key: flail}), "Spiked flails +1") == (flail, 1, False)


@pytest.mark.parametrize(
    ("name", "needs"),
    [("Chain mail", 14), ("Leather armor", 12), ("Shield +1", 12), ("Ring of protection +1", 11), ("Cloak +1", 11)],
)
def test_written_in_armour_protects(name, needs):
    assert wearing(name)[0].needs("orc", "fighter") == needs


def test_a_written_in_sword_puts_its_bonus_on_attacks():
    scene, sword = wearing("Sword +1")
    assert (scene.needs("fighter", "orc", sword), scene.needs("orc", "fighter")) == (9, 10)


@pytest.mark.parametrize("name", ["Sword +1", "Flail", "Katar +1"])
def test_a_weapon_that_works_as_nothing_is_no_armour(name):
    scene = Scene().foe()
    scene["fighter"].pack.items.append(Item("old", name, equipped=True, truth=Truth(bonus=1)))
    assert scene.needs("orc", "fighter") == 10


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("Scale mail", "Scale mail (the nearest is chainmail)."),
        ("Chian mail", "Chian mail (the nearest is chainmail)."),
        ("Scimitar +1", "Scimitar +1 (the nearest is sword)."),
        ("2 bat wings, soap", "Bat wings and Soap."),
    ],
)
def test_an_unknown_name_says_so(name, told):
    assert f"No effect in the rules: {told}" in Scene().do(AddItem("fighter", name), by=ANN).read_by(ANN)


@pytest.mark.parametrize("mending", [{"ware": "chainmail"}, {"name": "Chain mail"}])
def test_an_unknown_item_is_put_right(mending):
    scene, item = wearing("Chian mail")
    assert scene.needs("orc", "fighter") == 10
    assert scene.do(EditItem("fighter", item, **mending), by=ANN).needs("orc", "fighter") == 14


def test_a_named_sword_is_still_a_sword():
    assert Scene().do(EditItem("fighter", "sword", "Wolfsbane"), by=ANN).carried("fighter", "sword") == 1


def test_a_new_name_does_not_test_for_a_secret():
    plain, secret = Scene(), Scene().do(SetTruth("fighter", "sword", "Doom", 2))
    for scene in (plain, secret):
        scene.do(EditItem("fighter", "sword", "Sword +1"), by=ANN)
    assert (plain.view(ANN), plain.read_by(ANN)) == (secret.view(ANN), secret.read_by(ANN))


def test_only_the_gm_draws_on_the_library():
    scene = Scene().do(SaveItem("Wyrmtooth", "Notched sword", bonus=2))
    assert scene.do(AddItem("fighter", "wyrmtooth"), by=ANN)["fighter"].pack.items[-1].truth is None
    assert scene.do(AddItem("fighter", "wyrmtooth"))["fighter"].pack.items[-1].truth.bonus == 2


def test_a_true_name_in_the_library_may_look_like_a_list():
    scene = Scene().do(SaveItem("Two Moons, Sword and Shield", "Odd sword"))
    assert [item.name for item in scene.do(GiveLoot("two moons, sword and shield")).game.stash.items] == ["Odd sword"]


def test_dice_and_coins_in_loot():
    loot = "2d10 gp\n1d6 × 100 sp, 1,200 gold pieces and 5 p.p.\n1d4 arrows"
    stash = Scene().do(GiveLoot(loot), [7, 8, 3, 2]).game.stash
    assert (stash.coins, stash.items[0].count) == ({"gp": 1215, "sp": 300, "pp": 5}, 2)
    assert Scene().do(AddItem("fighter", "pouch with 25 gp"))["fighter"].pack.coins == {"gp": 25}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1.200 gp", "whole number"),
        ("10000 arrows", "9,999"),
        ("x" * 201, "200 characters"),
        ("rope, " * 600, "500 things"),
        ("= Sword +1", "before the ="),
    ],
)
def test_what_cannot_be_read_is_refused(text, cause):
    assert cause in Scene().refused(GiveLoot(text)).message


@pytest.mark.parametrize(
    ("line", "magical"),
    [
        ("Red stone = Ruby worth 500 gp", False),
        ("Old key = Key to the crypt", False),
        ("Band = Ring of gold", False),
        ("Scroll = Treasure map: leads to 2,000 gp", False),
        ("Black dagger = Silver dagger", False),
        ("Band = Ring of invisibility", True),
        ("Notched sword = Wyrmtooth", True),
        ("Glass globe = Crystal ball", True),
        ("Stick = Wand of cold, worth 5,000 gp", True),
    ],
)
def test_a_true_name_is_magical_only_if_it_says_so(line, magical):
    scene = Scene().do(GiveLoot(line))
    assert scene.game.stash.items[0].truth.magic == magical
    assert ("taken as not magical" in scene.read_by(GM)) != magical


@pytest.mark.parametrize(
    "line",
    [
        "Book = Spellbook of Zarn: Sleep, Web",
        "Spellbook: sleep and web",
        "Mouldy tome = Zarn's journal (Sleep, Web)",
        "Spell book containing Sleep, and Web.",
        "Scroll = Scroll of 2 spells: Sleep (1st level), Web",
    ],
)
def test_a_book_holds_the_spells_that_it_lists(line):
    scene = Scene().set("mage", spellbook=[Learned(READ_MAGIC)]).do(GiveLoot(line))
    [book] = scene.game.stash.items
    assert ": Sleep and Web." in scene.do(Decipher("mage", "stash", book.id), by=CAT).read_by(CAT)


def test_a_spell_that_nobody_knows_is_left_to_the_gm():
    scene = Scene().do(GiveLoot("Book = Spellbook: Sleep, Zarn's Itch"))
    assert scene.game.stash.items[0].writing.spells == ["m_sleep"]
    assert ("no spell called Zarn's Itch" in scene.read_by(GM), "Itch" in scene.read_by(CAT)) == (True, False)


def test_a_face_that_hides_a_weapon_works_once_it_is_identified():
    scene = Scene().do(GiveLoot("Long bundle = Spear +1"))
    [bundle] = scene.game.stash.items
    assert (bundle.ware, "only once identified" in scene.read_by(GM)) == ("", True)
    assert scene.do(Identify("stash", bundle.id)).game.stash.items[0].ware == "spear"


def test_a_true_name_gives_its_bonus():
    assert Scene().foe().do(SetTruth("fighter", "sword", "Sword +2")).needs("fighter", "orc") == 8


def test_any_text_is_read_or_refused():
    chance = random.Random(5)
    bits = [
        *"(),;:=+-×&'.\n",
        " ",
        " and ",
        " of ",
        " with ",
        "2",
        "d6",
        "gp",
        "sword",
        "scroll",
        "sleep",
        "a ",
        "½",
        "İ",
    ]
    read = 0
    for _ in range(1500):
        try:
            for each in split_list(BOOK, "".join(chance.choices(bits, k=chance.randint(1, 12)))):
                read += len([names.no_effect(BOOK, [thing.name]) for thing in read_list(BOOK, each)])
        except Refusal:
            continue
    assert read > 1000
