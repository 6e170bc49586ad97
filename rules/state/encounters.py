"""Fights that the GM has saved for later."""

from msgspec import Struct

from rules.state.bx import StatBlock
from rules.state.roll_under import Foe


class Troop(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Monsters of one kind. It has its own copy of their sheet, so it outlasts the one that it came from."""

    id: str
    sheet: StatBlock | Foe
    name: str  # as players know them
    count: str  # a number or dice
    side: str
    monster: str = ""  # its key in the bestiary or the library, if it was added from there
    hit_points: tuple[int, ...] = ()  # for the first; the rest roll theirs


class Encounter(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    notes: str = ""
    troops: tuple[Troop, ...] = ()
