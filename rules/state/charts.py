"""Maps, and what stands on them. Each is frozen, so that a click copies none of it."""

from functools import cached_property
from typing import Literal

from msgspec import Struct

from rules.grid.areas import Area
from rules.grid.cells import Shape
from rules.grid.ground import Ground

DoorKind = Literal["door", "secret", "portcullis"]


class Door(Struct, frozen=True, omit_defaults=True):
    leaf: int  # borders with the same leaf open together
    kind: DoorKind = "door"
    locked: bool = False
    feature: str = ""  # for a secret one
    stuck: bool = False
    barred: bool = False
    spiked: bool = False  # it stays as it is, open or shut
    tried: tuple[str, ...] = ()  # each "pick" or "listen", with whose it was


class Mark(Struct, frozen=True):
    """Where a place's hidden feature lies."""

    place: str
    cells: tuple[int, ...]


class Stairs(Struct, frozen=True, omit_defaults=True):
    up: bool = False
    heading: int = 0  # degrees clockwise from east
    to: str = ""  # another map, which may since have been thrown away
    end: int = 0  # the stairs there that lead back

    @property
    def way(self) -> str:
        return "up" if self.up else "down"


class Backdrop(Struct, frozen=True):
    """A picture under the grid. All lengths are in its pixels."""

    picture: str
    width: int
    height: int
    cell: float
    left: float = 0
    top: float = 0
    look: str = ""  # renewed when it is aligned, so that browsers fetch it again


class Chart(Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    """A map as the GM drew it."""

    id: str
    name: str
    order: int
    shape: Shape
    feet: int
    origin: int  # random, so that a cell's number does not tell where the edges are
    floor: Area = {}
    walls: tuple[Area, Area, Area] = ({}, {}, {})  # by side
    doors: dict[int, Door] = {}  # by border
    marks: dict[str, Mark] = {}  # by feature
    rooms: dict[str, Area] = {}  # by place
    pins: dict[str, int] = {}  # places that are only noted at a cell, and never walked into
    passages: str = ""  # the place that holds the features outside any room
    entrance: int = 0
    stairs: dict[int, Stairs] = {}  # by cell
    lamps: dict[int, int] = {}  # how many cells each shines, by cell
    backdrop: Backdrop | None = None
    lit: bool = False

    @cached_property
    def ground(self) -> Ground:
        return Ground(self.shape, self.floor, self.walls)


class Board(Struct, frozen=True, omit_defaults=True):
    """What play has done to a map."""

    seen: Area = {}
    revealed: Area = {}  # in sight by the GM's word
    veiled: Area = {}  # hidden by the GM, until it has been out of sight
    open: tuple[int, ...] = ()
    seen_open: tuple[int, ...] = ()  # as the party last saw them
    passed: tuple[str, ...] = ()  # features that have had their automatic search
    left_at: int = 0
    depth: int = 0  # the dungeon level, when the party last left by stairs


class Atlas(Struct, frozen=True, omit_defaults=True):
    shown: str = ""
    prepared: str = ""  # what the GM looks at instead
    keying: str = ""  # the place whose room the GM is to click next


class Token(Struct, frozen=True):
    chart: str
    cell: int


class Sketch(Struct, frozen=True, omit_defaults=True):
    chart: str
    seat: str
    points: tuple[tuple[float, float], ...]
    secret: bool = False
