"""The bestiary's powers that are chosen, or that ask the GM. The figures are the SRD's."""

import pytest

from rules.bx.tables import stat_blocks
from rules.combat.actions import Cast
from rules.combat.powers import UsePower
from rules.effects.describing import played, power_words
from rules.effects.vetting import check_powers
from rules.health.conditions import AddCondition
from rules.state.clock import DAY, TURN
from rules.visibility.checker import Checker
from tests.rules.monsters import MISS, added, answer, enchant, facing, marks, prompts, use
from tests.rules.table import ANN, FAIL, FOES_FIRST, GM, PASS, Scene, attack

pytestmark = pytest.mark.rule("monster-powers")
COLOURS = ("black", "blue", "gold", "green", "red", "white")


def test_every_starred_monster_plays_and_every_power_is_well_formed():
    game = Scene().game
    starred = [each for each in stat_blocks().values() if each.stars]
    assert (len(starred), [each.name for each in starred if played(game.book, each.powers) == "none"]) == (93, [])
    for monster in stat_blocks().values():
        check_powers(Checker.of(game, GM), monster.powers)
        assert all(power.name and power_words(game.book, power) for power in monster.powers)


@pytest.mark.parametrize("key", [*(f"{each}_dragon" for each in COLOURS), "dragon_turtle"])
def test_a_breath_does_its_hit_points_or_half_three_times_a_day(key):
    s = use(facing(key).hurt("it", 10), "breath", "fighter")
    assert s.saves[0].hazard.save == "breath"
    use(use(s.save(FAIL), "breath", "fighter").save(PASS), "breath", "fighter").save(PASS)
    assert s["fighter"].hp == 100 - 30 - 15 - 15
    assert "breath left" in s.refused(UsePower("it", "breath", ["fighter"])).message


def test_a_gold_dragons_two_breaths_share_three_uses():
    s = use(use(use(facing("gold_dragon"), "chlorine", "mage"), "chlorine", "mage"), "breath", "mage")
    assert "left" in s.refused(UsePower("it", "chlorine", ["fighter"])).message


def test_a_sea_dragons_spittle_is_a_save_against_breath_or_death():
    s = use(facing("sea_dragon"), "breath", "fighter")
    assert (s.saves[0].hazard.save, s.save(FAIL)["fighter"].is_dead) == ("breath", True)


@pytest.mark.parametrize(("key", "dice"), [("chimera", 3), *((f"hellhound_{hd}_hd", hd) for hd in range(3, 8))])
def test_fire_breath_of_so_many_dice(key, dice):
    s = use(facing(key), "breath", "fighter", dice=[6] * dice).save(FAIL)
    assert use(s, "breath", "fighter", dice=[6] * dice).save(PASS)["fighter"].hp == 100 - 9 * dice


def test_a_chimeras_other_heads_attack_while_one_breathes():
    s = use(facing("chimera").start(FOES_FIRST), "breath", "fighter", dice=[1, 1, 1])
    assert len(s.attack("it", "fighter", [MISS] * 4, "2").entries) == 4


def test_a_storm_giants_lightning():
    s = use(facing("storm_giant"), "lightning", "fighter")
    assert (s.saves[0].hazard.save, s.save(PASS)["fighter"].hp) == ("spells", 80)


@pytest.mark.parametrize(
    ("key", "power", "dice", "save", "modifier", "condition", "seconds"),
    [
        ("basilisk", "gaze", [], "paralysis", 0, "Petrified", None),
        ("cyclops", "curse", [], "spells", 0, "Cursed", None),
        ("devil_swine", "charm", [], "spells", -2, "Charmed", None),
        ("djinni_lesser", "swept", [], "death", 0, "Swept aside", 10),
        ("dryad", "charm", [], "spells", -2, "Charmed", None),
        ("gorgon", "breath", [], "paralysis", 0, "Petrified", None),
        ("harpy", "song", [], "spells", 0, "Charmed", None),
        ("medusa", "gaze", [], "paralysis", 0, "Petrified", None),
        ("mummy", "terror", [], "paralysis", 0, "Paralysed with terror", None),
        ("nixie", "charm", [], "spells", 0, "Charmed", 365 * DAY),
        ("sprite", "curse", [], "spells", 0, "Tripped", 10),
        ("troglodyte", "stench", [], "poison", 0, "Nauseated", None),
        *(
            (f"air_elemental_{n}", "swept", [], "death", 0, "Swept aside", 10)
            for n in ("lesser", "intermediate", "greater")
        ),
        *((f"{n}_termite", "spray", [], "poison", 0, "Stunned", TURN) for n in ("freshwater", "saltwater", "swamp")),
        *((f"vampire_{hd}_hd", "gaze", [], "spells", -2, "Charmed", None) for hd in (7, 8, 9)),
    ],
)
def test_a_power_that_is_saved_against(key, power, dice, save, modifier, condition, seconds):
    s = use(facing(key), power, "fighter", dice=dice)
    assert (s.saves[0].hazard.save, s.saves[0].hazard.modifier) == (save, modifier)
    assert [(each.name, each.until) for each in s.save(FAIL)["fighter"].conditions] == [(condition, seconds)]


