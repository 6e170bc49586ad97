"""Saved encounters, and playing them out many times."""

import msgspec
import pytest

from rules.combat.encounters import AddTroop, BringEncounter, EditTroop, SaveEncounter
from rules.dice import Chance
from rules.odds.rehearsal import BATCH, rehearse, script_for
from rules.options import PRESETS
from rules.refusal import Refusal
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
