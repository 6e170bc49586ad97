"""The faces in a roll's working, read back from the words that `Pool.roll` writes."""

import re
from typing import NamedTuple

_THROW = r"\d{1,6}(?:[→+]\d{1,6})*"
_THROWS = rf"{_THROW}(?:, (?:then )?{_THROW})*"
_POOL = re.compile(rf"\dd(\d{{1,5}})[a-z\d!<>=-]{{0,40}} \(({_THROWS})(?:; dropped ({_THROWS}))?\)")


class Face(NamedTuple):
    sides: int
    number: int
    dropped: bool = False


def _numbers(throws: str) -> list[int]:
    """A die that was rerolled shows its last face, and one that exploded shows them all."""
    return [int(each) for throw in re.findall(_THROW, throws) for each in throw.split("→")[-1].split("+")]


def faces_in(working: str) -> list[Face]:
    faces = []
    for sides, kept, dropped in _POOL.findall(working):
        faces += [Face(int(sides), number) for number in _numbers(kept)]
        faces += [Face(int(sides), number, dropped=True) for number in _numbers(dropped)]
    return faces
