"""Magic that lies on a map rather than on a creature."""

from msgspec import Struct

from rules.grid.areas import Area
from rules.state.afflictions import Hazard
from rules.state.effects import Power


class MapSpell(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A held door, a wall, a tunnel, or an area that acts on whoever is in it."""

    id: str
    chart: str
    cell: int
    hazard: Hazard  # its name, maker, level, tags and end
    known: bool = False  # the party made it
    leaf: int | None = None  # of the door that it holds
    lock: bool = False  # it lets its maker through, and outlasts being opened
    raised: tuple[int, ...] = ()  # borders that it walled
    breached: tuple[int, ...] = ()  # and those whose walls it opened
    dug: tuple[int, ...] = ()
    area: Area = {}
    power: Power | None = None  # what meets those who come into the area
    inside: tuple[str, ...] = ()
