import msgspec
import pytest

from rules.bx.monsters.adding import EditStats
from rules.bx.monsters.lairs import AddLair, lair_dice
from rules.bx.monsters.particulars import particulars, read_alignments
from rules.bx.monsters.treasure import RollMonsterTreasure, read_treasure
from rules.bx.tables import descriptions, stat_blocks
from rules.combat.ending import EndFight
from rules.combat.foes import AddMonsters, Rout
from rules.dice import Chance
from rules.engine import play, system_of
from rules.health.hit_points import ChangeHp
from rules.prep.treasure import HandParcel
from tests.rules.table import ANN, GM, Scene

pytestmark = pytest.mark.rule("lairs")
NOTHING = {"A": [100] * 8, "B": [100] * 7, "C": [100] * 6, "E": [100] * 7, "J": [100] * 2, "U": [100] * 6}
NOTHING["V"] = [100] * 7


def loot(scene):
    return [line for parcel in scene.game.library.values() for line in parcel.loot.splitlines()]


def foes(scene):
    return [each for each in scene.game.roster() if not each.is_character]


def test_every_monster_has_a_description_of_its_own_which_it_does_not_store():
    assert len({each.text for each in descriptions().values()}) == len(stat_blocks()) == 231
    for key, stats in stat_blocks().items():
        about = particulars(stats)
        assert about.alignment
        assert not about.other_treasure
        assert bool(lair_dice(stats.lair)) == bool(stats.lair)
        assert descriptions()[key].looks not in msgspec.json.encode(stats).decode()


@pytest.mark.parametrize(
    ("monster", "faces", "found"),
    [
        *((f"{kind}_giant", NOTHING["E"], ["5,000 gp"]) for kind in ("cloud", "fire", "frost", "hill", "stone")),
        ("storm_giant", [100, 100, 100, 25, 2, 100, 100, 100], ["7,000 gp"]),
        ("cyclops", NOTHING["E"], ["5,000 gp"]),
        ("ogre", NOTHING["C"], ["1,000 gp"]),
        ("bandit", [*NOTHING["U"], 25, 4, *NOTHING["A"][1:]], ["4,000 cp"]),
        ("berserker", [1, 2, 3, 50, 8, *NOTHING["B"][1:]], ["8,006 cp"]),
        ("goblin", [3, 4, 20, 12, *NOTHING["C"][1:]], ["7 ep", "12,000 cp"]),
        ("halfling", [*NOTHING["V"], 50, 1, *NOTHING["B"][1:]], ["1,000 cp"]),
        ("kobold", [1, 1, 1, 26, 10, 3], ["3,000 sp", "3 cp"]),
        ("noble", [10, 7, *NOTHING["V"][1:]] * 3, ["21 sp"]),
        ("tyrannosaurus_rex", [10, 50, *NOTHING["V"][1:]] * 3, ["150 sp"]),
        ("elephant", [2, 6], ["Ivory tusk (200 gp)", "Ivory tusk (600 gp)"]),
        ("mastodon", [4, 4, 4, 4], ["2 × Ivory tusk (800 gp)"]),
        ("narwhal", [5], ["Ivory horn (5,000 gp)"]),
        ("driver_ant", [*NOTHING["U"], 30, 9], ["Gold nuggets (9,000 gp)"]),
        ("driver_ant", [*NOTHING["U"], 31], []),
    ],
)
def test_a_lairs_treasure(monster, faces, found):
    assert loot(Scene().do(RollMonsterTreasure(monster, lair=True), faces)) == found


@pytest.mark.parametrize(
    ("monster", "faces", "found"),
    [("goblin", [1, 2, 6, 6], "15 ep"), ("ogre", [2, 5], "700 gp"), ("bandit", [10, 40, *NOTHING["U"][1:]], "40 cp")],
)
def test_wanderers_have_only_what_they_carry(monster, faces, found):
    scene = Scene().foe("one", like=monster).foe("two", like=monster).foe("other", like="kobold")
    assert loot(scene.do(RollMonsterTreasure(creature="one"), faces)) == [found]


