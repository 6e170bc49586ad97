"""The rule tests' table, playing the 3d6 game. Everyone has Body 10, Mind 10, no skills and no armour."""

from itertools import count

from rules.roll_under.checks import SkillCheck
from rules.roll_under.sheet import sheet_of
from rules.state.book import Book
from rules.state.game import Game
from rules.state.roll_under import Foe, Hero, Knack
from tests.rules.table import ANN, BEN, Scene


def three(total):
    """Faces of 3d6 that make this total."""
    return [(total + step) // 3 for step in range(3)]


class ThreeD6Scene(Scene):
    def __init__(self):
        self.game = Game(book=Book("three-d6"))
        self.log, self.entries, self._tokens = [], [], count(1)
        for key, player in (("brann", ANN), ("cleo", BEN)):
            self._add(key, Hero(10, 10), 10, is_character=True)
            self.game.owners[key] = player.seat
            self.give(key, "sword", equipped=True)

    def foe(self, key="orc", *, hp=10, side="Foes", hidden=False, falls=False, **stats):
        return self._add(key, Foe(name=key.capitalize(), **stats), hp, side=side, hidden=hidden, falls=falls)

    def wear(self, key, *wares):
        for ware in wares:
            self.give(key, ware, equipped=True)
        return self

    def teach(self, key, kind, name, modifier=0):
        """Its id is its name in lower case."""
        self[key].sheet.knacks.append(Knack(name.lower(), kind, name, modifier))
        return self

    def check(self, total, skill="", attribute="body", **fields):
        """Ann rolls for Brann."""
        return self.do(SkillCheck("brann", attribute, skill, **fields), three(total), by=ANN)

    def sheet(self, key="brann"):
        return sheet_of(self.game.book, self[key])

    @property
    def passed(self):
        return {"Success": True, "Failure": False}[self.entries[-1].result]
