"""Making characters, coins, and earning and spending points."""

import pytest

from rules.dice import Chance
from rules.engine import SYSTEMS, play
from rules.gear.buying import Buy
from rules.party.characters import InstantCharacter
from rules.roll_under.checks import AttributeSave, SkillCheck
from rules.roll_under.creation import CreateHero, SetRulings
from rules.roll_under.points import PayPoints, RefundPoints, SpendPoints, TickDeed
from tests.rules.table import ANN, BEN, PEOPLE
from tests.rules.three_d6_table import ThreeD6Scene, three

SKILLS = {"Melee": 3, "Lore": 3}


@pytest.fixture
def scene():
    return ThreeD6Scene()


def refund(scene):
    return RefundPoints("brann", scene["brann"].sheet.ledger[-1].id)


@pytest.mark.rule("three-d6-basics")
def test_a_character_by_points(scene):
    ivo = scene.do(CreateHero(14, 6, "Ivo", SKILLS), three(11), by=ANN).game.roster()[-1]
    sheet = scene.sheet(ivo.id)
    assert (ivo.hp, sheet.mp, sheet.perception, ivo.pack.coins) == (14, 6, 6, {"sp": 110})
    assert scene.game.owners[ivo.id] == ANN.seat


@pytest.mark.rule("three-d6-basics")
@pytest.mark.parametrize(
    ("body", "mind", "skills", "reason"),
    [
        (15, 5, SKILLS, "6 to 14"),
        (11, 10, SKILLS, "not 21"),
        (9, 10, SKILLS, "not 19"),
        (10, 10, {"Melee": 3}, "not 3"),
        (10, 10, {"Melee": 4, "Lore": 2}, "above 3"),
        (10, 10, {"Melee": 3, "Flying": 3}, "Flying"),
    ],
)
def test_points_must_add_up(scene, body, mind, skills, reason):
    assert reason in str(scene.refused(CreateHero(body, mind, "Ivo", skills), by=ANN))


@pytest.mark.rule("three-d6-basics")
@pytest.mark.parametrize(("points", "least", "most"), [(20, 6, 14), (24, 6, 14), (16, 6, 14), (21, 10, 11)])
def test_an_instant_character_keeps_to_the_campaigns_limits(scene, points, least, most):
    scene.do(SetRulings(attribute_points=points, least_attribute=least, most_attribute=most))
    for seed in range(20):
        made = play(scene.game, ANN, InstantCharacter(), Chance.seeded(seed), PEOPLE).game.roster()[-1]
        body, mind, ranks = made.sheet.body, made.sheet.mind, made.sheet.skills.values()
        assert body + mind == points
        assert least <= min(body, mind) <= max(body, mind) <= most
        assert sum(ranks) == 6
        assert max(ranks) <= 3
        assert made.pack.items


@pytest.mark.rule("three-d6-basics")
def test_the_gm_changes_the_skills_and_the_armour(scene):
    scene.refused(SetRulings(skills="Sailing"))
    scene.refused(SetRulings(skill_points=9), by=ANN)
    scene.do(SetRulings(skills="Melee, Missile, Magic, Sailing", armour={"leather": 2}))
    scene.refused(SkillCheck("brann", "mind", "Lore"), by=ANN)
    assert scene.check(10, "Sailing").passed
    assert scene.wear("brann", "leather").sheet().defence == 2


@pytest.mark.rule("three-d6-basics")
def test_a_trait_stands_for_a_language(scene):
    system, book = SYSTEMS["three-d6"], scene.teach("brann", "trait", "Goblin").game.book
    scene.teach("cleo", "low_spell", "Goblin")
    assert system.understands(book, scene["brann"], "goblin", written=False)
    assert not system.understands(book, scene["cleo"], "goblin", written=False)


@pytest.mark.rule("coins")
@pytest.mark.parametrize(
    ("purse", "left"), [({"gp": 1}, {"sp": 90}), ({"sp": 11}, {"sp": 1}), ({"cp": 1001}, {"cp": 1})]
)
def test_a_sword_costs_10_silver_at_100_to_1(scene, purse, left):
    scene["brann"].pack.coins = dict(purse)
    coins = scene.do(Buy("brann", "sword"), by=ANN)["brann"].pack.coins
    assert {coin: number for coin, number in coins.items() if number} == left
    scene["brann"].pack.coins = {"cp": 999}
    scene.refused(Buy("brann", "sword"), by=ANN)


