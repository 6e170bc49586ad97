"""Magic swords, weapons, ammunition and armour, with the SRD's figures. With no bonus, an attack needs a 10."""

import re

import pytest

from rules.bx.characters.numbers import load
from rules.bx.prep.hoards import _figures
from rules.combat.item_use import UseItem
from rules.combat.powers import AnswerPower, UsePower
from rules.effects.describing import played
from rules.exploration.light import TendLight
from rules.gear.buying import Buy
from rules.gear.catalogue import kind_of
from rules.gear.inventory import Equip, Give
from rules.gear.loot import GiveLoot, Identify
from rules.state.effects import Cancel, Corrode, Power, Resist
from tests.rules.table import ANN, FAIL, Scene, attack

pytestmark = pytest.mark.rule("magic-arms")


def hand(s, loot, to="fighter", *, known=False):
    """Found, handed over and taken up. Gives its id."""
    item = s.do(GiveLoot(loot)).game.stash.items[-1]
    if known:
        s.do(Identify("stash", item.id))
    s.do(Give("stash", to, item.id))
    if item.ware not in ("arrow", "quarrel"):
        for other in [each for each in s[to].pack.items if each.equipped and each.id in ("sword", "mace")]:
            s.do(Equip(to, other.id, on=False))
        s.do(Equip(to, item.id))
    return item.id


def held(s, key, by="fighter"):
    return next((item for item in s[by].pack.items if item.id == key), None)


def use(s, key, dice=(), **fields):
    return s.do(UseItem(creature="fighter", item=key, **fields), dice, by=ANN)


def bonuses(s, weapon="", foe="orc"):
    """To hit, and to damage."""
    to_hit, before = 10 - s.needs("fighter", foe, weapon), s[foe].hp
    return to_hit, before - s.attack("fighter", foe, [19, 3], weapon)[foe].hp - 3


def only_harmed_by(*tags):
    return (Power(name="Hide", trigger="always", effects=(Resist(to=("harm",), unless=tags),)),)


def test_every_arm_on_the_treasure_tables_is_in_the_catalogue():
    rows = [row.text for table in ("sword", "weapon", "armour") for row in _figures().tables[table]]
    for suit in ("Leather armour", "Chainmail", "Plate mail"):
        lines = {re.sub(r"\{.*?\}", "3", line.replace("{armour}", suit)) for row in rows for line in row.split("; ")}
        for line in lines:
            s = Scene().do(GiveLoot(line))
            (item,) = s.game.stash.items
            kind = kind_of(s.game.book, item)
            assert kind, line
            assert item.ware
            assert (kind.bonus, kind.cursed) == (item.truth.bonus, "cursed" in line), line
            assert kind.bonus or played(s.game.book, kind.powers) == "all", line


PLAIN = {"Sword": (-2, -1, 1, 2, 3), "Battle axe": (1, 2), "Dagger": (1,), "Mace": (1, 2, 3), "Spear": (1, 2, 3)}


@pytest.mark.parametrize(
    ("name", "bonus"), [(name, n) for name, ns in (PLAIN | {"War hammer": (1, 2)}).items() for n in ns]
)
def test_a_weapons_bonus_counts_to_hit_and_to_damage(name, bonus):
    s = Scene().foe()
    hand(s, f"{name} = {name} {bonus:+}{', cursed' * (bonus < 0)}")
    assert bonuses(s) == (bonus, bonus)
    assert not re.search(r"[+−-]\d|cursed", s.read_by(ANN).replace("AC −", ""))


@pytest.mark.parametrize(
    ("name", "foe", "usual", "special"),
    [
        ("Sword +1, +2 against lycanthropes", "werewolf", 1, 2),
        ("Sword +1, +2 vs spell users", "medium", 1, 2),
        ("Sword +1, +3 against dragons", "red_dragon", 1, 3),
        ("Sword +1, +3 against enchanted creatures", "gargoyle", 1, 3),
        ("Sword +1, +3 against regenerating creatures", "troll", 1, 3),
        ("Sword +1, +3 vs. undead", "zombie", 1, 3),
        ("Dagger +2, +3 against orcs, goblins and kobolds", "kobold", 2, 3),
        ("Two-handed sword +1, +3 vs undead", "zombie", 1, 3),
        ("Spear +2, +4 against giants and wolves", "dire_wolf", 2, 4),
    ],
)
def test_a_bonus_against_a_kind(name, foe, usual, special):
    s = Scene().foe("ox", hp=20).foe(like=foe, hp=20, ac=9)
    hand(s, f"{name.partition(' +')[0]} = {name}")
    assert (bonuses(s, foe="ox"), bonuses(s)) == ((usual, usual), (special, special))


def test_a_bonus_counts_only_for_its_own_blows_and_for_a_throw_from_the_belt():
    s = Scene().foe(hp=30)
    dagger = hand(s, "Dagger = Dagger +1")
    assert bonuses(s, "sword") == (0, 0)
    assert bonuses(s, f"{dagger}:shot") == (1, 1)


