import random

import pytest
from msgspec.structs import replace

from rules.bx.monsters.npc_parties import PARTIES, npc_party
from rules.bx.monsters.roaming import figures
from rules.bx.tables import stat_blocks
from rules.dice import Chance
from rules.engine import SYSTEMS
from rules.state.library import RandomTable, Row
from rules.table.table import Table
from rules.travel.day import Travel
from rules.travel.evasion import Evade, FleeForADay, base_chance
from rules.travel.meeting import FightSighting, MeetSighting, PassSighting
from rules.travel.sightings import HABITATS, RollSighting, SetHabitatTable
from rules.travel.watches import SetWatch
from tests.rules.table import ANN, GM, PARTY_FIRST, Scene

BOAR = [1, 1, 1]  # animals, a boar, and one of them
ITS_HP, FAR, REACTION = [1, 1, 1], [3, 3, 3, 3], [3, 4]


class Seeded(random.Random):
    def face(self, sides):
        return self.randint(1, sides)

    def token(self):
        return str(self.random())


def table_of(scene, game="bx"):
    return Table(scene.game, SYSTEMS[game], GM, Chance(Seeded(1), Seeded(2)))


def token(scene):
    return scene.game.wilds.sightings[-1].token


def meet(surprise=(6, 6), distance=FAR, **options):
    scene = Scene(**options).do(RollSighting(), BOAR)
    return scene.do(MeetSighting(token(scene)), [*ITS_HP, *surprise, *distance, *REACTION])


def test_every_row_names_something():
    known = {"", *stat_blocks(), *PARTIES, *figures().families}
    assert all(len(rows) == 12 and set(rows) <= known for rows in figures().lists.values())
    assert {name for names in figures().habitats.values() for name in names} <= figures().lists.keys()


@pytest.mark.parametrize("game", SYSTEMS)
def test_every_habitat_gives_foes_and_game(game):
    t = table_of(Scene(), game)
    for habitat in [*HABITATS] * 20:
        assert all(t.system.roaming(t, habitat, quarry=quarry).troops for quarry in (True, False))


@pytest.mark.rule("wilderness-encounters")
def test_an_encounter_stops_the_journey_in_secret_until_it_is_settled():
    scene = Scene(wilderness_encounters="on")
    scene.do(Travel(scene.game.clock.token, days=5), [2, 1, 4, *BOAR])
    assert (scene.game.clock.day, scene.view().alerts[0].title) == (2, "In the wilds: Boar ×1")
    assert "Boar" in scene.refused(Travel(scene.game.clock.token)).message
    scene.do(PassSighting(token(scene))).do(Travel(scene.game.clock.token))
    assert "Boar" not in scene.read_by(ANN)


@pytest.mark.rule("wilderness-encounters")
def test_surprise_shortens_the_distance_and_carries_into_the_fight():
    assert "120 yards" in meet().read_by(ANN)
    scene = meet((1, 6), [2])
    assert "20 yards" in scene.read_by(ANN)
    assert scene.refused(Evade(token(scene))).overrulable
    assert scene.do(scene.view().next_step.command).game.fight.surprised == ["Party"]


def test_the_gms_own_table_replaces_a_terrains():
    scene = Scene()
    scene.game.library["moor"] = RandomTable("moor", "Moor", "1d2", (Row(1, 2, "3 goblins, singing"),))
    scene.do(SetHabitatTable("grassland", "moor")).do(RollSighting(), [1])
    assert scene.game.wilds.sightings[0].title == "Goblin ×3"


@pytest.mark.rule("adventuring-parties")
def test_a_great_cleric_has_followers_and_spells():
    leader, *followers = npc_party(table_of(Scene()), "high_level_cleric", [], afloat=False).troops
    assert (leader.name, leader.sheet.treasure[:2]) == ("Cleric", ("U", "V"))
    assert 7 <= int(leader.sheet.hd) <= 12
    assert len(leader.sheet.spells) >= 8
    assert {each.name for each in followers} == {"Cleric", "Fighter"}


@pytest.mark.rule("night-watch")
def test_only_the_watch_is_awake_for_the_first_round():
    scene = Scene(wilderness_encounters="on")
    scene.do(Travel(scene.game.clock.token), [1, 5, 2, *BOAR])
    assert scene.game.clock.time == "02:00"
    scene.do(MeetSighting(token(scene)), [*ITS_HP, 6, *FAR, *REACTION]).do(FightSighting(token(scene)))
    assert [each.id for each in scene.game.party() if each.can("act")] == ["cleric"]
    assert all(each.can("act") for each in scene.advance(PARTY_FIRST).next_round().game.party())


@pytest.mark.rule("night-watch")
def test_a_camp_with_no_watch_is_surprised():
    scene = Scene(wilderness_encounters="on").do(SetWatch("cleric", 0))
    scene.do(Travel(scene.game.clock.token), [1, 5, 2, *BOAR]).do(MeetSighting(token(scene)), [*ITS_HP, 1, *REACTION])
    assert "Surprised: Party" in scene.read_by(ANN)


@pytest.mark.rule("evasion")
@pytest.mark.parametrize(
    ("fleeing", "pursuers", "chance"), [(4, 1, 50), (4, 4, 90), (5, 3, 35), (12, 9, 70), (13, 7, 35), (25, 10, 10)]
)
def test_the_smaller_side_slips_away_more_easily(fleeing, pursuers, chance):
    assert base_chance(fleeing, pursuers) == chance


@pytest.mark.rule("evasion")
def test_evading_clears_the_table():
    for scene, dice in ((meet(), [50]), (meet((6, 1), [1]), [])):
        scene.do(Evade(token(scene)), dice)
        assert (len(scene.game.creatures), scene.game.wilds.sightings) == (4, ())


@pytest.mark.rule("evasion")
def test_a_pursuit_takes_days_and_loses_the_way():
    scene = meet(pursuit="on", getting_lost="on")
    scene.game.journey = replace(scene.game.journey, terrain="hills")
    scene.do(Evade(token(scene)), [51]).do(FleeForADay(token(scene)), [51, 51])
    assert (scene.game.clock.day, scene.game.journey.knows_lost) == (2, True)
    scene.do(FleeForADay(token(scene)), [50])
    assert "caught" in scene.refused(Evade(token(scene))).message
