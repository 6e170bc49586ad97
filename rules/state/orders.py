"""What creatures are to do when their turn comes."""

from typing import Any, Literal

from msgspec import Struct

# Whom an order goes to if its target has fallen: the nearest foe, the next in the list, or nobody.
Fallback = Literal["nearest", "next", "hold"]
StandingAction = Literal["", "attack", "defend"]


class Order(Struct, frozen=True):
    command: dict[str, Any]  # as in the API
    words: str  # as its giver knew things then


class Orders(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """For one creature's next turn. They are known to its owner and the GM."""

    seat: str  # who gave them, and so whose permissions they are played with
    by_gm: bool = False
    round: int  # the first in which they can be played
    steps: tuple[Order, ...]
    fallback: Fallback = "nearest"
    second_target: str = ""  # tried before the fallback
    fallen: tuple[str, ...] = ()  # who was down already when they were given


class StandingOrders(Struct, frozen=True, omit_defaults=True):
    """What a character does with no orders. They outlast a fight."""

    action: StandingAction = ""
    help_fallen: bool = False
    roll_saves: bool = False


class Stop(Struct, frozen=True, omit_defaults=True):
    """Something that a round waits for."""

    key: str  # the same for as long as it is the same question
    kind: Literal["orders", "power", "choice", "morale", "death", "end", "more"]
    words: str
    creature: str = ""


class Halt(Struct, frozen=True, omit_defaults=True):
    """Where running the round last stopped. For the GM alone."""

    stops: tuple[Stop, ...] = ()
    passed: tuple[str, ...] = ()  # the keys of those that the GM has gone on from
