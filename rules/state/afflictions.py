"""What can be wrong with a creature, and what threatens it."""

from typing import Literal

from msgspec import Struct

# "stabilised" stopped bleeding at 1 HP; "stable" was cured of poison at 0; "slain" awaits the GM's word.
FallKind = Literal["bleeding", "stabilised", "poisoned", "stable", "mortal", "coma", "slain", "dead"]


class Fall(Struct, omit_defaults=True):
    kind: FallKind
    blow: int = 0  # the damage that a mortal wound repeats
    from_second: int = 0  # no tick in a round that began earlier; for a coma, when it kills
    prone: bool = False
    cause: str = ""


class Condition(Struct, omit_defaults=True):
    name: str
    id: str = ""
    until: int | None = None  # on the game clock
    to_next_turn: bool = False
    hidden: bool = False
    helpless: bool = False
    attack: int = 0
    damage: int = 0
    defence: int = 0
    saves: int = 0
    extra_damage: str = ""
    # The armour class it grants, against missiles and against the rest, where that is better.
    ward: tuple[int, int] | None = None


class Venom(Struct, omit_defaults=True):
    name: str
    due: int  # the game second of the next save
    interval: int
    saves: int
    dice: str  # none for a poison that kills outright
    modifier: int = 0
    hidden: bool = False
    id: str = ""


class Hazard(Struct, omit_defaults=True):
    """What a failed save lets in."""

    name: str
    save: str = ""  # none where there is no save
    modifier: int = 0
    rule: str = "saves"
    magical: bool = False
    damage: int = 0
    halves: bool = False
    condition: Condition | None = None
    kills: bool = False
    swallowed: bool = False