@pytest.mark.parametrize(
    ("launcher", "shot", "bonus"),
    [
        ("Long bow = Long bow +1", "2 arrows = Arrow +2", 3),
        ("Short bow", "2 arrows = Arrow +1", 1),
        ("Light crossbow", "2 quarrels = Quarrel +1", 1),
        ("Light crossbow", "2 quarrels = Crossbow bolts +2", 2),
    ],
)
@pytest.mark.parametrize("counted", ["on", "off"])
def test_magic_ammunition_is_chosen_and_spent(launcher, shot, bonus, counted):
    s = (
        Scene(ammunition=counted)
        .foe(powers=only_harmed_by("magic"))
        .give("fighter", "arrow")
        .give("fighter", "quarrel")
    )
    bow, shots = hand(s, launcher), hand(s, shot)
    assert bonuses(s, f"{bow}:{shots}") == (bonus, bonus)
    assert (held(s, shots).count, held(s, "arrow").count, held(s, "quarrel").count) == (1, 1, 1)


def test_plain_shots_are_used_first():
    s = Scene().foe()
    sling, arrows = hand(s, "Sling = Sling +1"), hand(s, "2 arrows = Arrow +1")
    s.give("fighter", "sling_bullet").give("fighter", "arrow").give("fighter", "short_bow")
    assert bonuses(s, f"{sling}:shot") == (1, 1)
    assert (bonuses(s, "short_bow:shot"), held(s, arrows).count) == ((0, 0), 2)


def test_a_silver_arrow_costs_5_gp_and_harms_what_silver_does():
    s = Scene().foe(powers=only_harmed_by("silver")).give("fighter", "short_bow").give("fighter", "arrow", 2)
    s["fighter"].pack.coins = {"gp": 6}
    silver = s.do(Buy("fighter", "silver_arrow"))["fighter"].pack.find("silver_arrow").id
    assert s.attack("fighter", "orc", [19, 4], "short_bow:shot")["orc"].hp == 10
    assert s.attack("fighter", "orc", [19, 4], f"short_bow:{silver}")["orc"].hp == 6
    assert (s["fighter"].pack.coins, s.carried("fighter", "silver_arrow")) == ({"gp": 1}, 0)


@pytest.mark.parametrize(
    ("pieces", "ac"),
    [
        (["Leather armour = Leather armour +1"], 6),
        (["Chainmail = Chainmail +2", "Shield = Shield +1"], 1),
        (["Plate mail = Plate mail +3"], 0),
        (["Shield = Shield +2"], 6),
        (["Shield = Shield +3"], 5),
        (["Chainmail = Chainmail -1, cursed"], 6),
        (["Chainmail = Chainmail -2, cursed"], 7),
        (["Shield = Shield -2, cursed"], 10),
        (["Plate mail = Plate mail, cursed: makes AC 9 [10]"], 9),
        (["Chainmail = Chainmail +1", "Shield = Shield, cursed: makes AC 9 [10]"], 9),
    ],
)
@pytest.mark.parametrize("known", [False, True])
def test_armour_class(pieces, ac, known):
    s = Scene().foe()
    for piece in pieces:
        hand(s, piece, known=known)
    assert s.needs("orc", "fighter") == 19 - ac


def test_enchanted_armour_weighs_half_once_it_is_known():
    s = Scene(encumbrance="detailed")
    mail = hand(s, "Chainmail = Chainmail +1")
    assert load(s.game.book, s["fighter"]).value == 460
    assert load(s.game.book, s.do(Identify("fighter", mail))["fighter"]).value == 260


@pytest.mark.parametrize(("foe", "to_hit"), [("orc", 1), ("troll", 2), ("pegasus", 2), ("treant", 3), ("zombie", 3)])
def test_a_flaming_sword(foe, to_hit):
    s = Scene().foe(like=foe, ac=9).foe("ice", powers=only_harmed_by("fire"))
    sword = hand(s, "Sword = Sword +1, flaming")
    assert (s.needs("fighter", "orc"), s.attack("fighter", "ice", [19, 3])["ice"].hp) == (9, 10)
    assert [each.radius for each in use(s, sword).game.crawl.lights] == [30]
    assert (s.needs("fighter", "orc"), s.attack("fighter", "ice", [19, 3])["ice"].hp) == (10 - to_hit, 6)
    assert (use(s, sword).game.crawl.lights, s.needs("fighter", "orc")) == ([], 9)


def test_a_sword_of_light_goes_dark_with_its_light_or_a_change_of_hands():
    s = Scene()
    sword = hand(s, "Sword = Sword +1, light")
    (light,) = use(s, sword).game.crawl.lights
    assert (light.radius, light.until) == (30, None)
    assert not held(s.do(TendLight(light.id, lit=False)), sword).lit
    assert use(s, sword).do(Give("fighter", "thief", sword)).game.crawl.lights == []


def test_a_draining_sword_asks_and_runs_out():
    s = Scene().foe(hd="4", hp=40)
    hand(s, "Sword = Sword +1, energy drain: 1 levels")
    (prompt,) = s.attack("fighter", "orc", [19, 1]).game.owed()
    assert s.do(AnswerPower(prompt.token))["orc"].sheet.hd == "3"
    assert not s.attack("fighter", "orc", [19, 1]).game.owed()
    assert bonuses(s) == (1, 1)


