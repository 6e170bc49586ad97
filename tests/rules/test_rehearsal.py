"""Saved encounters, and playing them out many times."""

from itertools import cycle

import msgspec
import pytest

from rules.bx.tables import stat_blocks
from rules.combat.actions import Cast
from rules.combat.encounters import AddTroop, BringEncounter, EditTroop, SaveEncounter
from rules.combat.item_use import UseItem
from rules.combat.powers import AnswerPower, UsePower
from rules.dice import Chance
from rules.odds.mock_fight import MockFight
from rules.odds.rehearsal import BATCH, rehearse, script_for
from rules.options import PRESETS
from rules.refusal import Refusal
from rules.roll_under.knacks import SetKnackPowers
from rules.state.effects import Damage, Power
from rules.state.items import Item, Truth
from tests.rules.table import ANN, Scene
from tests.rules.three_d6_table import ThreeD6Scene


def saved(s, monster, count):
    s.do(SaveEncounter("The ford"))
    (encounter,) = s.game.encounters
    s.do(AddTroop(encounter, monster, count))
    return encounter


def tallies(s, monster, count, fights=50, **choices):
    encounter = saved(s, monster, count)
    script = script_for(s.game, encounter, **choices)
    script.fights = fights
    *_, last = rehearse(script, Chance.seeded(1))
    return last


def test_an_encounter_is_secret_until_it_is_brought_on_with_its_count_rolled():
    s = Scene()
    encounter = saved(s, "orc", "1d4")
    s.do(EditTroop(encounter, s.game.encounters[encounter].troops[0].id, name="Raider"))
    assert (s.read_by(ANN), s.view(ANN).encounters) == ("", {})
    s.do(BringEncounter(encounter), [2, 5, 7])
    assert [(each.title, each.hp) for each in s.game.roster()[4:]] == [("Raider 1", 5), ("Raider 2", 7)]


def test_the_foes_at_the_table_are_saved_unhurt():
    s = Scene().foe("orc", hp=9).hurt("orc", 4).do(SaveEncounter(from_table=True))
    (troop,) = next(iter(s.game.encounters.values())).troops
    assert (troop.name, troop.count, troop.hit_points) == ("Orc", "1", (9,))


@pytest.mark.parametrize(("count", "words"), [("1d4-1", "at least 1"), ("9d100", "could come to more")])
def test_a_count_that_might_not_fit_is_refused(count, words):
    s = Scene()
    assert words in s.refused(AddTroop(saved(s, "orc", "1"), "orc", count)).message


def test_it_reports_after_every_fifty_fights_and_changes_nothing():
    s = Scene()
    encounter = saved(s, "kobold", "1")
    before, script = msgspec.json.encode(s.game), script_for(s.game, encounter, rested=True)
    assert (script.fights, BATCH) == (1_000, 50)
    script.fights = 120
    assert [report[0].fights for report in rehearse(script, Chance.seeded(1))] == [50, 100, 120]
    assert msgspec.json.encode(s.game) == before


def test_one_kobold_is_safe_and_ten_ogres_are_not():
    (easy,), (hard,) = tallies(Scene(), "kobold", "1"), tallies(Scene(), "ogre", "10")
    assert (easy.clean, easy.deadly) == (50, 0)
    assert (hard.wiped, hard.deadly, hard.died) == (50, 50, dict.fromkeys(("fighter", "cleric", "mage", "thief"), 50))


def test_a_duel_agrees_with_its_exact_odds():
    """Any hit kills, both need a 10, and either is as likely to strike first."""
    s = (
        Scene("classic", ties="reroll")
        .foe("orc", hp=1, morale=12)
        .set("fighter", hp=1)
        .do(SaveEncounter(from_table=True))
    )
    for other in ("cleric", "mage", "thief"):
        del s.game.creatures[other]
    (tally,) = list(rehearse(script_for(s.game, *s.game.encounters), Chance.seeded(1)))[-1]
    # Three standard errors.
    assert tally.clean / 1000 == pytest.approx(0.5, abs=0.048)
    assert tally.lengths[1] / 1000 == pytest.approx(1 - 0.45**2, abs=0.04)


def test_a_prepared_sleep_is_cast():
    plain, slept = (tallies(s, "goblin", "6")[0] for s in (Scene(), Scene().prepare("mage", "m_sleep")))
    assert slept.lengths.get(1, 0) > 20 > plain.lengths.get(1, 0)


def test_the_presets_stand_side_by_side_and_bleeding_out_spares_lives():
    found = {each.title: each for each in tallies(Scene(), "orc", "5", compare=True)}
    assert len(found) == len(PRESETS) - 1
    for each in found.values():
        assert each.clean + each.costly + each.drawn + each.wiped == sum(each.lengths.values()) == 50
    classic = next(each for title, each in found.items() if "Classic" in title)
    assert classic.fell == classic.died
    assert any(sum(each.fell.values()) > sum(each.died.values()) for each in found.values())


