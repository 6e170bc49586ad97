"""The cellars under the Drowned Chandlery."""

from typing import NamedTuple

from rules.state.charts import DoorKind
from rules.state.plan import Plan, PlanRoom, PlanStairs, PlanTrap, Square
from vtt.readers.map_file import door_in

# Letters are rooms. Then: # passage, @ entrance, ^ trap, + door, ! locked door, S secret door, = bars.
_DRAWING = """
.aaaaa.................cccc
.aaaaa....bbbbbbbbbb...cccc
@aaaaa+###bbbbbbbbbbS##cccc
.aaaaa....bbb.bb.bbb...cccc
..........bbbbbbbbbb.......
..........bbb.bb.bbb.......
..........bbbbbbbbbb.......
..............+......eee...
.ddddddd......#.....eeeee..
.ddddddd!##^######=#eeeee..
.ddddddd............eeeee..
.ddddddd.............eee...
"""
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
        "The hound sleeps in the warm vat: press Reveal on its side when the goblins falter. "
        "A draught by the east wall leans the torch flame.",
        "A ring of three keys\n34 sp",
    ),
    "c": Room(
        "The counting room",
        "A dry room with a ledger, a cot and a great many candle ends.",
        "Osric the chandler has hidden here for nine days. He knows of the pit, and that the well fears fire.",
        "A chandler's ledger\nOsric's snuffer\n240 gp",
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
PLEA = """My father went down to the vats nine days ago. The water has risen a step each night since.

**200 gold** for Osric the chandler, or for word of him. Bring your own light: ours will not stay lit.

*Wenna, at the sign of the Three Wicks*"""
TOUR = """Open a player's link on your phone, or in a private window, and watch both screens.

1. **Save Pell.** He is bleeding out. Rescue him as Maud, or let the round end and see his save fall due.
2. **Finish the goblins.** Attack as Garrick, and press the top right button to move play on. Undo any step.
3. **Wake the hound.** It is hidden, so no player's browser has heard of it. Press *Reveal* in the roster.
4. **Explore.** End the fight, and walk to the east wall. If the secret door has not turned up,
   search for it, under the map.
5. **Look ahead.** Under Prep, Encounters, rehearse *The drowned rise* against what is left of the party."""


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
        doors=[each for each in doors if each],
        rooms=[
            PlanRoom(room.name, squares(sign), f"{number}. {room.notes}")
            for number, (sign, room) in enumerate(ROOMS.items(), 1)
        ],
        stairs=[PlanStairs(square, up=True) for square in squares("@")],
        traps=[PlanTrap(square, TRAP) for square in squares("^")],
        entrance=squares("@")[0],
    )
