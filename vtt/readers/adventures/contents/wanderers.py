"""Which table of wandering monsters serves which place."""

from collections.abc import Sequence
from typing import Protocol

from vtt.readers.adventures.contents.found import FoundTable


class Placed(Protocol):
    key: str | None
    level: str
    start: int
    end: int


def wanderers_of(places: Sequence[Placed], tables: Sequence[FoundTable]) -> list[int | None]:
    """For each place, the index of its table."""
    return [next((at for at, each in enumerate(tables) if each.wandering), None) for _ in places]
