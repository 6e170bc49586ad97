"""What a room holds. Every room here was made up for these tests."""

import random

import pytest

from rules.gear.lists import read_list
from rules.state.book import Book
from vtt.readers.adventures.contents import find_tables, read_contents

ORC = "AC 6, HD 1, #AT 1, D 1-6, ML 8"


def who(text, whole=""):
    return [(each.count, each.name) for each in read_contents(text, whole).monsters]


def loot(text):
    return read_contents(text).loot.splitlines()


@pytest.mark.parametrize(
    ("text", "bands"),
    [
        ("Three wolves doze by the fire.", [(3, "Wolf")]),
        ("(5) hungry, caged ghouls rattle the bars.", [(5, "Ghoul")]),
        ("Monster: 4 x Giant Rat", [(4, "Giant Rat")]),
        ("Encounter: Beetles, Fire (3) Treasure: None.", [(3, "Fire Beetle")]),
        ("Kobolds x7, gambling.", [(7, "Kobold")]),
        ("2d4 stirges roost above, and 2-8 goblins below.", [("2d4", "Stirge"), ("2d4", "Goblin")]),
        ("A pair of harpies and half a dozen lizard men argue.", [(2, "Harpy"), (6, "Lizard Man")]),
        ("An orc guards the door.", [(1, "Orc")]),
        ("Six goblins and 2 goblin archers wait here.", [(6, "Goblin"), (2, "Goblin Archer")]),
        ("The ogre sleeps on a heap of furs.", [(1, "Ogre")]),
        ("A **gelatinous cube** fills the passage.", [(1, "Gelatinous Cube")]),
        ("Green slime clings to the ceiling.", [(1, "Green Slime")]),
        ("Eight skeletons stand in niches, and attack intruders.", [(8, "Skeleton")]),
        ("One gnoll has the key. Four gnolls sleep here. The gnolls are drunk.", [(4, "Gnoll")]),
        ("Two dead elves lie here, and 3 ghouls feed on them.", [(3, "Ghoul")]),
        ("The bones of a mule lie here, and an owlbear gnaws them.", [(1, "Owlbear")]),
        ("**7** Bugbears (2) sleep here.", [(2, "Bugbear")]),
        ("12 Troll. The door is barred.", [(1, "Troll")]),
        ("### 4. Minotaur\nIt is hungry.", [(1, "Minotaur")]),
        ("7. Lair: 15 Tomb Grubs. 3 Barrels. Two Silver Rings.", [(15, "Tomb Grub")]),
        ("A band of kobolds has dug in.", [("4d4", "Kobold")]),
        ("Encounter: Lizards, Gecko (2)", [(2, "Gecko")]),
        ("Kobolds: 8, all asleep.", [(8, "Kobold")]),
        ("Lifting the lid wakes the wight within.", [(1, "Wight")]),
        ("Yellow mold covers the chest.", [(1, "Yellow Mold")]),
        ("A 2 headed troll stands guard.", [(1, "Troll")]),
        ("Six orks keep three boarhounds.", [(6, "Ork"), (3, "Boarhound")]),
        ("Encounter: Snakes, Cobra (4)", [(4, "Cobra")]),
        ("Bunks for 2d4+4 ratlings, 1d6 barrels and two smugglers.", [("2d4+4", "Ratling"), (2, "Smuggler")]),
        ("Ulf keeps his surly pet owlbear in this chamber.", [(1, "Owlbear")]),
        ("The ogre chief uses this cave.", [(1, "Ogre Chief")]),
        ("3. KENNEL: 6 dire wolves.", [(6, "Dire Wolf")]),
    ],
)
def test_monsters_are_counted_from_prose(text, bands):
    assert who(text) == bands


@pytest.mark.parametrize(
    "text",
    [
        "A statue of a red dragon fills the apse.",
        "Murals depict six dwarves fighting a troll.",
        "The lintel is carved with two gargoyles.",
        "Three dead goblins block the door.",
        "Four orcs lie dead on the stairs.",
        "The corpses of two bandits hang from a beam.",
        "A skeleton is slumped against the wall.",
        "Three skeletons lie chained to the floor.",
        "Shadows dance on the walls. A shadow falls across the altar.",
        "A goblin dagger and three orc skulls are on the shelf.",
        "Noise brings the 4 hobgoblins from room 9.",
        "The two ogres in #12 hear any fight.",
        "This was once the den of an owl bear.",
        'A sign reads "Beware of the three trolls below".',
        "A medium chest stands on a giant table.",
        "There is a 1 in 6 chance of an encounter with 1d6 orcs.",
        "### 2. Goblin Kitchen\nIt is cold and empty.",
        "A sword +1, +3 against trolls.",
        "The web holds a desiccated elf.",
        "The spray does 1d6 points of damage, and 2d4 flasks burst.",
        "Two statues guard the gate.",
    ],
)
def test_one_that_is_dead_carved_or_elsewhere_does_not_count(text):
    assert who(text) == []


