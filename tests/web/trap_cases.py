"""Cases for traps and doors. In the twin that keeps secrets, more is wrong with the door than Ann can tell."""

from functools import partial

from tests.web import cases
from tests.web.map_cases import MapWorld

case = partial(cases.case, world=MapWorld)
PIT = "Covered pit, always opens: 1 damage"


def at_the_door(w):
    w.do("gm", "move_token", creature=w.id("Brann"), to=w.cell(4, 0))
    return {"border": w.border((4, 0), (5, 0))}


def deed(before=None, **fields):
    def prepare(w):
        door = at_the_door(w)
        if before:
            before(w, door)
        return "ann", {"creature": w.id("Brann"), **door, **fields}

    return prepare


def held(w, door):
    """Stuck in one twin, and locked and barred as well in the other."""
    is_twin = any(each.name == "The vault" for each in w.game.places.values())
    w.do("gm", "fasten_door", **door, stuck=True, locked=is_twin, barred=is_twin)


def give(name):
    return lambda w, door: w.do("ann", "add_item", holder=w.id("Brann"), name=name)


def trap(w, x=1, y=1):
    w.do("gm", "mark_cell", cell=w.cell(x, y), kind="trap", text=PIT)
    place, feature = next((p, each) for p in w.game.places.values() for each in p.features if each.text == PIT)
    return {"place": place.id, "feature": feature.id}


def tripped(w):
    found = trap(w)
    w.do("gm", "move_token", creature=w.id("Brann"), to=w.cell(2, 1))
    w.do("ann", "move_token", creature=w.id("Brann"), to=w.cell(1, 1))
    assert w.game.watch.tripped
    return found


def thief(w):
    w.do("ann", "enter_character", name="Wren", character_class="thief", level=1, scores=cases.SCORES, hp=4)
    return w.id("Wren")


def pick(w):
    door, wren = at_the_door(w), thief(w)
    w.do("gm", "move_token", creature=wren, to=w.cell(4, 0))
    w.do("ann", "add_item", holder=wren, name="Thieves' tools")
    w.do("gm", "fasten_door", **door, locked=True)
    return "ann", {"creature": wren, **door, "faces": [5]}


def disarm(w):
    found, wren = trap(w), thief(w)
    w.do("gm", "move_token", creature=wren, to=w.cell(2, 1))
    w.do("gm", "show_feature", **found)
    return "ann", {"creature": wren, "feature": found["feature"], "faces": [5]}


def listed_door(w):
    w.do("gm", "add_door", place=w.game.crawl.place, name="The hatch", locked=True)
    return {"door": w.game.places[w.game.crawl.place].doors[0].id}


case("force_door", deed(faces=[1]))
case("force_door:held", deed(held, faces=[6]), undoable=False)
case("pick_lock", pick)
case("spike_door", deed(give("Iron spike")))
case("listen_at_door", deed(held))
case("fasten_door", lambda w: ("gm", {"border": w.border((4, 0), (5, 0)), "barred": True}), secret=True)
case("add_door", lambda w: ("gm", {"place": w.game.crawl.place, "name": "The hatch", "stuck": True}))
case("drop_door", lambda w: ("gm", listed_door(w)))
case("swing_door:listed", lambda w: ("gm", listed_door(w)))
case("spring_trap", lambda w: ("gm", {**tripped(w), "tripped": True}))
case("let_trap_pass", lambda w: ("gm", {"feature": tripped(w)["feature"]}), secret=True)
case("disarm_trap", disarm)
case("edit_trap", lambda w: ("gm", {**trap(w), "chance": 3, "state": "disarmed"}), secret=True)
