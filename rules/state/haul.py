"""What bears the party's load, what it has left behind, and a flight from a fight."""

from msgspec import Struct

from rules.state.items import Pack


class Carrier(Struct, frozen=True, omit_defaults=True):
    """A beast, a vehicle or a boat of the party's."""

    id: str
    kind: str
    name: str
    order: int
    hauls: int = 0  # its share of the stash's weight, in coins
    rider: str = ""
    waits: bool = False  # stabled, parked or moored
    stood: str = ""  # at the last sharing out: "along", "waiting", or "outside" the dungeon with what it bears
    hungry: int = 0  # days
    fed_on: int = 0  # the last day that was reckoned


class Cache(Struct, omit_defaults=True):
    """Things that have left the stash, and may be found again."""

    id: str
    name: str
    day: int
    pack: Pack
    place: str = ""
    spot: str = ""  # where the party truly was
    believed: str = ""  # where it thought that it was
    gone: bool = False  # taken by others. The party learns it only by coming back
    lost: bool = False  # the party saw it go


class Chase(Struct, omit_defaults=True):
    token: str
    gap: int  # feet
    round: int = 0
    tried: list[str] = []  # the baits and obstacles of this round
