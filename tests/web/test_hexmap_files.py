"""A wilderness map through the paste box, and its key."""

import json

import pytest

from tests.readers.test_hexmaps import VALE
from tests.web.test_pasting import post, preview

KEY = {"name": "Key", "rooms": [{"key": "0301", "name": "Wyrm"}, {"key": "0102", "name": "Ogre"}]}


def bring_in(w, **meanings):
    form = preview(w, VALE).form
    chosen = {
        each["name"].partition(".")[2]: meanings.get(
            each.parent.text.split()[0], each.select_one("[selected]")["value"]
        )
        for each in form.select(".terrain-words select")
    }
    sent = {"key": form["data-once"], "name": "Pasted", "miles": "5", "layout": "even_columns", "hide_sites": True}
    sent |= {"terrain": chosen, "read": json.loads(form.select_one("[name=read]")["value"])}
    assert post(w, "paste/hexmap", json.dumps(sent)).json()["ok"]


def pasted(w):
    return next(each for each in w.game.regions.values() if each.name == "Pasted")


def test_the_map_is_saved_as_it_was_corrected(w):
    bring_in(w, water="none", mountains="barren")
    region = pasted(w)
    assert (sorted(region.hexes), region.miles, region.hexes[3001].terrain) == ([1001, 1002, 2001, 3001], 5, "barren")
    assert region.has_road(1001, 2001)
    assert (region.hexes[3001].hidden, region.hexes[2001].hidden) == (True, False)


@pytest.mark.parametrize("key_first", [True, False])
def test_a_key_joins_its_hexes_whichever_came_first(w, key_first):
    steps = [lambda: w.do("gm", "keep_adventure", **KEY), lambda: bring_in(w)]
    for step in steps if key_first else reversed(steps):
        step()
    entries = {at: w.game.places[each.place].name for at, each in pasted(w).hexes.items() if each.place}
    assert entries == {3001: "Wyrm", 1002: "Ogre"}
