"""Format 1's monsters had no alignment or lair, and only a part of their treasure."""

import pytest

from vtt.formats.format_2_bestiary import complete_printed_monsters
from vtt.formats.upgrade import SavedGame, encode


def upgraded(name, treasure):
    holder = {"sheet": {"type": "monster", "name": name, "treasure": treasure}}
    things = {"creatures/a": holder, "library/b": holder, "encounters/c": {"troops": [holder]}}
    saved = SavedGame({key: encode(thing) for key, thing in things.items()})
    complete_printed_monsters(saved)
    assert saved["creatures/a"] == saved["library/b"] == saved["encounters/c"]["troops"][0]
    return saved["creatures/a"]["sheet"]


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("Hill Giant", ["E"], ["E", "5,000 gp"]),
        ("Noble", ["V"], ["V × 3"]),
        ("Goblin", ["R"], ["R", "C"]),
        ("Goblin", ["H"], ["H"]),
        ("Goblin", [], []),
        ("Mire hag", ["E"], ["E"]),
    ],
)
def test_lost_treasure_comes_back_unless_the_gm_had_changed_it(name, old, new):
    assert upgraded(name, old)["treasure"] == new


def test_it_gains_its_description_alignment_and_lair():
    ogre = upgraded("Ogre", ["C"])
    assert (ogre["key"], ogre["alignments"], ogre["lair"]) == ("ogre", ["chaotic"], "2d6")