@pytest.mark.rule("point-awards")
def test_each_of_eight_deeds_pays_one_point_and_is_secret_until_then(scene):
    before = scene.view(ANN)
    for deed in (*range(8), 0):
        scene.do(TickDeed("brann", deed))
    scene.do(TickDeed("cleo", 1)).do(TickDeed("cleo", 2)).do(TickDeed("cleo", 1, on=False))
    assert (scene.view(ANN), scene.read_by(ANN)) == (before, "")
    scene.refused(TickDeed("brann", 0), by=ANN)
    scene.do(PayPoints())
    assert (scene.sheet().points, scene.sheet("cleo").points) == (8, 1)
    scene.refused(PayPoints())


@pytest.mark.rule("point-costs")
@pytest.mark.parametrize(
    ("what", "cost", "reading", "after"),
    [
        ("body", 12, lambda scene: scene.sheet().body, 11),
        ("mind", 12, lambda scene: scene.sheet().mind, 11),
        ("perception", 6, lambda scene: scene.sheet().perception, 11),
        ("hp", 3, lambda scene: scene["brann"].max_hp, 11),
        ("mp", 2, lambda scene: scene.sheet().most_mp, 11),
        ("skill", 5, lambda scene: scene.sheet().skills["Lore"], 1),
        ("silver", 1, lambda scene: scene["brann"].pack.coins.get("sp", 0), 1),
        *(
            (kind, cost, lambda scene: [each.kind for each in scene.sheet().knacks], [kind])
            for kind, cost in (("trait", 6), ("low_spell", 3), ("high_spell", 4), ("manoeuvre", 6))
        ),
    ],
)
def test_each_purchase_has_its_price_and_its_refund(scene, what, cost, reading, after):
    buy, before = SpendPoints("brann", what, "Lore"), reading(scene)
    assert scene.set("brann", points=cost - 1).refused(buy, by=ANN).rule == "point-costs"
    scene.set("brann", points=cost).refused(buy, by=BEN)
    scene.do(buy, by=ANN)
    assert (reading(scene), scene.sheet().points) == (after, 0)
    scene.do(taking_back := refund(scene), by=ANN).refused(taking_back, by=ANN)
    assert (reading(scene), scene.sheet().points, scene["brann"].hp) == (before, cost, 10)


@pytest.mark.rule("point-costs")
def test_a_raised_attribute_flows_through(scene):
    scene.set("brann", points=24).do(SpendPoints("brann", "body")).do(SpendPoints("brann", "mind"))
    sheet = scene.sheet()
    assert (scene["brann"].max_hp, sheet.most_mp, sheet.perception, sheet.combat_hexes) == (11, 11, 11, 11)
    assert (sum(sheet.skills.values()), sheet.knacks) == (0, [])
    assert scene.check(11, "Lore").passed
    assert scene.do(AttributeSave("brann", "fear"), three(11)).passed


@pytest.mark.rule("point-costs")
@pytest.mark.parametrize("what", ["hp", "body"])
def test_buying_and_refunding_heals_nothing(scene, what):
    scene.set("brann", points=12, hp=4).do(SpendPoints("brann", what), by=ANN).do(refund(scene), by=ANN)
    assert scene["brann"].hp == 4


@pytest.mark.rule("point-costs")
def test_a_refund_fells_nobody_and_a_purchase_wakes_nobody(scene):
    scene.set("brann", points=3).do(SpendPoints("brann", "hp")).hurt("brann", 10).do(refund(scene))
    assert scene.health("brann") == (1, None)
    assert scene.hurt("brann", 1).do(SpendPoints("brann", "hp")).health("brann") == (0, "coma")


@pytest.mark.rule("point-costs")
def test_spent_silver_cannot_be_refunded(scene):
    scene.set("brann", points=1).do(SpendPoints("brann", "silver"))["brann"].pack.coins.clear()
    scene.refused(refund(scene), by=ANN)
