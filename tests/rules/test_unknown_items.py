import pytest

from rules.bx.characters.languages import ChooseLanguages
from rules.bx.magic.grimoires import Inscribe
from rules.exploration.crawling import SetDepth
from rules.exploration.searching import AskExamine
from rules.gear.inventory import Equip
from rules.gear.loot import GiveLoot, Identify, SetTruth
from rules.party.tongues import ReadItem, Speak
from tests.rules.crawl import release, stashed
from tests.rules.table import ANN, BEN, CAT, GM, Scene


def with_loot(loot="Notched sword = Sword +1", **options):
    return Scene(**options).do(GiveLoot(loot))


def examine(scene, kind, dice, name="Notched sword"):
    return release(scene.do(AskExamine(kind, stashed(scene, name).id), dice, by=CAT))


@pytest.mark.rule("identify")
@pytest.mark.parametrize("switch", ["on", "off"])
@pytest.mark.parametrize("bonus", [2, -2])
def test_an_unknown_bonus_or_curse_works_without_showing(switch, bonus):
    plain, scene = Scene(identify=switch).foe(), Scene(identify=switch).foe()
    scene.do(SetTruth("fighter", "sword", "Doom", bonus, cursed=bonus < 0))
    assert scene.view(ANN) == plain.view(ANN)
    assert scene.needs("fighter", "orc") == 10 - bonus
    assert scene.attack("fighter", "orc", [15, 4])["orc"].hp == 10 - 4 - bonus
    assert "Doom" not in scene.read_by(ANN)
    assert not [sign for sign in ("+2", "−2", "-2") if sign in scene.read_by(ANN)]


@pytest.mark.rule("identify")
def test_unknown_armour_protects_without_showing():
    plain, scene = (Scene().foe().give("fighter", "shield", equipped=True) for _ in range(2))
    scene.do(SetTruth("fighter", "shield", bonus=1))
    assert scene.needs("orc", "fighter") == plain.needs("orc", "fighter") + 1
    assert scene.view(ANN) == plain.view(ANN)


@pytest.mark.rule("identify")
def test_a_known_curse_sticks():
    scene = Scene().do(SetTruth("fighter", "sword", "Doom", -1, cursed=True)).do(Identify("fighter", "sword"))
    assert "cursed" in str(scene.refused(Equip("fighter", "sword", on=False), by=ANN))


@pytest.mark.rule("identify")
def test_detecting_and_identifying_climb_their_own_ladders():
    scene = with_loot()
    assert [examine(scene, "magic", dice) for dice in ([2], [2], [1, 3])] == [1, 1, 3]
    assert stashed(scene, "Notched sword").glows
    assert "Sword +1" not in scene.read_by(CAT) + repr(scene.view(CAT))
    assert examine(scene, "identity", [1]) == 1
    assert scene.view(ANN).stash.items[0].name == "Sword +1"


@pytest.mark.rule("identify")
@pytest.mark.parametrize("kind", ["magic", "identity"])
def test_a_plain_item_reads_as_a_failure(kind):
    plain, magical = with_loot("Notched sword"), with_loot()
    assert [examine(plain, kind, [1]) for _ in range(4)] == [examine(magical, kind, [2]) for _ in range(4)]
    assert plain.read_by(CAT) == magical.read_by(CAT)


@pytest.mark.rule("identify")
def test_a_scroll_with_a_spell_on_it_is_magical():
    scene = with_loot("Scroll")
    examine(scene.do(Inscribe("stash", stashed(scene, "Scroll").id, "m_web")), "magic", [1], "Scroll")
    assert "Magical: Scroll" in scene.read_by(CAT)


@pytest.mark.rule("identify")
def test_everything_found_is_gone_through_at_camp():
    scene = with_loot("Ring = Ring +1\nPebble\nWand = Wand of cold").do(SetDepth(1))
    assert "for camp" in str(scene.refused(AskExamine("magic"), by=CAT))
    release(scene.do(SetDepth(0)).do(AskExamine("magic"), [1, 1, 2], by=CAT))
    assert [item.glows for item in scene.game.stash.items] == [True, False, False]


