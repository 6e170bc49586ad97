"""What the GM has said of how monsters look."""

from msgspec import Struct


class Look(Struct, frozen=True, omit_defaults=True):
    """For every monster that players know by this name. What is left empty follows from the name's words."""

    name: str
    picture: str = ""
    emblem: str = ""
    size: int = 0  # cells across
