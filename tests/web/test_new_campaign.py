"""The form for a new campaign."""

import re

import pytest

from rules.options import WHOLE_EXPEDITION
from tests.web.test_people import sign_up
from vtt.models import Campaign


def test_the_whole_expedition_is_ticked_at_first(w):
    assert re.search(r'<input[^>]*name="expedition"[^>]*checked', sign_up("Rowan").get("/new/").text)


@pytest.mark.parametrize("preset", ["house", "three-d6"])
@pytest.mark.parametrize(("ticked", "changes"), [({"expedition": "on"}, WHOLE_EXPEDITION), ({}, {})])
def test_the_tick_turns_on_every_switch_of_the_expedition(w, preset, ticked, changes):
    sign_up("Rowan").post("/new/", {"name": "Far Keep", "preset": preset} | ticked)
    w.campaign = Campaign.objects.get(name="Far Keep")
    assert (w.game.book.preset, w.game.book.changes) == (preset, changes)
