"""Cases for adventures, and for joining their keys to maps."""

import msgspec

from tests.rules.dungeon import plan_of
from tests.web.cases import case, plain
from tests.web.map_cases import MapWorld


def tomb(w):
    w.do("gm", "save_adventure", name="The tomb", notes="See room 1.")
    adventure = max(w.game.adventures.values(), key=lambda each: each.order).id
    w.do("gm", "save_place", adventure=adventure, number="1", name="Hammer Trap", notes="2d6 damage. On to room 2.")
    w.do("gm", "save_place", adventure=adventure, number="2", name="False Tomb", notes="> Dust.\n\n3 skeletons")
    return adventure


def about_tomb(**fields):
    return lambda w: ("gm", {"adventure": tomb(w), **fields})


case("save_adventure", plain("gm", name="The tomb"), secret=True)
case("move_adventure", about_tomb(), secret=True)
case("drop_adventure", about_tomb(), secret=True)
case("read_aloud", plain("gm", text="Dust lies thick."), undoable=False)


@case("move_place", secret=True)
def _(w):
    tomb(w)
    return "gm", {"place": w.place("False Tomb").id, "beside": w.place("Hammer Trap").id}


@case("save_place:title", secret=True)
def _(w):
    tomb(w)
    w.do("gm", "take_turn", token=w.game.clock.token, to=w.place("Hammer Trap").id)
    return "gm", {"place": w.place("Hammer Trap").id, "name": "Worse Trap", "number": "9"}


@case("join_key", secret=True, world=MapWorld)
def _(w):
    plan = msgspec.to_builtins(plan_of("BBB BBB"))
    plan["rooms"][0]["notes"] = "Room 2."
    w.do("gm", "import_map", name="Below", plan=plan)
    return "gm", {"adventure": tomb(w), "map": w.game.atlas.prepared}


@case("key_rooms", secret=True, world=MapWorld)
def _(w):
    tomb(w)
    return "gm", {"place": w.place("Hammer Trap").id, "map": w.chart.id}


@case("key_room", secret=True, world=MapWorld)
def _(w):
    tomb(w)
    w.do("gm", "key_rooms", place=w.place("Hammer Trap").id, map=w.chart.id)
    return "gm", {"cells": [w.cell(9, 0)]}
