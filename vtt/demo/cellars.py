"""The cellars under the Drowned Chandlery."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.state.charts import DoorKind
from rules.state.effects import Damage, Power, Resist, Targets
from rules.state.plan import Plan, PlanLamp, PlanRoom, PlanStairs, PlanTrap, Square
from vtt.readers.maps.map_file import door_in

# Letters are rooms. Then: # passage, @ entrance, ^ trap, + door, ! locked door, S secret door, = bars.
_DRAWING = """
..........ddddd...ccccc......
..........ddddd...ccccc......
..........ddddd...ccccc......
............!.......S........
.aaaa....bbbbbbbbbbbbb.......
.aaaa...bbbbbbbbbbbbbbb..eee.
.aaaa...bbb.bbbbbbbbbbb.eeeee
@aaaa+##bbbbbbbbbbbbbbb=eeeee
.aaaa...bbb.bbbbbbbbbbb.eeeee
........bbbbbbbbbbbbbbb..eee.
.........bbbbbbbbbbbbb....+..
...............+..........#..
...............###^########..
"""
# The vat fires, and the candles in the well.
_LAMPS = (PlanLamp((20, 7), 4), PlanLamp((26, 7), 2))
_DOORS: dict[str, DoorKind] = {"+": "door", "!": "door", "S": "secret", "=": "portcullis"}
TRAP = "A waxed flagstone over a 10 ft pit of cold water."


class Room(NamedTuple):
    name: str
    aloud: str
    notes: str
    loot: str = ""


ROOMS = {
    "a": Room(
        "The foot of the stair",
        "The steps end in black water. Small bare footprints, cast in wax, lead east.",
        "The chandler's daughter has offered 200 gp for her father, or for news of him.",
    ),
    "b": Room(
        "The vat cellar",
        "Ankle-deep water. Between the pillars stand vats of tallow, and one of them is still warm.",
        "The hound sleeps in the warm vat, and wakes if anything burns. A draught comes from the north wall.",
        "A ring of three keys\n34 sp",
    ),
    "c": Room(
        "The counting room",
        "A dry room with a cot, a chest and a great many candle ends.",
        "Osric has hidden here for nine days. He forgets to mention the blade.",
        "A chandler's ledger\nOsric's snuffer\nSilver candelabrum (300 gp)\n840 gp",
    ),
    "d": Room(
        "The wick store",
        "Hanks of wick hang from the beams like grey hair. Some of them are moving.",
        "The smallest of the three keys fits the door.",
        "6 torches\nA plain copper ring",
    ),
    "e": Room(
        "The well",
        "A round shaft of old brick, brim-full. A hundred candle stubs float on it, all alight.",
        "Whoever snuffs a candle wakes the drowned. Block the well, and the cellars drain in a day.",
    ),
}

WANDERERS = """1-2 1d4 goblins, hauling a stolen candle mould
3-4 1d3 giant centipedes
5 A zombie, dripping, with a lit stub on its head
6 A cold breath from the well, and every flame leans east"""
NOTES = """The drowned are rising through the old well, and goblins have moved in to steal the stock.
Osric the chandler is alive, behind the secret door of room 2."""
TRAPPED_CHEST = "A blade in the lid of the chest, 6 in 6: 1d4 damage, save vs wands for half"
HOT_WAX = Power(
    name="Spit hot wax",
    text="It coughs up a gout of the vat.",
    targets=Targets(who="some", shape="cone", size=30, width=15),
    save="breath",
    uses=1,
    effects=(Damage(dice="1d4", type="fire", on_save="half"),),
)
FIREPROOF = Power(name="Born in the vat", trigger="always", effects=(Resist(to=("fire",)),))


def plan() -> Plan:
    drawn = {(x, y): sign for y, row in enumerate(_DRAWING.split()) for x, sign in enumerate(row) if sign != "."}

    def squares(sign: str) -> list[Square]:
        return [square for square, each in drawn.items() if each == sign]

    doors = [
        door_in((x, y), (1, 0) if (x + 1, y) in drawn else (0, 1), drawn, _DOORS[sign], sign == "!")
        for (x, y), sign in drawn.items()
        if sign in _DOORS
    ]
    return Plan(
        name="The cellars",
        columns=max(x for x, _ in drawn) + 1,
        rows=max(y for _, y in drawn) + 1,
        floor=list(drawn),
        doors=[replace(each, borders=each.borders[-1:]) for each in doors if each],
        rooms=[PlanRoom(room.name, squares(sign), room.notes) for sign, room in ROOMS.items()],
        lamps=list(_LAMPS),
        stairs=[PlanStairs(square, up=True) for square in squares("@")],
        traps=[PlanTrap(square, TRAP) for square in squares("^")],
        entrance=squares("@")[0],
    )