def test_those_who_are_down_sit_it_out_unless_the_party_rests():
    s = Scene().hurt("fighter", 10)
    encounter = saved(s, "orc", "1")
    assert "fighter" not in script_for(s.game, encounter).game.creatures
    assert script_for(s.game, encounter, rested=True).game.creatures["fighter"].hp == 10
    for other in ("cleric", "mage", "thief"):
        s.hurt(other, 10)
    with pytest.raises(Refusal, match="no character on their feet"):
        script_for(s.game, encounter)


def test_the_3d6_game_is_rehearsed_too():
    (tally,) = tallies(ThreeD6Scene(), "footpad", "3", compare=True)
    assert tally.clean + tally.costly + tally.drawn + tally.wiped == 50
    assert tally.fell


def sent(s, monster, count="1", seed=0):
    """One fight: each command that the rules accepted, with its round, and the game that is left."""
    found = []

    class Watched(MockFight):
        def do(self, command):
            number = self.fight.round
            super().do(command)
            found.append((number, command))

    encounter = saved(s, monster, count)
    script = script_for(s.game, encounter)
    Watched(script.game, script.encounter, Chance.seeded(seed)).play()
    return found, script.game


def uses(found, kind):
    return [(number, command) for number, command in found if isinstance(command, kind)]


def hardy(s):
    for each in s.game.party():
        each.hp = each.max_hp = 400
    return s


def test_a_dragon_breathes_first_and_then_on_an_even_chance_three_times_at_most():
    fights = [uses(sent(hardy(Scene("classic")), "white_dragon", seed=seed)[0], UsePower) for seed in range(30)]
    assert {(each[0][0], len(each[0][1].targets)) for each in fights} == {(1, 4)}
    assert max(map(len, fights)) == 3
    assert 8 <= sum(any(number == 2 for number, _ in each) for each in fights) <= 22


def test_a_monster_casts_the_spells_that_it_has():
    s = hardy(Scene("classic")).foe("witch", hp=60, spells=("m_read_magic", "m_magic_missile"), morale=12)
    s.do(SaveEncounter(from_table=True))
    script = script_for(s.game, *s.game.encounters)
    MockFight(script.game, script.encounter, Chance.seeded(0)).play()
    assert script.game.roster()[-1].sheet.spells == ("m_read_magic",)


def test_a_gaze_meets_everyone_once_and_then_they_look_away():
    found, _ = sent(hardy(Scene("classic")).set("fighter", level=14).set("cleric", level=14), "medusa")
    assert [len(command.targets) for _, command in uses(found, AnswerPower) if not command.skip] == [4]
    assert found[-1][0] > 1
    assert [(number, command.power) for number, command in uses(found, UsePower)] == [(1, "Averted eyes")]


def test_a_known_wand_is_used_by_whoever_can_until_it_is_empty():
    s = hardy(Scene("classic"))
    for holder, known in (("mage", True), ("fighter", True), ("thief", False)):
        truth = Truth(key="wand_of_fire_balls", charges=2, identified=known)
        s[holder].pack.items.append(Item("wand", "Wand", truth=truth))
    found, game = sent(s, "stone_giant", "2")
    assert [command.creature for _, command in uses(found, UseItem)] == ["mage", "mage"]
    assert game.creatures["mage"].pack.items[-1].truth.charges == 0


def test_the_badly_hurt_drink_and_the_whole_do_not():
    s = hardy(Scene("classic")).set("thief", hp=100).give("thief", "healing_potion").give("mage", "healing_potion")
    assert [command.creature for _, command in uses(sent(s, "kobold")[0], UseItem)] == ["thief"]


def test_nothing_is_wasted_on_the_immune():
    assert not uses(sent(hardy(Scene("classic")).prepare("mage", "m_sleep"), "skeleton", "4")[0], Cast)


def test_a_3d6_hero_casts_a_spell_of_the_gms_making_while_the_mp_last():
    scorch = Power(name="Scorch", effects=(Damage("1"),))
    s = hardy(ThreeD6Scene()).teach("brann", "low_spell", "Trick").do(SetKnackPowers("brann", "trick", (scorch,)))
    assert len(uses(sent(s, "footpad", "12")[0], Cast)) == 10


def test_every_monster_with_a_power_can_be_rehearsed():
    presets = cycle(each for each in PRESETS if each != "three-d6")
    for key in (key for key, monster in stat_blocks().items() if monster.powers):
        (tally,) = tallies(Scene(next(presets)).prepare("mage", "m_web"), key, "2", fights=1)
        assert tally.fights == 1
