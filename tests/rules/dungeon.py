"""Maps for rule tests, drawn in text.

`#` is floor, a capital is a room's floor, `+` a door, `!` a locked one, `S` a secret one, `=` bars and `^` a trap.
A door is on the west side of its square.
"""

from rules.exploration.light import LightFlame
from rules.grid.areas import cells_of
from rules.grid.cells import ROW, border, offset
from rules.maps.charts import ShowMap
from rules.maps.doors import SwingDoor
from rules.maps.importing import ImportMap
from rules.maps.tokens import MoveToken
from rules.state.charts import Token
from rules.state.plan import Plan, PlanDoor, PlanRoom, PlanTrap
from rules.visibility.charts import Patch
from tests.rules.table import ANN, GM

_DOORS = {"+": "door", "!": "door", "S": "secret", "=": "portcullis"}


def plan_of(drawing):
    signs = {(x, y): sign for y, row in enumerate(drawing.split()) for x, sign in enumerate(row) if sign != "."}
    doors = [
        PlanDoor(x, y + 0.5, [((x - 1, y), (x, y))], _DOORS[sign], sign == "!")
        for (x, y), sign in signs.items()
        if sign in _DOORS
    ]
    names = sorted({sign for sign in signs.values() if sign.isupper() and sign != "S"})
    rooms = [PlanRoom(f"Room {name}", [square for square in signs if signs[square] == name]) for name in names]
    traps = [PlanTrap(square, "A pit.") for square in signs if signs[square] == "^"]
    return Plan(name="Level 1", columns=50, rows=50, floor=list(signs), doors=doors, rooms=rooms, traps=traps)


class Dungeon:
    """A scene with a map shown, and the whole party on its first square."""

    def __init__(self, scene, drawing, torch="fighter"):
        self.scene = scene.do(ImportMap("Level 1", plan_of(drawing)))
        for character in scene.game.party():
            self.put(character.id, 0, 0)
        scene.do(ShowMap(self.chart.id))
        if torch:
            scene.give(torch, "torch").do(LightFlame(torch, "torch"))

    @property
    def chart(self):
        return next(iter(self.scene.game.charts.values()))

    def cell(self, x, y=0):
        return self.chart.origin + y * ROW + x

    def west_of(self, x, y=0):
        return border(self.cell(x - 1, y), self.cell(x, y))

    def put(self, key, x, y=0):
        self.scene.game.tokens[key] = Token(self.chart.id, self.cell(x, y))
        return self

    def step(self, key, x, y=0):
        return MoveToken(key, self.cell(x, y))

    def walk(self, x, y=0, dice=(), key="fighter", by=ANN):
        self.scene.do(self.step(key, x, y), dice, by=by)
        return self

    def swing(self, x, y=0, open=True, by=GM):
        self.scene.do(SwingDoor(border=self.west_of(x, y), open=open), by=by)
        return self

    def where(self, key):
        return offset(self.scene.game.tokens[key].cell - self.chart.origin)

    def pieces(self, reader=ANN):
        return self.scene.view(reader).map.pieces

    def squares(self, mask="in_sight"):
        area = {each.at: getattr(each, mask) for each in self.pieces().values() if isinstance(each, Patch)}
        return {offset(cell - self.chart.origin) for cell in cells_of(area)}

    def farthest(self, mask="in_sight"):
        return max(x for x, _ in self.squares(mask))
