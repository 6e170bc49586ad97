"""Creation, sheets, languages and retainers."""

import pytest

from rules.bx.characters import languages
from rules.bx.characters.abilities import ABILITIES
from rules.bx.characters.checks import RollCheck
from rules.bx.characters.creation import CreateCharacter, EnterCharacter, RollAbilities
from rules.bx.characters.editing import Override
from rules.bx.characters.languages import ChooseLanguages
from rules.bx.characters.retainers import HireRetainer
from rules.dice import Chance
from rules.engine import play
from rules.gear.inventory import SetCoins
from rules.options import PRESETS
from rules.party.characters import InstantCharacter, WriteNotes
from rules.town.employment import CheckLoyalty
from tests.rules.table import ANN, BEN, CAT, GM, Scene
from tests.rules.three_d6_table import ThreeD6Scene

rule = pytest.mark.rule
# STR 12, INT 13, WIS 9, DEX 6, CON 15, CHA 3.
SCORE_DICE = [4, 4, 4, 4, 4, 5, 3, 3, 3, 2, 2, 2, 5, 5, 5, 1, 1, 1]
HP_AND_GOLD = [3, 1, 2, 3]


def rolled(**options):
    return Scene(**options).do(RollAbilities(), SCORE_DICE, by=ANN)


def create(s, character_class="fighter", **fields):
    return CreateCharacter(s.game.rolled["ann"].token, character_class, "Wat", **fields)


def newest(s):
    return s.game.roster()[-1]


def unscripted(s, command, by, seed=0):
    s.game = play(s.game, by, command, Chance.seeded(seed)).game
    return newest(s)


def numbers(s, key):
    sheet = s.view().sheets[key].numbers
    return {each.key: each for each in (*sheet.combat, *sheet.saves, *sheet.skills)}


@rule("creation")
def test_scores_are_rolled_in_the_open_and_then_hit_points_and_gold():
    s = rolled()
    assert "12, 13, 9, 6, 15, 3" in s.read_by(BEN)
    wat = newest(s.do(create(s), HP_AND_GOLD, by=ANN))
    assert (wat.hp, wat.pack.coins, s.game.owners[wat.id], s.game.rolled) == (4, {"gp": 60}, "ann", {})


@rule("creation")
def test_4d6_drops_the_lowest():
    assert Scene(abilities="4d6").do(RollAbilities(), [1, 6, 5, 4] * 6).game.rolled["gm"].scores == [15] * 6


@rule("creation")
def test_scores_are_arranged_only_where_the_campaign_allows():
    s, swap = rolled(), {"str": 15, "con": 12}
    assert s.refused(create(s, scores=swap), by=ANN).rule == "creation"
    s = rolled(abilities="3d6-arranged")
    assert s.refused(create(s, scores={"str": 18}), by=ANN).rule == "creation"
    assert newest(s.do(create(s, scores=swap), HP_AND_GOLD, by=ANN)).sheet.abilities["str"] == 15


@rule("creation")
def test_two_points_buy_one_of_a_prime_requisite():
    s = rolled()
    for trade in ({"str": 1, "int": -1}, {"str": 1, "wis": -2}, {"str": 1, "con": -2}, {"dex": 1, "int": -2}):
        assert s.refused(create(s, trade=trade), by=ANN).rule == "creation"
    assert newest(s.do(create(s, trade={"str": 2, "int": -4}), HP_AND_GOLD, by=ANN)).sheet.abilities["str"] == 14


@rule("classes")
def test_a_class_keeps_its_minimum_scores_and_its_highest_level():
    s = rolled()
    assert s.refused(create(s, "halfling"), by=ANN).rule == "classes"
    assert s.refused(EnterCharacter("Odo", "halfling", 9, dict.fromkeys(ABILITIES, 10), 30)).rule == "classes"


@rule("spellbook")
@pytest.mark.parametrize(("switch", "book"), [("on", ["m_read_magic"]), ("off", [])])
def test_arcane_casters_start_with_read_magic(switch, book):
    s = rolled(spellbook=switch)
    s.do(create(s, "magic_user"), HP_AND_GOLD, by=ANN)
    assert [each.spell for each in newest(s).sheet.spellbook] == book


@rule("creation")
@pytest.mark.parametrize("preset", PRESETS)
def test_an_instant_character_is_armed_and_ready_even_in_mid_fight(preset):
    for seed in range(15):
        s = (ThreeD6Scene() if preset == "three-d6" else Scene(preset)).foe().start([6, 1])
        newcomer = unscripted(s, InstantCharacter(), ANN, seed)
        assert newcomer.hp > 0
        assert any(item.equipped for item in newcomer.pack.items)
        assert s.view(ANN).cards[newcomer.id].mode == "act"


@rule("classes")
def test_a_typed_in_character_has_the_figures_of_their_level():
    s = Scene().do(EnterCharacter("Una", "dwarf", 7, dict.fromkeys(ABILITIES, 13), 40), by=ANN)
    found = numbers(s, newest(s).id)
    assert [found[key].value for key in ("ac", "thac0", "death", "open_doors", "traps")] == [8, 14, 4, 3, 2]
    assert newest(s).sheet.xp == 70_000


