"""Cases for food, water, watches and wilderness encounters."""

import pytest

from rules.bx.system import Bx
from rules.bx.tables import stat_blocks
from rules.state.encounters import Troop
from rules.table.system import Roaming
from rules.travel import foraging
from tests.web.cases import case, plain


def moor(w):
    w.do("gm", "save_table", name="Moor", rows="1-6 2 zombies")
    return next(each.id for each in w.game.library.values() if each.name == "Moor")


def sighted(w):
    w.do("gm", "set_habitat_table", habitat="hills", table=moor(w))
    w.do("gm", "roll_sighting", habitat="hills")
    return latest(w)


def latest(w):
    return {"token": w.game.wilds.sightings[-1].token}


OPENLY = [6, 6, 3, 3, 3, 3]


def met(w):
    w.do("gm", "meet_sighting", **sighted(w), faces=OPENLY)
    return latest(w)


case("set_provisions", plain("gm", fresh=5, water="none", boarded=True))
case("set_foraging", plain("ann", forages=False))
case("set_wilds", plain("gm", checks=2, chance=3), secret=True)
case("roll_sighting", plain("gm", habitat="forest"), secret=True)
case("set_habitat_table", lambda w: ("gm", {"habitat": "forest", "table": moor(w)}), secret=True)
case("meet_sighting", lambda w: ("gm", {**sighted(w), "faces": OPENLY}))
case("meet_sighting:hidden", lambda w: ("gm", {**sighted(w), "hidden": True}), secret=True)
case("pass_sighting", lambda w: ("gm", sighted(w)), secret=True)
case("pass_sighting:met", lambda w: ("gm", met(w)))
case("fight_sighting", lambda w: ("gm", met(w)))
case("evade", lambda w: ("gm", {**met(w), "faces": [1]}))


case("set_watch", lambda w: ("ann", {"creature": w.id("Brann"), "watch": 3}))


@case("eat")
def _(w):
    w.do("gm", "add_condition", creatures=[w.id("Brann")], name="hungry")
    w.do("gm", "set_provisions", fresh=2)
    return "ann", {"creature": w.id("Brann")}


@case("flee_for_a_day")
def _(w):
    w.do("gm", "set_options", options={"pursuit": "on"})
    w.do("gm", "evade", **met(w), faces=[100])
    return "gm", latest(w)


@case("bag_game")
def _(w):
    """Which animal a hunt finds is rolled in secret, so both worlds are given the same."""
    boar = Troop(id="boar", sheet=stat_blocks()["boar"], name="Boar", count="2", side="")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Bx, "roaming", lambda *_, **__: Roaming("Boar ×2", "", (boar,), []))
        patch.setattr(foraging, "CHANCE", 6)
        w.do("gm", "travel", token=w.game.clock.token, doing="hunt")
    return "gm", latest(w)


@case("fill_waterskins")
def _(w):
    w.do("gm", "add_condition", creatures=[w.id("Brann")], name="thirsty")
    return "gm", {}
