"""Every spell, monster's power and magic item is played at random, with no crash, stuck fight or leak.

The entries take the presets in turn. `EVERY_ENTRY_PASSES=20` plays each under every preset, with four seeds.
"""

import os

import pytest

from rules.combat import powers
from rules.options import PRESETS
from tests.rules.every_entry import ENTRIES, play_entry

PASSES = int(os.environ.get("EVERY_ENTRY_PASSES", "1"))


@pytest.mark.parametrize("preset", PRESETS)
def test_every_entry_can_be_used_undone_and_kept_secret(preset):
    place, refused = list(PRESETS).index(preset), {}
    for seed in range(PASSES):
        for kind, key in ENTRIES[(place + seed) % len(PRESETS) :: len(PRESETS)]:
            try:
                refused[key] = play_entry(preset, kind, key, seed)
            except Exception as error:
                error.add_note(f"play_entry{preset, kind, key, seed}")
                raise
    assert {key: why for key, why in refused.items() if why} == {}


def test_the_twin_catches_a_leak(monkeypatch):
    monkeypatch.setattr(powers, "_announce", lambda t, user, *_: t.say(f"It has {len(user.sheet.powers)} powers."))
    with pytest.raises(AssertionError, match="UsePower"):
        play_entry("house", "monster", "red_dragon")
