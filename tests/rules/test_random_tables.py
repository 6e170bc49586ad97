from random import Random

import pytest

from rules.bx.monsters.own_monsters import SaveMonster
from rules.dice import Chance
from rules.engine import play, system_of
from rules.exploration.places import SavePlace, SetWanderingTable, StockPlace
from rules.exploration.wandering import MeetWanderers, RollWanderers
from rules.prep.naming import monsters_in, names_of
from rules.prep.rolling import BringOnDrawn, RollTable
from rules.prep.rows import read_rows, written
from rules.prep.shelf import DropEntry
from rules.prep.tables import SaveTable
from rules.refusal import Refusal
from rules.state.book import Book
from tests.rules.table import ANN, GM, Scene

rule = pytest.mark.rule
NAMES = names_of(system_of(Book("house")).bestiary({}))


def table(rows, die=""):
    scene = Scene().do(SaveTable("Omens", rows, die))
    return scene, next(iter(scene.game.library.values()))


def result(rows, dice, die="", **fields):
    scene, omens = table(rows, die)
    return scene.do(RollTable(omens.id, **fields), dice).game.watch.drawn.text


@pytest.mark.parametrize(
    ("rows", "die"),
    [
        ("Crows\nRain\nSilence", "1d3"),
        ("01–40 Crows\n41-00 Rain", "1d100"),
        ("2-6. Crows\n7-12. Rain", "2d6"),
        ("11-36 Crows\n41-66 Rain", "1d66"),
        ("25% Crows\n100% Rain", ""),
    ],
)
def test_the_die_follows_from_the_rows(rows, die):
    omens = table(rows)[1]
    assert (omens.die.removeprefix("1"), omens.faults) == (die.removeprefix("1"), ())


def test_a_table_reads_back_as_it_is_written_for_editing():
    omens = table("-1 or less Flees\n0 -2 to hit\n1-11 - waits\n12+", "2d6")[1]
    assert read_rows(omens.die, written(omens)) == (omens.die, list(omens.rows))
    assert omens.rows[1].text == "-2 to hit"


def test_gaps_overlaps_and_idle_rows_are_reported():
    scene, omens = table("1-3 Orcs\n3-5 Rats\n7-8 Ghoul\n9 Dragon", "d8")
    assert omens.faults == (
        "Gap: no row for 6.",
        "Overlap: more than one row for 3.",
        "Out of reach: 1d8 cannot give 9.",
    )
    assert "Gap" in scene.read_by(GM)


@pytest.mark.parametrize(
    ("rows", "die", "error"),
    [
        ("1 Crows\nRain", "", "has no number"),
        ("4-2 Crows", "d6", "backwards"),
        ("25% Crows\n2 Rain", "", "needs a chance"),
        ("25% Crows", "d6", "take no die"),
        ("2 or less Crows\n3+ Rain", "", "Name the die"),
        ("", "", "from 1 to 1,000 rows"),
    ],
)
def test_unclear_rows_are_refused(rows, die, error):
    assert error in Scene().refused(SaveTable("Omens", rows, die)).message


@rule("tables")
@pytest.mark.parametrize(
    ("text", "dice", "shown"),
    [
        ("[[1d6 * 1000]] cp.", [3], "3,000 cp."),
        ("2d6+1 crows and 1d4 × 10 gp", [1, 2, 4], "4 crows and 40 gp"),
        ("Crows (2-8)", [1, 4], "Crows (5)"),
        ("HD 1-1, AC 7 [12], rooms 3-5, 1-2 on a 2-in-6", [], "HD 1-1, AC 7 [12], rooms 3-5, 1-2 on a 2-in-6"),
        ("1d4 bats wake on a 1-2 on d6, or 5+ on 1d8", [3], "3 bats wake on a 1-2 on d6, or 5+ on 1d8"),
        ("Roll 1d6: on a 1, it falls", [], "Roll 1d6: on a 1, it falls"),
        ("[[nonsense]] and [nothing] and 999d6", [], "[[nonsense]] and [nothing] and 999d6"),
    ],
)
def test_dice_in_an_entry_are_rolled(text, dice, shown):
    assert result(f"1 {text}", [1, *dice]) == shown


@rule("tables")
def test_overlaps_gaps_and_modifiers():
    rows = "1-3 Crows\n3-4 Rain\n6 Silence"
    assert [result(rows, [face]) for face in (3, 5)] == ["Crows · Rain", "No row for 5."]
    assert result(rows, [6], modifier=3) == "Silence"
    assert result("2 or less Fury\n3+ Calm", [1, 2], "2d6", modifier=-4) == "Fury"


@rule("tables")
def test_each_row_of_a_treasure_table_has_its_own_chance():
    assert result("25% Copper\n30% Silver\n50% Gems", [25, 31, 1]) == "Copper · Gems"
    assert result("25% Copper", [26]) == "Nothing."