@rule("classes")
def test_armour_class_shows_how_it_was_reached():
    s = Scene().set("fighter", dex=13).give("fighter", "chainmail", equipped=True)
    ac = numbers(s.give("fighter", "shield", equipped=True), "fighter")["ac"]
    assert ac.text == "3 [16]"
    assert all(word in ac.how for word in ("chainmail", "shield", "DEX"))


@rule("classes")
def test_an_override_is_used_in_play_until_it_is_lifted():
    s = Scene().foe().do(Override("fighter", "ac", 17, ascending=True), by=ANN)
    assert (numbers(s, "fighter")["ac"].overridden, s.needs("orc", "fighter")) == (True, 17)
    assert s.do(Override("fighter", "ac")).needs("orc", "fighter") == 10


@rule("encumbrance")
@pytest.mark.parametrize(
    ("mode", "coins", "feet"),
    [
        ("basic", 0, 90),
        ("basic", 400, 60),
        ("basic", 1601, 0),
        ("detailed", 140, 120),
        ("detailed", 141, 90),
        ("none", 5000, 120),
    ],
)
def test_leather_a_sword_and_coins_set_the_move(mode, coins, feet):
    s = Scene(encumbrance=mode).give("fighter", "leather", equipped=True).do(SetCoins("fighter", {"gp": coins}))
    assert numbers(s, "fighter")["move"].value == feet


@rule("ability-checks")
@pytest.mark.parametrize(
    ("face", "modifier", "result"), [(10, 0, "Success"), (11, 0, "Failure"), (1, -15, "Success"), (20, 15, "Failure")]
)
def test_an_ability_check_is_the_score_or_less_and_1_and_20_are_certain(face, modifier, result):
    assert Scene().do(RollCheck("fighter", "str", modifier), [face]).entries[0].result == result


@rule("skills")
def test_a_thief_climbs_in_the_open_and_hides_blind():
    assert Scene().do(RollCheck("thief", "climb"), [87], by=CAT).entries[0].result == "Success"
    s = Scene().do(RollCheck("thief", "hide"), [11], by=CAT)
    assert ("Failure" in s.read_by(GM), "Failure" in s.read_by(CAT)) == (True, False)
    assert "real dice" in s.refused(RollCheck("thief", "hide", faces=[1]), by=CAT).message


@rule("skills")
def test_a_thief_finds_traps_on_the_percentage_in_sixths():
    assert [numbers(Scene().set("thief", level=n), "thief")["traps"].value for n in (1, 4, 7, 14)] == [1, 2, 3, 6]


@rule("languages")
@pytest.mark.parametrize(
    ("switch", "score", "known", "reads"),
    [("on", 9, ["Common", "Literacy"], True), ("on", 8, ["Common"], False), ("off", 8, ["Common", "Neutral"], True)],
)
def test_literacy_takes_the_place_of_the_alignment_language_from_int_9(switch, score, known, reads):
    sheet = Scene(literacy=switch).set("fighter", int=score).view().sheets["fighter"].numbers
    assert (sheet.languages, sheet.reads) == (known, reads)


@rule("languages")
def test_int_13_gives_one_more_language():
    s = Scene().set("fighter", int=13)
    assert s.refused(ChooseLanguages("fighter", ["Ogre", "Pixie"]), by=ANN).rule == "languages"
    assert s.do(ChooseLanguages("fighter", ["Ogre"]), by=ANN)["fighter"].sheet.languages == ["Ogre"]


@rule("languages")
@pytest.mark.parametrize("tongue", languages.PLANAR)
def test_a_planar_language_needs_the_switch_high_int_and_the_gms_leave(tongue):
    choice = ChooseLanguages("fighter", [tongue])
    assert Scene(planar_languages="off").set("fighter", int=13).refused(choice).rule == "languages"
    assert Scene().set("fighter", int=12).refused(choice).rule == "languages"
    assert Scene().set("fighter", int=13).refused(choice, by=ANN).rule == "languages"
    assert Scene().set("fighter", int=13).do(choice)["fighter"].sheet.languages == [tongue]


@rule("retainers")
def test_charisma_limits_the_retainers_who_are_still_in_service():
    s = Scene().set("fighter", cha=3)
    porter = unscripted(s, HireRetainer("fighter"), GM)
    assert (porter.employer, s.game.owners[porter.id]) == ("fighter", "ann")
    assert s.refused(HireRetainer("fighter"), by=ANN).rule == "retainers"
    assert unscripted(s.set(porter.id, buried=True), HireRetainer("fighter"), ANN, seed=1).id != porter.id


@rule("retainers")
@pytest.mark.parametrize(("dice", "outcome"), [([3, 4], "stays loyal"), ([4, 4], "deserts")])
def test_loyalty_is_rolled_in_secret(dice, outcome):
    s = Scene().set("thief", employer="fighter").do(CheckLoyalty("thief"), dice)
    assert (outcome in s.read_by(GM), s.read_by(ANN)) == (True, "")


def test_notes_are_for_the_player_and_the_gm():
    s = Scene().do(WriteNotes("fighter", "Owes the guild"), by=ANN)
    assert [s.view(reader).notes.get("fighter") for reader in (ANN, GM, BEN)] == ["Owes the guild"] * 2 + [None]