@pytest.mark.parametrize(("held", "faces", "coins"), [(True, [2, 3], {"ep": 5}), (False, [], {})])
def test_the_end_of_a_fight_can_search_the_fallen_but_not_the_fled(held, faces, coins):
    scene = Scene().foe("dead", like="goblin").foe("gone", like="goblin").do(Rout(["gone"])).do(ChangeHp("dead", "-10"))
    scene.do(EndFight(scene.game.clock.token, field_held=held, search_fallen=True), faces)
    assert scene.game.stash.coins == coins


def test_ivory_and_honey_can_be_handed_over():
    scene = Scene().do(RollMonsterTreasure("elephant"), [3, 3]).do(RollMonsterTreasure("killer_bee", lair=True))
    for parcel in list(scene.game.library):
        scene.do(HandParcel(parcel))
    tusks, honey = scene.game.stash.items
    assert (tusks.count, tusks.name) == (2, "Ivory tusk (300 gp)")
    assert (honey.name, honey.truth.name) == ("Pot of honey", "Killer bee honey")


def test_a_lair_brings_its_monsters_and_keeps_its_treasure_secret():
    scene = Scene().do(AddLair(monster="ogre", alias="Brute"), [1, 2, *[4] * 12, *NOTHING["C"]])
    assert [(each.name, each.hp) for each in foes(scene)] == [("Brute", 17)] * 3
    assert loot(scene) == ["1,000 gp"]
    assert scene.read_by(ANN).strip() == "Brute ×3 appear."


def test_a_wilderness_lair_is_five_times_as_large_and_what_does_not_fit_waits():
    played = play(Scene().game, GM, AddLair(monster="goblin", count="30", wilderness=True), Chance.seeded(1))
    assert sum(not each.is_character for each in played.game.roster()) == 100
    assert played.entries[0].text == "Goblin lair: 150. The table has room for 100, so 50 wait in reserve."


@pytest.mark.parametrize(
    ("command", "error"),
    [
        (AddLair(monster="black_pudding"), "keeps no lair"),
        (AddLair(monster="orc", count="1d4-1"), "between 1 and 1,000"),
        (RollMonsterTreasure("orc"), "carries nothing"),
        (RollMonsterTreasure("boar", lair=True), "no treasure"),
        (RollMonsterTreasure(creature="fighter"), "Only a monster"),
        (RollMonsterTreasure(), "Name a monster"),
    ],
)
def test_refusals(command, error):
    assert error in Scene().refused(command).message


def test_spells_know_a_monsters_alignment_once_it_has_just_one():
    def alignments(key):
        return system_of(scene.game.book).kinds(scene.game.book, scene[key]) & {"lawful", "neutral", "chaotic"}

    scene = Scene().foe(like="orc").foe("bandit", like="bandit")
    assert (alignments("orc"), alignments("bandit")) == ({"chaotic"}, set())
    scene.do(EditStats("bandit", alignment="neutral"))
    assert alignments("bandit") == {"neutral"}


def test_a_monster_at_the_table_still_finds_its_description():
    [troll] = foes(Scene().do(AddMonsters(monster="troll"), [1] * 6))
    assert "fire or acid" in particulars(troll.sheet).text


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("r s", ("R", "S")),
        ("R (C)", ("R", "C")),
        ("E + 5,000gp", ("E", "5,000 gp")),
        ("V x3, 20 SP", ("V × 3", "20 sp")),
        ("U, a map to the mill", ("U", "a map to the mill")),
    ],
)
def test_treasure_is_read_as_books_print_it(text, terms):
    assert read_treasure(text) == terms == read_treasure(", ".join(terms))


@pytest.mark.parametrize(
    ("text", "initials"),
    [("Chaotic", "c"), ("Law or Neutral", "ln"), ("N/C", "nc"), ("Any", "lnc"), ("chaotic neutral", "c"), ("LE", "l")],
)
def test_alignments_are_read_as_books_print_them(text, initials):
    assert "".join(each[0] for each in read_alignments(text)) == initials
