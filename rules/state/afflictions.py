"""What can be wrong with a creature, and what threatens it."""

from typing import Literal

from msgspec import Struct

from rules.state.bx import StatBlock
from rules.state.effects import Effect, Ending, Faculty, Power
from rules.state.roll_under import Foe

# "stabilised" stopped bleeding at 1 HP; "stable" was cured of poison at 0; "slain" awaits the GM's word.
FallKind = Literal["bleeding", "stabilised", "poisoned", "stable", "mortal", "coma", "slain", "dead"]
# The tag of a condition whose time left is not told to players.
UNTIMED = "untimed"


class Fall(Struct, omit_defaults=True):
    kind: FallKind
    blow: int = 0  # the damage that a mortal wound repeats
    from_second: int = 0  # no tick in a round that began earlier; for a coma or a death, when it kills
    prone: bool = False
    cause: str = ""


class Condition(Struct, omit_defaults=True):
    name: str
    id: str = ""
    until: int | None = None  # on the game clock
    to_next_turn: bool = False
    hidden: bool = False
    key: str = ""  # of its kind, if the book has one
    # It is whole in itself, so a later change to the book leaves it alone.
    bars: tuple[Faculty, ...] = ()
    tags: tuple[str, ...] = ()
    ends: tuple[Ending, ...] = ()
    effects: tuple[Effect, ...] = ()
    source: str = ""  # the creature that caused it
    level: int = 1
    powers: tuple[Power, ...] = ()  # that it lets its bearer use
    origin: str = ""  # the true name of the power that caused it
    weapon: str = ""  # the one item on whose blows it tells
    form: StatBlock | None = None  # the body that a polymorphed character has
    true_form: StatBlock | Foe | None = None  # what a polymorphed monster goes back to
    tied_to: str = ""  # a condition of its source's, which it ends with


class ConditionKind(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    text: str = ""
    also: tuple[str, ...] = ()  # other names, in lower case
    bars: tuple[Faculty, ...] = ()
    tags: tuple[str, ...] = ()
    ends: tuple[Ending, ...] = ()
    effects: tuple[Effect, ...] = ()


class Venom(Struct, omit_defaults=True):
    name: str
    due: int  # the game second of the next save
    interval: int
    saves: int
    dice: str  # none for a poison that kills outright
    modifier: int = 0
    hidden: bool = False
    id: str = ""
    save: str = "poison"


class Hazard(Struct, omit_defaults=True):
    """Effects on their way to a creature, and the save that may stop them."""

    name: str
    save: str = ""  # none where there is no save
    modifier: int = 0
    rule: str = "saves"
    magical: bool = False
    swallowed: bool = False
    effects: tuple[Effect, ...] = ()
    tags: tuple[str, ...] = ()
    until: int | None = None  # when what lasts of it ends
    source: str = ""
    level: int = 1
    true_name: str = ""
    unknown: bool = False  # players see what it does, but not its dice or its true name
    recurs: bool = False  # it comes every round
    alignment: str = ""  # its source's
    aimed: tuple[str, ...] = ()  # for effects that are played once
    choice: str = ""  # a door, an item, a monster or whatever else its effects need named
    spot: int | None = None  # the cell that it was aimed at
