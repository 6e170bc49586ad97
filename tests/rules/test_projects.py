import pytest

from rules.bx.camp.downtime import BeginProject, DropProject
from rules.bx.magic.spellbook import LearnSpell
from rules.gear.inventory import AddItem
from rules.visibility.checker import Checker
from tests.rules.table import BEN, CAT
from tests.rules.test_downtime import FLY, find, pass_days, plan, study
from vtt.screen.project_form import project_form

rule = pytest.mark.rule


def brewing(ingredients, carried, spell=FLY):
    scene = find(study().give("mage", "laboratory"), spell=spell, recipe=True, ingredients=ingredients)
    return scene, plan(scene.do(AddItem("mage", carried), by=CAT), "brew", spell)


@rule("crafting")
@pytest.mark.parametrize(
    ("ingredients", "carried", "missing"),
    [
        ("2 bat wings", "2 bat wings", []),
        ("2 bat wings", "Bat wing, wing of bat", []),
        ("2 bat wings", "bat wing", ["1 more of the 2 bat wings"]),
        ("2 bat wings, a ruby", "Bat wings x3, Pearl", ["a ruby"]),
        ("a pinch of sulfur, 2 flasks of oil", "Sulphur, Oil (2 flasks)", []),
        ("feather, roc feather", "Roc feather", ["feather"]),
        ("Roc feather, 6,000 gp", "Roc feather", ["1,000 gp more"]),
    ],
)
def test_ingredients_are_read_as_items_are(ingredients, carried, missing):
    assert brewing(ingredients, carried)[1].missing == missing


@rule("crafting")
def test_brewing_uses_up_as_many_as_the_recipe_names():
    scene, project = brewing("2 bat wings, 50 gp", "5 bat wings")
    pack = scene.do(BeginProject(project.id), by=CAT)["mage"].pack
    assert (pack.items[-1].count, pack.coins) == (3, {"gp": 4950})


@rule("rescue")
def test_a_brewed_potion_and_a_scroll_are_offered_as_rescues():
    scene, project = brewing("Moss", "Moss", "c_cure_light_wounds")
    pass_days(scene.do(BeginProject(project.id)), 7).do(AddItem("cleric", "Scroll of cure light wounds"))
    scene.hurt("fighter", 12)
    for reader, label in ((CAT, "Mage: Potion of Cure Light Wounds"), (BEN, "Cure Light Wounds, from a scroll")):
        [offer] = [each for each in scene.view(reader).alerts[0].rescues if each.label == label]
        game = scene.game
        assert scene.do(offer.command, by=reader).health("fighter") == (1, None)
        scene.game = game


@rule("research")
def test_a_spell_learned_since_it_was_planned_is_not_paid_for():
    scene = study()
    project = plan(scene, "research")
    scene.do(LearnSpell("mage", FLY, "Old Nan"), by=CAT)
    assert Checker.of(scene.game, CAT).why_not(BeginProject(project.id)).reason == "Mage knows Fly already."
    assert scene.refused(BeginProject(project.id), by=CAT).message == "Mage knows Fly already."


@rule("research")
def test_a_second_tap_neither_pays_again_nor_gives_up():
    scene = study()
    project = plan(scene, "research")
    scene.do(BeginProject(project.id), by=CAT)
    assert "under way" in scene.refused(BeginProject(project.id), by=CAT).message
    assert "begun" in scene.refused(DropProject(project.id, unless_begun=True), by=CAT).message
    assert "loses 3,000 gp" in scene.do(DropProject(project.id), by=CAT).read_by(CAT)


@rule("crafting")
def test_each_kind_of_work_offers_only_its_own_spells():
    scene = find(find(study(level=1)), "Green book", "m_web", recipe=True, ingredients="2 spiders")
    find(find(scene, "Scroll", "m_knock"), "Shut book", "m_haste", read=False)

    def offered(work):
        return [words for _, words in project_form(scene.view(CAT), {"work": work, "spells": "all"}).spells]

    assert offered("copy") == ["Fly: 6 days, 600 gp"]
    assert offered("brew") == ["Web: 28 days, 2 spiders"]
    assert offered("scribe") == ["Read Magic: 7 days, 500 gp", "Shield: 7 days, 500 gp"]
    assert len(offered("research")) == 10
    recipes = scene.view(CAT).sheets["mage"].numbers.magic.recipes
    assert [(each.name, each.note) for each in recipes] == [("Web", "2 spiders")]
