"""The cases of lairs, monsters' treasure and stocking."""

import msgspec

from tests.rules.dungeon import plan_of
from tests.web.cases import case, plain

case("add_lair", plain("gm", monster="hill_giant", count="3"))
case("add_lair:hidden", plain("gm", monster="ogre", hidden=True), secret=True)
case("roll_monster_treasure", plain("gm", monster="goblin", count=7, lair=True), secret=True)


@case("stock_map", secret=True)
def _(w):
    w.do("gm", "import_map", name="Barrow", plan=msgspec.to_builtins(plan_of("AAA.BBB.CCC AAA#BBB#CCC")))
    return "gm", {"level": 2}