@pytest.mark.parametrize(
    ("text", "bands"),
    [
        (f"Two orcs watch the gate, and more sleep inside.\n5 Orcs: {ORC}", [(5, "Orc")]),
        (f"Three hungry orcs ({ORC}) play dice.", [(3, "Orc")]),
        (f"3 orcs guard the door ({ORC}).", [(3, "Orc")]),
        (f"Four orcs sleep here.\n\n**Orc:** {ORC}", [(4, "Orc")]),
        (f"Five orcs sleep here.\n\n{ORC}", [(5, "Orc")]),
        (f"**Mire Imps (3):** {ORC}", [(3, "Mire Imp")]),
        ("Mire Imp: AC 6, HD 1, hp 4, 3, 2, D 1-6", [(3, "Mire Imp")]),
        (f"In the vat are 2 troll fingers ({ORC}).", [(2, "Troll Finger")]),
        (f"The warden and two guards sit here.\nOrc Warden: {ORC}\n2 Orcs: {ORC}", [(1, "Orc Warden"), (2, "Orc")]),
        (f"Two orcs ({ORC}) keep a black bear.", [(2, "Orc"), (1, "Black Bear")]),
        (f"### 3. Well\nTwo mire imps hide here.\n\n#### Mire Imp\n{ORC}", [(2, "Mire Imp")]),
        ("Two mire imps hide here.\n\n**Mire Imp**\n\n- AC: 6\n- HD: 1\n- Morale: 7", [(2, "Mire Imp")]),
        ("Two mire imps hide.\n\n| | Mire Imp |\n|-|-|\n| AC | 6 |\n| HD | 1 |\n| Morale | 7 |", [(2, "Mire Imp")]),
        ("#### Mire Imp\n\n4 HP, 1 Armor, 8 STR, 14 DEX, 9 WIL, claws (d6)", [(1, "Mire Imp")]),
        (f"Nine bandits follow Red Wat (F3, {ORC}).", [(1, "Red Wat"), (9, "Bandit")]),
        (f"Here lives Osk, a 5th level magic-user ({ORC}).", [(1, "Osk")]),
        (f"1d6 Wandering Orcs: {ORC}", []),
    ],
)
def test_a_stat_line_and_its_prose_count_once(text, bands):
    assert who(text) == bands


def test_hit_points_are_read_from_tick_boxes():
    [band] = read_contents("2 Orcs: AC 14, HD 1, Dam 1d6, XP 25 ea.\nHP 3 ☐☐☐ 2 ☐☐\nThey have 9 gp.").monsters
    assert (band.sheet.ac, band.sheet.hp) == (6, [3, 2])


def test_a_trap_in_the_room_gives_its_monster_no_power():
    [band] = read_contents(f"Mire Imp: {ORC}.\n\nThe lock has a needle: save vs poison or die.").monsters
    assert (band.sheet.powers, band.sheet.notes) == ([], "")


def test_figures_come_from_an_appendix_before_the_bestiary():
    room = "1. Two mire imps ride a wolf."
    imps, wolf = read_contents(room, f"{room}\n\n## Monsters\n\n### Mire Imp\n\n{ORC}").monsters
    assert (imps.count, imps.sheet.ac, wolf.key, wolf.sheet) == (2, 6, "normal_wolf", None)


def test_an_appendix_is_not_in_the_last_room():
    last = f"2. A dry well, with a rope that is still sound.\n\nMire Imp: {ORC}"
    assert who(last, f"1. Two mire imps.\n\n{last}") == []


def test_a_rooms_title_is_not_its_monsters_name():
    room = f"1. GUARD ROOM: 6 kobold guards ({ORC})."
    assert who(room, room) == [(6, "Kobold Guard")]


@pytest.mark.parametrize(
    ("text", "band", "warning"),
    [
        ("Several orcs live here.", ("2d4", "Orc"), "Orc: the text gives no number, so 2d4 is used."),
        ("Four mudlings lurk here.", (4, "Mudling"), "Mudling has no stat line, and is not in the bestiary."),
        ("2 zombie hounds.", (2, "Zombie Hound"), "Zombie Hound has no stat line, so it takes the figures of Zombie."),
    ],
)
def test_a_guess_is_warned_of(text, band, warning):
    assert (who(text), read_contents(text).warnings) == ([band], [warning])


