"""Twin campaigns, in one of which the party is lost. A player gets the same map, terrain, miles, time and words."""

from random import Random

import pytest

from tests.web import screens
from tests.web.addresses import Addresses
from tests.web.snapshots import rolled_back
from tests.web.world import World, _Secret, frozen_clock

# From 0509 the party means to go north. Lost, it goes north-east.
NORTH, NORTH_EAST = [5007, 5006, 5005], [7008, 8007, 9007]


def ann_is_shown(monkeypatch, prepare, *, lost):
    """The secret d6 shows 1 or 6, and the d2 turns the party to the right."""
    with rolled_back(), frozen_clock():
        w = World(monkeypatch)
        w.do("gm", "set_options", options=dict.fromkeys(("getting-lost", "weather", "provisions", "hauling"), "on"))
        prepare(w)
        addresses = [*Addresses(w, brief=True).at_a_seat(), "drawer/travel"]
        with monkeypatch.context() as dice:
            dice.setattr(_Secret, "face", lambda self, sides: sides if sides == 2 or not lost else 1)
            w.do("gm", "travel", token=w.game.clock.token)
        assert bool(w.game.straying) == lost
        shown = screens.straight_from_the_views(w, "ann", addresses)
        assert "miles a day" in str(shown["drawer/travel"])
        return shown | {"frames": w.frames["ann"]}


def mapped(w, painted, *, known=False):
    w.do("gm", "new_region", name="The Wolds", columns=12, rows=12)
    region = next(iter(w.game.regions))
    for terrain, hexes in painted.items():
        w.do("gm", "paint_hexes", region=region, hexes=hexes, terrain=terrain)
    w.do("gm", "place_party", region=region, hex=5009)
    if known:
        w.do("gm", "reveal_hexes", region=region)
    w.do("gm", "plan_route", hexes=[5001])


def differences(one, other):
    return [address for address in one.keys() & other.keys() if one[address] != other[address]]


@pytest.mark.parametrize("seed", range(2))
def test_in_country_that_they_know_whatever_the_ground_really_is(monkeypatch, seed):
    hexes = Random(seed).sample([column * 1000 + row for column in range(1, 13) for row in range(1, 13)], 120)
    painted = {terrain: hexes[n::4] for n, terrain in enumerate(("swamp", "forest", "mountains", "desert"))}
    twins = [ann_is_shown(monkeypatch, lambda w: mapped(w, painted, known=True), lost=lost) for lost in (True, False)]
    assert differences(*twins) == []


def test_in_unknown_country_it_is_as_if_what_they_see_lay_on_their_course(monkeypatch):
    lost = ann_is_shown(monkeypatch, lambda w: mapped(w, {"forest": NORTH_EAST}), lost=True)
    on_course = ann_is_shown(monkeypatch, lambda w: mapped(w, {"forest": NORTH}), lost=False)
    assert differences(lost, on_course) == []
    assert "forest" in str(lost["frames"])


def test_with_no_map(monkeypatch):
    def set_out(w):
        w.do("gm", "set_course", destination="Highfell", miles=90, terrain="hills")

    assert differences(*(ann_is_shown(monkeypatch, set_out, lost=lost) for lost in (True, False))) == []