def test_a_charming_sword_works_three_times_a_week():
    s = Scene().foe(like="orc")
    sword = hand(s, "Sword = Sword +2, charm person", known=True)
    for save in (19, 19, FAIL):
        use(s, sword, [save], targets=["orc"])
    assert [each.key for each in s["orc"].conditions] == ["charmed"]
    s.refused(UseItem(creature="fighter", item=sword, targets=["orc"]), by=ANN)


def test_a_locating_sword_works_once_a_day():
    s = Scene()
    sword = hand(s, "Sword = Sword +1, locate objects", known=True)
    assert "stairs" in "".join(entry.text for entry in use(s, sword, choice="stairs").entries)
    s.refused(UseItem(creature="fighter", item=sword, choice="gold"), by=ANN)


def test_a_wish_is_spent_and_put_to_the_gm():
    s = Scene()
    sword = hand(s, "Sword = Sword +1, wishes: 2 left")
    assert "For you to rule on" in "".join(entry.text for entry in use(s, sword).entries)
    assert held(s, sword).truth.charges == 1


def test_a_dwarf_throws_the_hammer_60_ft_and_keeps_it():
    s = Scene().foe()
    hammer = hand(s, "War hammer = War hammer +3, dwarven thrower", known=True)
    s.refused(attack("fighter", "orc", f"{hammer}:hurl"))
    s.set("fighter", character_class="dwarf")
    assert "60 ft at most" in s.refused(attack("fighter", "orc", f"{hammer}:hurl", feet=61)).message
    assert s.needs("fighter", "orc", f"{hammer}:hurl", feet=60) == 7
    assert (bonuses(s, f"{hammer}:hurl"), held(s, hammer).count) == ((3, 3), 1)


RUST = (
    Power(name="Rust", trigger="hit", effects=(Corrode(),)),
    Power(name="Rust", trigger="struck", effects=(Corrode(what="weapon"),)),
)


def test_rust_takes_metal_and_leaves_wood_and_leather():
    s = Scene().foe(powers=RUST, hp=30).give("fighter", "club").give("cleric", "leather", equipped=True)
    s.give("fighter", "chainmail", equipped=True).give("cleric", "shield", equipped=True)
    s.attack("fighter", "orc", [19, 1]).attack("fighter", "orc", [19, 1], "club")
    s.attack("orc", "fighter", [19, 1]).attack("orc", "cleric", [19, 1])
    assert [[item.id for item in s[key].pack.items] for key in ("fighter", "cleric")] == [["club"], ["mace", "leather"]]


def test_a_magic_item_has_one_chance_in_ten_a_plus_against_rust():
    s = Scene().foe(powers=RUST, hp=30)
    sword = hand(s, "Sword = Sword +2")
    assert held(s.attack("fighter", "orc", [19, 1, 20]), sword).truth.bonus == 2
    assert held(s.attack("fighter", "orc", [19, 1, 21]), sword).true_name == "Sword +1"
    assert held(s.attack("fighter", "orc", [19, 1, 11]), sword).truth is None
    assert "plus" not in s.read_by(ANN)
    assert held(s.attack("fighter", "orc", [19, 1]), sword) is None


def test_cancellation_leaves_a_plain_item():
    s = Scene().foe(powers=(Power(name="Touch", effects=(Cancel(),)),))
    hand(s, "Sword = Sword +3", known=True)
    assert bonuses(s.do(UsePower("orc", "touch", ["fighter"]))) == (0, 0)


@pytest.mark.rule("splash")
@pytest.mark.parametrize(("flask", "foe"), [("oil", "orc"), ("holy_water", "zombie"), ("holy_water", "wight")])
def test_oil_and_holy_water_last_two_rounds(flask, foe):
    s = Scene().foe(like=foe, hp=30).give("fighter", flask).start([6, 1])
    assert s.attack("fighter", "orc", [19, 8], f"{flask}:shot")["orc"].hp == 22
    s.end_turn().advance([7])
    assert s.advance([6, 1]).next_round()["orc"].hp == 15


@pytest.mark.rule("splash")
@pytest.mark.parametrize(("flask", "foe"), [("oil", "hellhound_3_hd"), ("oil", "red_dragon"), ("holy_water", "orc")])
def test_oil_spares_what_attacks_with_fire_and_holy_water_the_living(flask, foe):
    s = Scene().foe(like=foe, ac=9).give("fighter", flask).attack("fighter", "orc", [19, 8], f"{flask}:shot")
    assert (s["orc"].hp, s["orc"].conditions) == (10, [])


def test_another_sort_of_sword_takes_the_same_powers_and_each_lights_by_itself():
    s = Scene()
    short, other = hand(s, "Short sword = Short sword +1, flaming"), hand(s, "Sword = Sword +1, light")
    assert (held(use(s, short), short).lit, held(s, other).lit, held(s, short).ware) == (True, False, "short_sword")