@pytest.mark.parametrize(
    ("text", "coins"),
    [
        ("Under the seat: 41 gp, 2,310 sp, and 80cp.", {"gp": 41, "sp": 2310, "cp": 80}),
        ("A sack holds 250 gold pieces and two hundred silver coins.", {"gp": 250, "sp": 200}),
        ("One jar has 30 GP, and another 12 g.p. and 5 pp.", {"pp": 5, "gp": 42}),
        ("A pouch (25 gp) hangs from a nail.", {"gp": 25}),
        ("Treasure: a dagger, 300sp, 10gp.", {"gp": 10, "sp": 300}),
        ("The chest holds a rope, 30 gp and a ruby worth 500 gp.", {"gp": 30}),
        ("Three bandits sit here. Each has 4 sp.", {"sp": 12}),
        ("A tapestry (200 gp) hangs over 3 gold rings and 20 silver bars.", {}),
        ("The reeve offers a reward of 500 gp.", {}),
        ("She will pay 10 gp for each tail. Beds are 2 sp per night.", {}),
        (f"Orc: {ORC}.\nTreasure: 30 gp.", {"gp": 30}),
        ("Two brooches worth 400 and 700 gp, and 3 gems (10, 50, and 100 gp).", {}),
        ("The coffer holds 3d6 gp.", {}),
    ],
)
def test_coins_are_told_from_values_and_payments(text, coins):
    assert read_contents(text).coins == coins


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Six orcs sleep here. Each has 1d6 sp.", ["6d6 sp"]),
        ("Five bandits (spear, 1d4 gp each) camp here.", ["5d4 gp"]),
        ("A Potion of Mud to Stone stands here.", ["potion = Potion of Mud to Stone"]),
        ("The body has 35 gp, a silver dagger and a map.", ["35 gp", "silver dagger"]),
        ("Under it is a box with 3 opals (20 gp each).", ["3 opals (20 gp each)"]),
        ("Amid the straw are six vials of holy water and 5 gp.", ["5 gp", "6 vials of holy water"]),
        ("The urn holds 2d6 × 100 cp.", ["2d6x100 cp"]),
        ("There is a silk cushion on it which is worth 200 gp.", ["silk cushion (200 gp)"]),
        ("The idol has two green gems for eyes (each worth 1,250 gp).", ["2 green gems (1250 gp each)"]),
        ("A jade comb lies in the dust. It is worth 40 gp.", ["jade comb (40 gp)"]),
        ("The silver bell on the altar is worth 15 gp.", ["silver bell (15 gp)"]),
        ("In the ash are three 50 gp garnets.", ["3 garnets (50 gp each)"]),
        ("Four fine, red robes are being used as beds, each worth 5 gp.", ["4 fine red robes (5 gp each)"]),
        ("An ivory crown (900 gp) rests on the skull.", ["ivory crown (900 gp)"]),
        ("Old oak throne, gnomish work, 300gp.", ["Old oak throne (300 gp)"]),
        ("Oil (a flask) and 200 gp worth of spices.", ["spices (200 gp)"]),
        ("A +1 long sword and 12 arrows +1 hang here.", ["long sword = Long sword +1", "12 arrows = Arrows +1"]),
        ("Two *potions of healing* stand on a shelf.", ["2 potion = Potion of healing"]),
        ("She holds a wand of cold (7 charges).", ["wand = Wand of cold: 7 charges"]),
        ("A scroll of sleep is tucked in a boot.", ["scroll = Scroll of sleep"]),
        ("A ring of mushrooms grows round a bag of flour. Spears get +1 to hit.", []),
        ("The crate contains 6 torches, a crowbar and some dust.", ["6 torches", "crowbar"]),
        ("The chest holds:\n\n- 40 gp\n- a lantern\n- a pearl (100 gp)", ["40 gp", "lantern", "pearl (100 gp)"]),
    ],
)
def test_loot_has_a_line_for_each_thing(text, lines):
    assert loot(text) == lines
    assert len(read_list(Book("classic"), "\n".join(lines))) == len(lines)


