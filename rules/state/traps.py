"""What a trap does, and whether it still can."""

from typing import Literal

from msgspec import Struct

from rules.state.effects import Power

# Walking over it, opening its door, or handling what it guards.
TrapTrigger = Literal["walk", "open", "touch"]
TrapState = Literal["armed", "sprung", "disarmed"]
USUAL_CHANCE, CERTAIN = 2, 6
PLAIN_THAC0, MOST_BONUS = 19, 20


class Trap(Struct, frozen=True, kw_only=True, omit_defaults=True):
    power: Power  # its name is what players see it to be, and its text is the GM's account of it
    trigger: TrapTrigger = "walk"
    chance: int = USUAL_CHANCE  # in 6
    attack: int | None = None  # its bonus, if it must roll to hit
    resets: bool = False
    state: TrapState = "armed"
    tried: tuple[str, ...] = ()  # those who have failed to disarm it


class Tripped(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A trap that the dice have set off, and that waits for the GM."""

    place: str
    feature: str
    victims: tuple[str, ...]  # the first set it off
    cell: int = 0  # where a walk was stopped
    goal: int = 0  # and where it was going
    walkers: tuple[str, ...] = ()