def test_a_table_rolls_those_that_it_names_and_one_click_brings_the_monsters():
    scene, omens = table("1 1d4 goblins with [pets]")
    scene.do(SaveTable("Pets", "A wolf\nA goose")).do(RollTable(omens.id), [1, 2, 1])
    [alert] = scene.view().alerts
    assert (alert.text, scene.view(ANN).alerts, scene.read_by(ANN)) == ("2 goblins with A wolf", [], "")
    scene.do(alert.offers[0].command, [1] * 4)
    assert sorted(each.name for each in scene.game.roster()[4:]) == ["Goblin", "Goblin", "Normal Wolf"]
    assert "passed" in scene.refused(BringOnDrawn(alert.offers[0].command.token)).message


def test_an_open_roll_keeps_the_names_of_other_tables_back():
    scene, omens = table("1 You hear [Lies]")
    scene.do(SaveTable("Lies", "a bell")).do(RollTable(omens.id, openly=True), [1, 1])
    assert "You hear a bell" in scene.read_by(ANN)
    assert "Lies" not in scene.read_by(ANN)


def test_tables_that_name_each_other_stop():
    scene, omens = table("1 " + "[Omens] " * 200)
    [line] = play(scene.game, GM, RollTable(omens.id), Chance.seeded(1)).entries
    assert len(line.text) < 12_000
    assert any(each.startswith("Stopped") for each in line.secret)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Beetle, Fire 5", [("fire_beetle", 5)]),
        ("3 hungry lizard men and an ogre", [("lizard_man", 3), ("ogre", 1)]),
        ("Orcs (4), Zombies ×2", [("orc", 4), ("zombie", 2)]),
        ("Elves, 30 ft away", [("elf", None)]),
        ("2 dwarves in the shadows", [("dwarf", 2)]),
        ("50 gp guarded by [Ghoul]", [("ghoul", None)]),
        ("A chest of medium size", []),
    ],
)
def test_monsters_are_found_by_name(text, found):
    assert monsters_in(NAMES, text) == found


def crypt(scene):
    scene.do(SavePlace(name="Crypt"))
    [scene.game.crawl.place] = scene.game.places
    return scene.game.crawl.place


@rule("wandering")
def test_a_places_table_comes_before_the_general_one():
    scene, omens = table("Dripping water")
    scene.do(SetWanderingTable(omens.id)).do(RollWanderers(), [1])
    assert scene.view().alerts[0].text == "Dripping water"
    scene.do(scene.view().alerts[0].offers[0].command)
    hag = scene.do(SaveMonster(name="Mire hag", hit_points="9, 8")).entries[0].about
    bog = scene.do(SaveTable("Bog", "Here are 2 mire hags")).entries[0].about
    scene.do(SetWanderingTable(bog, crypt(scene))).do(RollWanderers(), [1])
    assert [band.monster for band in scene.game.watch.coming.bands] == [hag]
    scene.do(MeetWanderers(scene.game.watch.token, hidden=True), [3, 3])
    assert [each.hp for each in scene.game.roster()[4:]] == [9, 8]


@rule("tables")
def test_monsters_rolled_on_one_table_wait_while_another_is_rolled():
    scene, omens = table("Here are 2 orcs")
    bog = scene.do(SaveTable("Bog", "Here are 3 goblins")).entries[0].about
    for entry in (omens.id, bog, bog):
        scene.do(RollTable(entry), [1])
    orcs, goblins = scene.view().alerts
    assert (orcs.title, goblins.title) == ("Rolled: Orc ×2", "Rolled: Goblin ×3")
    assert scene.do(orcs.offers[0].command, [3, 4]).view().alerts == [goblins]


def test_what_a_place_uses_cannot_be_deleted():
    scene = Scene().do(SaveMonster(name="Goblin"))
    own, place = scene.entries[0].about, crypt(scene)
    assert scene.do(StockPlace(place, "goblin")).view().crawl.lurking == "Goblin ×1"
    assert "Crypt uses Goblin" in scene.refused(DropEntry(own)).message
    assert scene.do(StockPlace(place)).do(DropEntry(own)).game.library == {}


def test_any_table_that_can_be_saved_can_be_rolled():
    pieces = ["[", "]", "[[", "]]", "Omens", "d", "d6", "d0", "1", "00", "9999", "-", "–", "+", "%", "×", "/", "!", "²"]
    pieces += [" ", " ", "\n", "\n1 ", "orcs", "(", ")", ","]
    random, game, rolled = Random(7), Scene().game, 0
    for seed in range(300):
        rows, die = "".join(random.choices(pieces, k=random.randint(1, 30))), random.choice(["", "d6!", "2d6-3", "d66"])
        try:
            saved = play(game, GM, SaveTable("Omens", rows, die), Chance.seeded(seed))
        except Refusal:
            continue
        command = RollTable(saved.entries[0].about, modifier=random.randint(-2, 2))
        rolled += bool(play(saved.game, GM, command, Chance.seeded(seed)).game.watch.drawn)
    assert rolled > 100