def test_a_gaze_asks_each_round_and_can_be_answered_one_by_one():
    s = answer(facing("basilisk").start(FOES_FIRST), "fighter", more=True).save(FAIL)
    assert [each.label for each in s.view().alerts[0].offers] == ["On them all", "On Cleric", "On Mage", "On Thief"]
    assert (s["fighter"].is_helpless, s.view(ANN).alerts) == (True, [])
    assert not prompts(answer(s, skip=True))
    assert prompts(s.next_round())


@pytest.mark.parametrize("key", ["basilisk", "medusa"])
@pytest.mark.parametrize(("how", "needs", "its_need"), [("averted", 14, 8), ("mirror", 11, 10)])
def test_not_looking_is_safe_and_costs_to_hit(key, how, needs, its_need):
    s = use(use(facing(key, ac=9, thac0=19).foe(), how, "fighter"), "gaze", "fighter")
    assert not s.saves
    assert (s.needs("fighter", "it"), s.needs("it", "fighter"), s.needs("fighter", "orc")) == (needs, its_need, 10)


def test_a_mirror_can_petrify_the_gazer():
    assert use(facing("medusa"), "reflection", dice=[FAIL])["it"].is_helpless
    assert [use(facing("basilisk"), "reflection", dice=[FAIL, n])["it"].is_helpless for n in (33, 34)] == [True, False]


def test_harpies_sing_as_one_and_their_charm_lasts_until_the_last_dies():
    s = facing("harpy").foe("other", like="harpy").set("other", name="It").start()
    assert len(prompts(s)) == 1
    answer(s, "mage", "cleric").save(FAIL).save(PASS)
    assert not use(s.advance(FOES_FIRST), "song", "cleric").saves
    assert not s.hurt("it", 40)["mage"].can("cast")
    assert s.hurt("other", 10)["mage"].can("cast")


def test_the_sight_of_a_mummy_paralyses_until_it_attacks():
    s = answer(facing("mummy").hurt("mage", 1), "fighter").save(FAIL)
    assert (s["fighter"].is_helpless, s.attack("it", "mage", [MISS])["fighter"].is_helpless) == (True, False)


@pytest.mark.parametrize(("key", "power"), [("troglodyte", "stench"), ("normal_bat", "swarm")])
def test_what_puts_you_two_off(key, power):
    s = use(facing(key, ac=9), power, "fighter")
    assert (s.save(FAIL) if s.saves else s).needs("fighter", "it") == 12


@pytest.mark.parametrize("key", ["flame_salamander", "frost_salamander"])
def test_an_aura_does_1d8_each_round(key):
    assert answer(facing(key).start(), "fighter", dice=[8])["fighter"].hp == 92


@pytest.mark.parametrize(
    ("key", "power", "dice", "lost"),
    [
        ("djinni_lesser", "whirlwind", [6, 6], 12),
        ("giant_rockfish", "grasped", [4] * 4, 16),
        ("giant_vampire_bat", "blood", [4], 4),
        *((f"insect_swarm_{hd}_hd", *way) for hd in (2, 3, 4) for way in (("swarm", [], 2), ("unarmoured", [], 4))),
    ],
)
def test_damage_with_no_roll_to_hit(key, power, dice, lost):
    assert use(facing(key), power, "fighter", dice=dice)["fighter"].hp == 100 - lost


def test_a_pillar_of_flame_does_3d8():
    assert use(facing("efreeti_lesser"), "pillar").attack("it", "fighter", [19, 8, 8, 8])["fighter"].hp == 76


@pytest.mark.parametrize("key", ["djinni_lesser", "efreeti_lesser"])
def test_a_genie_is_invisible_until_it_attacks(key):
    s = use(facing(key), "invisibility")
    assert (s["it"].can("be_seen"), s.attack("it", "fighter", [MISS])["it"].can("be_seen")) == (False, True)


@pytest.mark.parametrize("key", ["djinni_lesser", "vampire_7_hd"])
def test_gas_neither_strikes_nor_is_struck(key):
    s = use(enchant(facing(key)), "gaseous").attack("fighter", "it", [19, 5])
    assert (s["it"].hp, "cannot attack" in s.refused(attack("it", "fighter")).message) == (40, True)


@pytest.mark.parametrize(
    ("key", "power"),
    [
        ("blink_dog", "disappear"),
        ("dryad", "meld"),
        ("giant_octopus", "ink"),
        ("giant_squid", "ink"),
        ("unicorn", "teleport"),
    ],
)
def test_ways_out_of_a_fight(key, power):
    assert use(facing(key), power)["it"].fled


