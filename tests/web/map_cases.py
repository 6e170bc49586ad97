"""Cases for maps. The party's hall is the same in both worlds, and all that lies beyond it differs."""

from functools import partial

import msgspec

from rules.grid.cells import ROW, border
from tests.rules.dungeon import plan_of
from tests.web import cases
from tests.web.cases import plain
from tests.web.world import World

HALL = "AAAAA+###### AAAAA....... AAAAA"


class MapWorld(World):
    def cast(self):
        super().cast()
        self.do("gm", "import_map", name="Level 1", plan=msgspec.to_builtins(plan_of(HALL)))
        self.chart = next(iter(self.game.charts.values()))
        self.do("ann", "add_item", holder=self.id("Brann"), name="2 torches")
        self.do("ann", "light_flame", creature=self.id("Brann"), flame="torch")
        self.do("gm", "mark_cell", cell=self.cell(2, 1), kind="entrance")
        self.do("gm", "show_map", map=self.chart.id)
        self.do("gm", "place_tokens", creatures=[self.id("Goblin 1")], at=self.cell(4, 2))

    def cell(self, x, y):
        return self.chart.origin + y * ROW + x

    def border(self, *squares):
        return border(*(self.cell(*square) for square in squares))

    def keep_secrets(self):
        shade = super().keep_secrets()
        secretly = partial(self.do, "gm", series="secret")
        vault = [self.cell(x, y) for x in range(-30, 3) for y in range(4, 30)] + [self.cell(1, 3)]
        secretly("paint_borders", borders=[self.border((1, 2), (1, 3))], kind="secret", text="A false panel")
        secretly("paint_floor", cells=vault)
        secretly("paint_room", cells=vault, name="The vault")
        secretly("mark_cell", cell=self.cell(0, 0), kind="trap", text="A scything blade")
        secretly("paint_borders", borders=[self.border((1, 9), (2, 9))], kind="locked")
        secretly("place_tokens", creatures=[shade], at=self.cell(3, 0))
        secretly("place_tokens", creatures=[self.id("Goblin 2")], at=self.cell(1, 3))
        secretly("paint_stairs", cell=self.cell(1, 8))
        secretly("paint_lamp", cell=self.cell(1, 4), radius=6)
        secretly("edit_map", name="The lich's lair")
        secretly("new_map", name="Level 2")
        secretly("draw_sketch", points=[[5, 5], [6, 6]])
        secretly("open_map", map=self.chart.id)
        return shade


case = partial(cases.case, world=MapWorld)


def second_map(w):
    w.do("gm", "new_map", name="Below", shape="hex")
    return w.game.atlas.prepared


def back_to_the_first(w):
    second_map(w)
    return "gm", {"map": w.chart.id}


def stairs_down(w):
    w.do("gm", "import_map", name="Below", plan=msgspec.to_builtins(plan_of("BBB BBB")))
    below = w.game.charts[w.game.atlas.prepared]
    w.do("gm", "paint_stairs", cell=below.origin, up=True)
    w.do("gm", "open_map", map=w.chart.id)
    w.do("gm", "paint_stairs", cell=w.cell(1, 1), to=below.id)
    return "gm", {"cell": w.cell(1, 1)}


def ring(w):
    return [w.border((20, 0), beside) for beside in ((19, 0), (21, 0), (20, 1), (20, -1))]


def fill_the_ring(w):
    w.do("gm", "paint_borders", borders=ring(w), kind="wall")
    return "gm", {"cell": w.cell(20, 0), "name": "A cell"}


def open_the_door(w):
    w.do("ann", "move_token", creature=w.id("Brann"), to=w.cell(4, 0))
    return "ann", {"border": w.border((4, 0), (5, 0))}


def move(who, title, x, y, before=None):
    def prepare(w):
        if before:
            before(w)
        return who, {"creature": w.id(title), "to": w.cell(x, y)}

    return prepare


def sketch(w):
    w.do("ann", "draw_sketch", points=[[1, 1], [2, 2]])


def go_to_the_niche(w):
    w.do("gm", "paint_room", cells=[w.cell(x, 0) for x in (8, 9, 10)], name="A niche")
    return "gm", {"token": w.game.clock.token, "named": "niche"}


def stray(w):
    w.do("gm", "move_token", creature=w.id("Brann"), to=w.cell(9, 0))
    return "ann", {"creature": w.id("Brann")}


