"""The cases of lairs and monsters' treasure."""

from tests.web.cases import case, plain

case("add_lair", plain("gm", monster="hill_giant", count="3"))
case("add_lair:hidden", plain("gm", monster="ogre", hidden=True), secret=True)
case("roll_monster_treasure", plain("gm", monster="goblin", count=7, lair=True), secret=True)