@pytest.mark.rule("identify")
def test_finds_that_have_had_the_days_tries_say_to_try_tomorrow():
    scene = with_loot()
    for _ in range(4):
        release(scene.do(AskExamine("magic"), [2], by=CAT))
    assert "try again tomorrow" in str(scene.refused(AskExamine("magic"), by=CAT))


@pytest.mark.rule("identify")
def test_it_takes_an_arcane_caster_and_the_switch():
    assert "arcane" in str(with_loot().set("mage", character_class="cleric").refused(AskExamine("magic"), by=CAT))
    assert "takes a spell" in str(with_loot(identify="off").refused(AskExamine("magic"), by=CAT))


@pytest.mark.rule("identify")
@pytest.mark.parametrize(
    ("line", "ware", "bonus", "known"),
    [
        ("Notched sword = Sword +1", "sword", 1, False),
        ("Black mace = Cursed mace \N{MINUS SIGN}1", "mace", -1, False),
        ("Sword of the North = Sword +2", "sword", 2, False),
        ("Dagger +1", "dagger", 1, True),
    ],
)
def test_loot_works_as_it_is_written(line, ware, bonus, known):
    [item] = with_loot(line).game.stash.items
    assert (item.ware, item.truth.bonus, item.truth.identified) == (ware, bonus, known)


@pytest.mark.rule("identify")
@pytest.mark.parametrize("truth", ["Healing potion", "Potion of healing"])
def test_an_unknown_potion_works_as_what_it_is(truth):
    [item] = with_loot(f"Murky potion = {truth}").game.stash.items
    assert (item.ware, item.true_ware) == ("potion", "healing_potion")


@pytest.mark.rule("languages")
def test_speech_reaches_only_those_who_know_the_language():
    scene = Scene().set("fighter", languages=["Goblin"]).do(Speak("goblin", "Flee"))
    assert ["Flee" in scene.read_by(each) for each in (GM, ANN, BEN)] == [True, True, False]
    assert "oblin" not in scene.read_by(BEN)
    assert "Nothing was sent" in str(scene.refused(Speak("Goblin", "Wait"), by=BEN))


@pytest.mark.rule("languages")
def test_the_gm_alone_is_told_who_understood():
    scene = Scene().set("fighter", languages=["Goblin"]).do(Speak("Goblin", "Flee")).do(Speak("Gobiln", "Run"))
    assert "Understood by Fighter" in scene.read_by(GM)
    assert "Understood by nobody" in scene.read_by(GM)
    assert "Understood" not in scene.read_by(ANN)


@pytest.mark.rule("languages")
@pytest.mark.parametrize(("literacy", "score", "reads"), [("on", 9, True), ("on", 8, False), ("off", 8, True)])
def test_writing_needs_literacy_too(literacy, score, reads):
    scene = Scene(literacy=literacy).set("fighter", int=score).do(Speak("Common", "Keep out", written=True))
    scene.do(SetTruth("fighter", "sword", text="Made in Karn")).do(ReadItem("fighter", "fighter", "sword"), by=ANN)
    assert ["Keep out" in scene.read_by(ANN), "Karn" in scene.read_by(ANN)] == [reads, reads]
    assert "Karn" not in scene.read_by(BEN) + repr(scene.view(BEN))


@pytest.mark.rule("languages")
@pytest.mark.parametrize("literacy", ["on", "off"])
def test_literacy_replaces_alignment_languages(literacy):
    scene = Scene(literacy=literacy).do(Speak("Neutral", "Peace"))
    assert ("Peace" in scene.read_by(ANN)) == (literacy == "off")


@pytest.mark.rule("languages")
def test_a_planar_language_needs_int_13_the_switch_and_the_gm():
    choose = ChooseLanguages("mage", ["Aquan"])
    Scene().set("mage", int=12).refused(choose)
    Scene(planar_languages="off").set("mage", int=13).refused(choose)
    scene = Scene().set("mage", int=13)
    scene.refused(choose, by=CAT)
    assert "Drown" in scene.do(choose).do(Speak("Aquan", "Drown")).read_by(CAT)
