import pytest

from rules.bx.camp.downtime import BeginProject, DropProject, PlanProject
from rules.bx.magic.grimoires import CastScroll, Decipher, Inscribe
from rules.bx.magic.spellbook import READ_MAGIC, LearnSpell
from rules.camp.rest import PassDays
from rules.dice import Chance
from rules.engine import play
from rules.gear.inventory import AddItem
from rules.gear.loot import GiveLoot
from rules.party.characters import InstantCharacter
from rules.state.bx import Learned
from tests.rules.crawl import stashed
from tests.rules.table import ANN, CAT, GM, PEOPLE, Scene

FLY, SHIELD = "m_fly", "m_shield"


def study(level=5, gold=5000, **options):
    scene = Scene(**options).set("mage", level=level, spellbook=[Learned(READ_MAGIC, "free"), Learned(SHIELD)])
    scene["mage"].pack.coins["gp"] = gold
    return scene


def find(scene, name="Mouldy book", spell=FLY, read=True, **fields):
    item = stashed(scene.do(GiveLoot(name)), name).id
    scene.do(Inscribe("stash", item, spell, **fields))
    return scene.do(Decipher("mage", "stash", item), by=CAT) if read else scene


def plan(scene, kind, spell=FLY, by=CAT, **fields):
    return scene.do(PlanProject("mage", kind, spell, **fields), by=by).view(CAT).camp.projects[-1]


def pass_days(scene, days):
    return scene.do(PassDays(scene.game.clock.token, days))


def book(scene):
    return {each.spell: each.source for each in scene["mage"].sheet.spellbook}


@pytest.mark.rule("research")
@pytest.mark.parametrize(
    ("switch", "kind", "days", "gold", "source"),
    [
        ("on", "research", 42, 3000, "research"),
        ("on", "copy", 6, 600, "Mouldy book"),
        ("off", "copy", 42, 3000, "Mouldy book"),
    ],
)
def test_a_third_level_spell_alone_or_from_a_book(switch, kind, days, gold, source):
    scene = find(study(research=switch))
    project = plan(scene, kind)
    assert (project.days, project.cost, project.finish_day, project.missing) == (days, f"{gold:,} gp", 1 + days, [])
    assert scene.do(BeginProject(project.id), by=CAT)["mage"].pack.coins["gp"] == 5000 - gold
    assert FLY not in book(pass_days(scene, days - 1))
    assert book(pass_days(scene, 1))[FLY] == source
    assert (scene.game.clock.day, scene.game.projects) == (project.finish_day, {})


@pytest.mark.rule("research")
def test_every_missing_need_is_named():
    scene = find(study(level=1, gold=100), read=False)
    assert plan(scene, "research").missing == ["2,900 gp more", "a slot of level 3"]
    copying = plan(scene, "copy")
    assert copying.missing == ["500 gp more", "a spellbook in which it has been read"]
    assert "500 gp more" in str(scene.refused(BeginProject(copying.id), by=CAT))


@pytest.mark.rule("research")
def test_one_project_runs_at_a_time_and_giving_up_refunds_nothing():
    scene = study()
    first, second = plan(scene, "research"), plan(scene, "scribe", SHIELD)
    assert "free time" in str(scene.do(BeginProject(first.id)).refused(BeginProject(second.id)))
    assert scene.do(DropProject(first.id)).do(BeginProject(second.id))["mage"].pack.coins["gp"] == 1500


@pytest.mark.rule("spellbook")
@pytest.mark.parametrize("switch", ["on", "off"])
@pytest.mark.parametrize("name", ["Scroll", "Tattered scroll", "Scroll of runes", "Scroll in a bone tube"])
def test_a_scroll_cannot_be_copied(switch, name):
    scene = find(study(spellbook=switch), name)
    assert "A scroll cannot be copied" in str(scene.refused(PlanProject("mage", "copy", FLY), by=CAT))


@pytest.mark.rule("spellbook")
def test_a_book_keeps_its_secrets_until_read_magic_opens_it():
    scene = find(study(), read=False)
    item = scene.game.stash.items[0].id
    assert scene.view(CAT).stash.items[0].spells == []
    assert "Read Magic" in str(scene.refused(Decipher("fighter", "stash", item), by=ANN))
    assert scene.do(Decipher("mage", "stash", item), by=CAT).view(CAT).stash.items[0].spells == [FLY]