@pytest.mark.parametrize(
    ("text", "traps"),
    [
        (
            "A chest stands here. Its lock is trapped. Save vs poison or die. It holds rags.",
            ["Its lock is trapped. Save vs poison or die."],
        ),
        (
            "A covered pit lies ahead (2-in-6, 1d6 damage). A tripwire fires darts for 1d4 damage.",
            ["A covered pit lies ahead (2-in-6, 1d6 damage).", "A tripwire fires darts for 1d4 damage."],
        ),
        ("Cold air. Trap: Falling block: 1d10 damage.", ["Falling block: 1d10 damage."]),
        ("Opening the lid releases gas: save or sleep.", ["Opening the lid releases gas: save or sleep."]),
        ("**4) TRAPPED HALL:** Midway, a pit drops open.", ["Midway, a pit drops open."]),
        ("- Pit trap.\n- Effect: 1d6 damage.\n- Stench: save or retch.", ["Pit trap. Effect: 1d6 damage."]),
        ("The floor gives way, for a fall of 20' (2d6).", ["The floor gives way, for a fall of 20' (2d6)."]),
        ("This is a trapped stair, over a pit.", ["This is a trapped stair, over a pit."]),
        ("The chest is locked, but not trapped.", []),
        ("A trap door leads down. A moth is trapped in a jar.", []),
        ("The lever disarms the trap in room 6.", []),
        ("The walls are bare, save for a spear that falls if touched.", []),
    ],
)
def test_a_trap_keeps_the_words_that_give_its_figures(text, traps):
    assert read_contents(text).traps == traps


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("A secret door is behind the arras. The secret door opens inwards.", 1),
        ("A concealed hatch leads down. Another secret door leads east.", 2),
        ("The rug hides a trapdoor.", 1),
        ("There are no secret doors here.", 0),
        ("> You have heard tales of secret tunnels.\n\nIt is empty.", 0),
    ],
)
def test_each_secret_door_is_found_once(text, count):
    assert len(read_contents(text).secret_doors) == count


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("The secret door to D4 is trapped with a ward.", "A secret door"),
        ("Behind the faded arras is a concealed door to room 9.", "A secret door behind the faded arras"),
        ("A hidden tunnel in the north wall leads to the vault.", "A secret tunnel in the north wall"),
    ],
)
def test_a_secret_doors_words_give_nothing_else_away(text, told):
    assert read_contents(text).secret_doors == [told]


def test_what_a_table_may_give_is_not_in_the_room():
    found = read_contents("A troll sits here.\n\nIn its bag (d4):\n1. 3 rats\n2. 10 gp\n3. A potion of healing\n4. Mud")
    assert ([each.name for each in found.monsters], found.loot) == (["Troll"], "")


def test_any_jumble_of_a_keys_words_is_read_into_loot_that_can_be_given():
    words = """a the 3 0 1d6 0d0 9-2 99999999 two dozen of and with each worth gp gold orcs giant guard lurk trap potion
    +1 sword ring chest holds ( ) , . : = ; ** | Wandering d4 roll é ² AC_5 HD_2 hp_3"""
    pieces = [each.replace("_", " ") for each in words.split()]
    pieces += ["\n", "\n\n", "\n1. ", "\n2. ", "\n- ", "\n# ", "\n> ", "\t", "\n|-|-|\n"]
    chance = random.Random(1)
    for _ in range(400):
        text = " ".join(chance.choices(pieces, k=chance.randint(1, 40)))
        found = read_contents(text, text)
        assert len(read_list(Book("classic"), found.loot)) == len(found.loot.splitlines()), text
        assert all(each.name and each.count for each in found.monsters), text
        assert all(0 <= each.start < each.end <= len(text) for each in find_tables(text)), text


def test_a_room_of_a_long_adventure_keeps_its_contents():
    room = "Three wolves guard 40 gp."
    found = read_contents(room, room + "\n\n" + "The wind blows over the moor.\n" * 11_000)
    assert ([each.count for each in found.monsters], found.coins) == ([3], {"gp": 40})


def test_a_callout_holds_its_whole_trap_and_says_where_its_door_is():
    found = read_contents(
        "The bats wake when the trap is set off.\n\n"
        "> [!warning] Trap: Loose Slab\n> - Tips under a heavy load\n> - 1d6 damage\n\n"
        "> [!tip] Secret door\n> - Northern wall\n> - Opens to the word *ash*\n\n"
        "> [!note] Air\n> - Damp"
    )
    assert found.traps == ["Loose Slab: Tips under a heavy load. 1d6 damage."]
    assert found.secret_doors == ["A secret door in the northern wall"]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("A pouch (4x 25gp agates, 2x 10gp beads).", ["4 agates (25 gp each)", "2 beads (10 gp each)"]),
        ("A wool hanging depicting the fall of a king, worth 90 gp.", ["wool hanging (90 gp)"]),
        ("A bent, but otherwise sound harp. It has been gilded. Worth 60 gp.", ["bent sound harp (60 gp)"]),
        ("The idol accepts 500 gp, and accepts a potion of healing.", []),
        ("Offerings of 30 gp lie on the altar.", ["30 gp"]),
    ],
)
def test_a_price_goes_to_the_thing_and_an_asking_is_no_find(text, lines):
    assert loot(text) == lines


@pytest.mark.parametrize(
    ("text", "bands"),
    [
        (f"A sallow mumbler wallows in this trough: {ORC}", [(1, "Sallow Mumbler")]),
        (f"Three Ash Newts guard this stair. {ORC}", [(3, "Ash Newt")]),
    ],
)
def test_a_stat_line_after_a_sentence_is_named_for_its_subject(text, bands):
    assert who(text) == bands
