"""Format 1's monsters, whose powers were words on their attacks."""

import msgspec
import pytest

from rules.state.bx import StatBlock
from tests.rules.monsters import HIT, facing, use
from tests.rules.table import FAIL
from vtt.formats.format_2_monsters import words_to_powers
from vtt.formats.upgrade import SavedGame, encode


def upgraded(key="creatures/it", **sheet):
    """At a table, in place of the monster "it"."""
    holder = {"sheet": {"type": "monster", "ac": 9, **sheet}}
    game = SavedGame({key: encode({"troops": [holder]} if key.startswith("encounters") else holder)})
    words_to_powers(game)
    stored = msgspec.json.decode(game.texts()[key])
    return facing("orc").set("it", sheet=msgspec.convert(stored.get("troops", [stored])[0]["sheet"], StatBlock))


@pytest.mark.parametrize("key", ["creatures/it", "library/it", "encounters/lair"])
def test_a_stored_dragon_breathes(key):
    s = upgraded(key, name="Red Dragon", routines=[[{"name": "bite", "damage": "4d8"}], [{"name": "breath"}]])
    assert [each.name for each in s.view().cards["it"].weapons] == ["Bite"]
    assert use(s, "breath", "fighter").save(FAIL)["fighter"].hp == 60


def test_a_stored_ghoul_paralyses_once_a_blow():
    s = upgraded(name="Ghoul", routines=[[{"name": "claw", "damage": "1", "effects": ["paralysis"]}]])
    assert len(s.attack("it", "fighter", [HIT, 1, 1]).saves) == 1


def test_the_gms_own_keeps_its_poison_its_drain_and_what_harms_it():
    bite = {"name": "bite", "effects": ["poison", "energy_drain", "energy_drain", "bad_luck"]}
    poison = {"effect": "sick", "lasts": "2 days", "modifier": -2}
    s = upgraded(name="Bog hag", routines=[[bite]], poison=poison, harmed_only_by=["fire"])
    s.set("fighter", level=4).attack("it", "fighter", [HIT])
    assert (s["fighter"].sheet.level, s.saves[0].hazard.modifier) == (2, -2)
    assert "Bad luck" in s.entries[-1].text
    assert s.save(FAIL)["fighter"].conditions[0].name == "Sick"
    assert s.attack("fighter", "it", [HIT, 5])["it"].hp == 40