@pytest.mark.rule("spellbook")
def test_the_dead_read_nothing():
    scene = find(study(zero_hp="dead"), read=False).hurt("mage", 10)
    assert "no state to read" in str(scene.refused(Decipher("mage", "stash", scene.game.stash.items[0].id), by=CAT))


@pytest.mark.rule("spellbook")
@pytest.mark.parametrize("switch", ["on", "off"])
def test_arcane_casters_start_with_read_magic_besides(switch):
    game = Scene(spellbook=switch).game
    made = (play(game, GM, InstantCharacter(), Chance.seeded(seed), PEOPLE).game.roster()[-1] for seed in range(40))
    caster = next(each for each in made if each.sheet.spellbook)
    assert (Learned(READ_MAGIC, "free") in caster.sheet.spellbook) == (switch == "on")
    assert len(caster.sheet.spellbook) == 1 + (switch == "on")


@pytest.mark.rule("spellbook")
def test_a_taught_spell_records_its_source_and_debt():
    scene = study()
    assert "where it came from" in str(scene.refused(LearnSpell("mage", FLY), by=CAT))
    scene.do(LearnSpell("mage", FLY, "Old Nan", "A favour"), by=CAT)
    assert scene["mage"].sheet.spellbook[-1] == Learned(FLY, "Old Nan", "A favour")


@pytest.mark.rule("crafting")
@pytest.mark.parametrize(("level", "days", "cost"), [(5, 21, "1,500 gp"), (3, 42, "3,000 gp"), (1, 63, "4,500 gp")])
def test_crafting_is_harder_above_the_makers_level(level, days, cost):
    project = plan(study(level), "scribe")
    assert (project.days, project.cost, project.missing) == (days, cost, ["the spell in their own book"])


@pytest.mark.rule("crafting")
def test_a_beginner_scribes_a_scroll_and_casts_from_it():
    scene = study(level=1)
    pass_days(scene.do(BeginProject(plan(scene, "scribe", SHIELD).id), by=CAT), 7)
    scene.do(CastScroll("mage", scene["mage"].pack.find("scroll").id, SHIELD), by=CAT)
    assert (scene.carried("mage", "scroll"), bool(scene["mage"].conditions)) == (0, True)


@pytest.mark.rule("crafting")
def test_a_potion_needs_a_recipe_a_laboratory_and_ingredients():
    scene = study()
    assert plan(scene, "brew").missing == ["the recipe", "a laboratory"]
    assert "a recipe for a potion of Fly" in find(scene, recipe=True, ingredients="Roc feather").read_by(CAT)
    project = plan(scene, "brew")
    assert project.missing == ["a laboratory", "Roc feather"]
    scene.give("mage", "laboratory").do(AddItem("mage", "Roc feather")).do(BeginProject(project.id), by=CAT)
    names = [item.name for item in pass_days(scene, 21)["mage"].pack.items]
    assert ("Potion of Fly" in names, "Roc feather" in names, scene["mage"].pack.coins["gp"]) == (True, False, 5000)


@pytest.mark.rule("crafting")
def test_a_potion_planned_before_its_recipe_is_read_still_needs_the_ingredients():
    scene = study().give("mage", "laboratory")
    project = plan(scene, "brew")
    find(scene, recipe=True, ingredients="Roc feather")
    assert "Roc feather" in str(scene.refused(BeginProject(project.id), by=CAT))


@pytest.mark.rule("crafting")
def test_only_the_gm_changes_the_terms():
    scene = find(study(), recipe=True)
    scene.refused(PlanProject("mage", "brew", FLY, gold=1), by=CAT)
    project = plan(scene, "brew", by=GM, gold=10, days=2, fixed_laboratory=True)
    assert (project.days, project.cost, project.missing) == (2, "10 gp", [])


@pytest.mark.rule("crafting")
@pytest.mark.parametrize(("level", "missing"), [(8, ["level 9"]), (9, [])])
def test_with_the_switch_off_crafting_waits_for_level_nine(level, missing):
    assert plan(study(level, crafting="off"), "scribe", SHIELD).missing == missing
