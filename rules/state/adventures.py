"""An adventure: the places of one module or dungeon, and what is written around its key."""

from msgspec import Struct


class Adventure(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """For the GM alone. Its places name it, and its maps are those that they are drawn on."""

    id: str
    name: str
    order: int
    notes: str = ""  # Markdown
    pictures: tuple[str, ...] = ()  # `![](2)` in the notes stands for the second
    tables: tuple[str, ...] = ()  # in the library