def test_a_black_widows_web_holds_for_2d4_turns():
    s = use(facing("black_widow"), "web", "fighter", dice=[4, 4])
    assert (s["fighter"].can("move"), s["fighter"].conditions[0].until) == (False, 8 * TURN)


def test_a_war_horses_charge_doubles_its_riders_lance():
    s = facing("war_horse").foe(hp=20).give("fighter", "lance", equipped=True)
    assert use(s, "charge", "fighter").attack("fighter", "orc", [19, 5], "lance")["orc"].hp == 10


def test_a_stalker_arrives_invisible():
    s, stalker = added("invisible_stalker", [1] * 8)
    assert marks(s, stalker) == ["Invisible"]


@pytest.mark.parametrize(
    ("colour", "hd", "speaks", "spells", "sleeps"),
    [
        ("black", 7, 20, [4], 40),
        ("blue", 9, 40, [4, 4], 20),
        ("gold", 11, 100, [4, 4, 4], 5),
        ("green", 8, 30, [3, 3], 30),
        ("red", 10, 50, [3, 3, 3], 10),
        ("sea", 8, 20, [3, 3], 30),
        ("white", 6, 10, [3], 50),
    ],
)
def test_a_dragon_may_have_spells_and_may_be_asleep(colour, hd, speaks, spells, sleeps):
    key, hp = f"{colour}_dragon", [1] * hd
    s, dragon = added(key, [*hp, *[speaks] * (speaks < 100), *[1] * sum(spells), sleeps])
    assert len(set(s[dragon].sheet.spells)) == sum(spells)
    assert "can cast" not in s.read_by(ANN)
    s.set("fighter", level=13)
    awake = s.needs("fighter", dragon)
    assert (awake - answer(s).needs("fighter", dragon), s[dragon].can("attack")) == (2, False)
    if speaks < 100:
        s, dragon = added(key, [*hp, speaks + 1, sleeps + 1])
        assert (s[dragon].sheet.spells, prompts(s)) == ((), [])


@pytest.mark.parametrize("key", ["elf", "medium"])
def test_a_monster_casts_its_one_spell_from_its_card(key):
    s, caster = added(key, [4, 1])
    assert [each.key for each in s.view().cards[caster].spells] == ["m_charm_person"]
    assert s.do(Cast(caster, "m_charm_person", ["fighter"])).save(FAIL)["fighter"].condition("charmed")
    assert not s.view().cards[caster].spells


def test_the_card_has_a_button_for_each_power_with_its_uses():
    s = use(facing("red_dragon"), "breath", "fighter")
    assert [(each.offer.label, each.offer.hint) for each in s.view().bands[0].powers] == [("Fire breath", "2 left")]
    assert not s.view(ANN).cards["fighter"].powers


def test_a_bands_button_passes_to_the_next_who_can_use_it():
    s = facing("hellhound_3_hd").foe("other", like="hellhound_3_hd").set("other", name="It").start(FOES_FIRST)
    use(s, "breath", "fighter", dice=[1, 1, 1])
    assert s.view().bands[0].powers[0].offer.command.creature == "other"


@pytest.mark.parametrize(("key", "dice"), [("amber_golem", None), ("hellhound_3_hd", [75])])
def test_some_see_the_invisible(key, dice):
    s = facing(key, thac0=19, preset="house").do(AddCondition(["fighter"], "Invisible"))
    assert (use(s, "senses", dice=dice) if dice else s).needs("it", "fighter") == 10


@pytest.mark.parametrize(
    ("key", "power", "dice", "name", "number"),
    [
        ("devil_swine", "summon", [1, *[1] * 3], "Boar", 1),
        ("nixie", "summon", [1, 1], "Giant Bass", 1),
        ("treant", "animate", [50, *[1] * 8], "Treant", 1),
        ("vampire_7_hd", "summon dire", [1, 1, *[1] * 8], "Dire Wolf", 2),
        ("werebear", "summon", [1, *[1] * 5], "Grizzly Bear", 1),
        ("wereboar", "summon", [1, *[1] * 3], "Boar", 1),
        ("wererat", "summon", [2, 1, 1], "Giant Rat", 2),
        ("weretiger", "summon", [1, *[1] * 6], "Tiger", 1),
        ("werewolf", "summon", [2, *[1] * 4], "Normal Wolf", 2),
    ],
)
def test_summoning(key, power, dice, name, number):
    came = use(facing(key), power, dice=dice).game.roster()[5:]
    assert [(each.name, each.side) for each in came] == [(name, "Foes")] * number


def test_a_gazes_prompt_lets_everyone_look_away():
    s = facing("medusa").start()
    s.do(next(each.command for each in s.view().alerts[0].rulings if each.label == "Averted eyes"))
    assert not answer(s, "fighter", "mage").saves
