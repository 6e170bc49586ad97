"""An adventure: the places of one module or dungeon, and what is written around its key."""

from msgspec import Struct


class Original(Struct, frozen=True):
    """Digests of a thing's fields, by which a revised file's changes are told from the GM's."""

    read: dict[str, str]  # as the file had them
    saved: dict[str, str]  # as they were stored; empty for one that the GM corrected first


class Adventure(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """For the GM alone. Its places name it, and its maps are those that they are drawn on."""

    id: str
    name: str
    order: int
    notes: str = ""  # Markdown
    pictures: tuple[str, ...] = ()  # `![](2)` in the notes stands for the second
    tables: tuple[str, ...] = ()  # in the library
    above_ground: bool = False  # by the GM's word, none of it is a dungeon
    originals: dict[str, Original] = {}  # of what came from a file, by id: its places, its entries and itself