def scan(w):
    w.do("gm", "import_map", name="Painted", scan={"picture": "none", "width": 200, "height": 100, "cell": 20})


def shot_past_an_ally(w):
    w.do("ann", "add_item", holder=w.id("Brann"), name="Sling")
    w.do("ann", "add_item", holder=w.id("Brann"), name="20 sling bullets")
    w.do("gm", "move_token", creature=w.id("Brann"), to=w.cell(0, 2))
    w.do("gm", "move_token", creature=w.id("Cleo"), to=w.cell(2, 2))
    sling = next(
        each["key"]
        for each in w.api("ann", "view").json()["view"]["cards"][w.id("Brann")]["weapons"]
        if each.get("missile")
    )
    return "ann", {"attackers": [w.id("Brann")], "targets": [w.id("Goblin 1")], "weapon": sling, "faces": [2]}


case("new_map", plain("gm", name="Level 3"), secret=True)
case("import_map", lambda w: ("gm", {"name": "Deep", "plan": msgspec.to_builtins(plan_of("AA^S#"))}), secret=True)
case("align_grid", plain("gm", scan, cell=25, left=3), secret=True)
case("edit_map", plain("gm", lit=True))
case("open_map", back_to_the_first, secret=True)
case("show_map", lambda w: ("gm", {"map": second_map(w)}))
case("show_map:none", plain("gm"))
case("drop_map", lambda w: ("gm", {"map": second_map(w)}), secret=True)
case("paint_floor", lambda w: ("gm", {"cells": [w.cell(9, 1)]}), secret=True)
case("paint_floor:erase", lambda w: ("gm", {"cells": [w.cell(4, 1)], "erase": True}))
case("paint_borders", lambda w: ("gm", {"borders": [w.border((3, 1), (4, 1))], "kind": "wall"}))
case("paint_borders:secret", lambda w: ("gm", {"borders": [w.border((4, 1), (5, 1))], "kind": "secret"}), secret=True)
case("paint_room", lambda w: ("gm", {"cells": [w.cell(8, 0)], "name": "A niche"}), secret=True)
case("mark_cell", lambda w: ("gm", {"cell": w.cell(2, 2), "kind": "trap", "text": "A pit"}), secret=True)
case("trace_walls", lambda w: ("gm", {"borders": ring(w), "name": "A cell"}), secret=True)
case("fill_floor", fill_the_ring, secret=True)
case("paint_lamp", lambda w: ("gm", {"cell": w.cell(9, 0), "radius": 3}), secret=True)
case("paint_stairs", lambda w: ("gm", {"cell": w.cell(1, 1)}))
case("paint_stairs:unseen", lambda w: ("gm", {"cell": w.cell(9, 0), "up": True}), secret=True)
case("take_stairs", stairs_down)
case("paint_fog", lambda w: ("gm", {"cells": [w.cell(9, 0)]}))
case("paint_fog:hide", lambda w: ("gm", {"cells": [w.cell(4, 2)], "hide": True}))
case("move_token", move("ann", "Brann", 1, 2))
case("move_token:onto_the_hidden", move("ann", "Brann", 3, 0))
case("move_token:over_a_trap", move("ann", "Brann", 0, 0))
case("move_token:in_a_fight", move("ann", "Brann", 4, 1, World.fight))
case("move_token:out_of_sight", move("gm", "Goblin 1", 9, 0))
case("place_tokens", lambda w: ("gm", {"at": w.cell(3, 0)}))
case("place_tokens:unseen", lambda w: ("gm", {"creatures": [w.id("Goblin 2")], "at": w.cell(9, 0)}), secret=True)
case("take_turn:across_the_map", go_to_the_niche)
case("turn_to", stray)
case("set_depth:off_the_map", plain("gm", lambda w: w.do("gm", "set_depth", depth=1), depth=0))
case("lift_token", lambda w: ("gm", {"creature": w.id("Goblin 1")}))
case("move_tokens", lambda w: ("gm", {"creatures": [w.id("Goblin 1"), w.id("Brann")], "to": w.cell(3, 0)}))
case("swing_door", open_the_door)
case("draw_sketch", plain("ann", points=[[1, 1], [2.5, 3]]))
case("rub_out", plain("ann", sketch))
case("attack:past_an_ally", shot_past_an_ally)
case("ask_search:on_a_map", plain("ann", kind="secret_doors"))
