import pytest

from rules.bx.camp.experience import AwardXp, DropAward, LevelUp, PayXp
from rules.camp.rest import Rest
from rules.camp.treasure import DivideCoins
from rules.exploration.crawling import SetDepth
from rules.gear.loot import GiveLoot
from rules.health.death import ConfirmDeath
from tests.rules.crawl import underground
from tests.rules.table import ANN, CAST, PARTY_FIRST, Scene

EVERYONE = list(CAST)


def xp(scene):
    return [scene[key].sheet.xp for key in CAST]


def preview(scene):
    return {share.id: share.xp for share in scene.view().camp.shares}


def earn(scene, amount, *earners, story=False):
    return scene.do(AwardXp("A deed", amount, list(earners or CAST), story))


def sleep(scene, dice=(), **fields):
    return scene.do(Rest(scene.game.clock.token, **fields), dice)


@pytest.mark.rule("xp-at-camp")
@pytest.mark.parametrize("choice", ["camp", "safety"])
def test_four_earn_and_three_are_paid_at_camp(choice):
    scene = underground(xp=choice, zero_hp="dead").foe().start(PARTY_FIRST).end_fight(xp=300)
    scene.foe().start(PARTY_FIRST).hurt("thief", 10).do(ConfirmDeath("thief")).end_fight(xp=500)
    assert "out and safe" in str(scene.refused(PayXp()))
    assert (xp(scene), scene.view(ANN).camp.pool, scene.view(ANN).camp.shares) == ([0] * 4, [], [])
    assert "XP" not in scene.read_by(ANN)
    assert [line.left_out for line in scene.view().camp.pool] == ["Thief", "Thief"]
    assert preview(scene) == {"fighter": 266, "cleric": 266, "mage": 266}
    assert xp(scene.do(SetDepth(0)).do(PayXp(preview(scene)))) == [266, 266, 266, 0]
    assert "empty" in str(scene.refused(PayXp()))


@pytest.mark.rule("xp-at-camp")
@pytest.mark.parametrize(("choice", "paid"), [("camp", [250, 150, 100, 100]), ("safety", [175, 125, 125, 125])])
def test_who_shares_an_encounter_and_a_story_award(choice, paid):
    scene = earn(earn(Scene(xp=choice), 400), 100, "fighter", "cleric")
    earn(scene, 100 if choice == "camp" else 50, "fighter", story=True)
    assert xp(scene.do(PayXp())) == paid


@pytest.mark.rule("xp-at-camp")
def test_fractions_retainers_and_prime_requisites_are_rounded_once():
    scene = Scene().set("fighter", str=16).set("cleric", employer="fighter").set("mage", int=5)
    due = preview(earn(earn(scene, 103), 103))
    assert list(due.values()) == xp(scene.do(PayXp(due))) == [56, 25, 41, 51]


@pytest.mark.rule("xp-at-camp")
def test_a_stale_preview_is_not_paid():
    scene = earn(earn(Scene(), 400), 40)
    seen = preview(scene)
    scene.do(DropAward(scene.view().camp.pool[1].id))
    assert "changed" in str(scene.refused(PayXp(seen)))


@pytest.mark.rule("xp-at-camp")
def test_nobody_gains_two_levels_at_once():
    scene = earn(Scene(), 9000, "fighter")
    assert preview(scene)["fighter"] == xp(scene.do(PayXp()))[0] == 3999


@pytest.mark.rule("treasure")
def test_coin_is_divided_with_a_half_for_a_retainer_and_the_rest_kept():
    scene = Scene().set("thief", employer="mage").do(GiveLoot("1,000 gp\n6 sp")).do(DivideCoins(EVERYONE, 1000))
    assert [scene[key].pack.coins["gp"] for key in CAST] == [285, 285, 285, 142]
    assert scene.game.stash.coins == {"gp": 3, "sp": 3}
    assert list(preview(scene).values()) == [250, 250, 250, 125]


@pytest.mark.rule("treasure")
def test_treasure_gives_no_xp_with_the_switch_off():
    scene = Scene(treasure_xp="off").do(GiveLoot("100 gp"))
    assert "no XP" in str(scene.refused(DivideCoins(EVERYONE, 100)))
    assert scene.do(DivideCoins(EVERYONE))["mage"].pack.coins == {"gp": 25}


@pytest.mark.rule("treasure")
def test_gems_give_xp_without_a_line_about_coin():
    scene = Scene().do(DivideCoins(EVERYONE, 100))
    assert (preview(scene)["mage"], scene.read_by(ANN)) == (25, "")


@pytest.mark.rule("level-up")
def test_a_level_comes_after_a_decent_night_which_heals_at_the_old_level():
    scene = earn(Scene(rest="level").set("fighter", hp=5), 2000, "fighter").do(PayXp())
    level_up = LevelUp("fighter", 2)
    assert "night's rest" in str(scene.refused(level_up, by=ANN))
    assert "night's rest" in str(sleep(scene, broken=True).refused(level_up, by=ANN))
    assert sleep(scene)["fighter"].hp == 6
    assert ("Level", "1", "2") in scene.view(ANN).camp.rising[0].changes
    scene.do(level_up, [7], by=ANN).refused(level_up, by=ANN)
    assert (scene["fighter"].sheet.level, scene["fighter"].hp, scene["fighter"].max_hp) == (2, 13, 17)
    assert "Maximum HP 10 → 17" in scene.read_by(ANN)


@pytest.mark.rule("level-up")
def test_with_the_switch_off_a_level_needs_only_its_xp():
    scene = Scene(level_up="off").set("fighter", xp=1999)
    assert "2,000 XP" in str(scene.refused(LevelUp("fighter", 2), by=ANN))
    assert scene.set("fighter", xp=2000).do(LevelUp("fighter", 2), [1], by=ANN)["fighter"].max_hp == 11


@pytest.mark.rule("level-up")
def test_past_level_nine_hit_points_are_fixed():
    scene = Scene(level_up="off").set("fighter", level=9, xp=360_000, con=18)
    assert scene.do(LevelUp("fighter", 10))["fighter"].max_hp == 12


@pytest.mark.rule("spellbook")
def test_a_level_gives_no_spell():
    scene = Scene(level_up="off").set("mage", xp=2500).do(LevelUp("mage", 2), [2])
    assert scene["mage"].sheet.spellbook == []
