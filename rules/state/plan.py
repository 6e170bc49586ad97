"""A dungeon as a file describes it, in the file's own squares counted from 0 at the top left."""

from typing import Annotated

from msgspec import Meta, Struct

from rules.state.charts import DoorKind

LONGEST_SIDE = 300
MOST_LAMPS, BRIGHTEST = 300, 12  # the second in cells
PASSAGE = "A passage"
Coordinate = Annotated[int, Meta(ge=-1, le=LONGEST_SIDE)]
Square = tuple[Coordinate, Coordinate]  # column, row
# The border between two squares that lie side by side.
Border = tuple[Square, Square]


class PlanDoor(Struct, omit_defaults=True):
    x: float  # its centre
    y: float
    # A secret door that fills a square shuts both ends of it, so that it leaves no niche in either wall.
    borders: list[Border]
    kind: DoorKind = "door"
    locked: bool = False
    open: bool = False
    stuck: bool = False
    barred: bool = False


class PlanRoom(Struct, omit_defaults=True):
    name: str  # players see it when they walk in
    squares: list[Square]
    notes: str = ""  # the GM's


class PlanTrap(Struct):
    square: Square
    text: str
    on_door: bool = False  # opening the door there sets it off


class PlanStairs(Struct):
    square: Square
    up: bool


class PlanLamp(Struct):
    square: Square
    radius: Annotated[int, Meta(ge=1, le=BRIGHTEST)]


class Plan(Struct, kw_only=True, omit_defaults=True):
    name: str
    columns: Annotated[int, Meta(ge=1, le=LONGEST_SIDE)]
    rows: Annotated[int, Meta(ge=1, le=LONGEST_SIDE)]
    feet: Annotated[int, Meta(ge=1, le=1_000)] = 5
    floor: list[Square]
    walls: list[Border] = []  # between floor squares; where the floor ends needs none
    doors: list[PlanDoor] = []
    rooms: list[PlanRoom] = []
    traps: list[PlanTrap] = []
    stairs: list[PlanStairs] = []
    lamps: Annotated[list[PlanLamp], Meta(max_length=MOST_LAMPS)] = []
    entrance: Square | None = None
    notes: str = ""
