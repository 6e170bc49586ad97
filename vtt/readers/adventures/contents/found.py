"""What is found in a room."""

from msgspec import Struct

from vtt.readers.findings import Monster, RandomTable


class FoundBand(Struct, kw_only=True):
    """With neither a `key` nor a `sheet`, the text counts a creature whose figures nobody knows."""

    name: str  # of one of them
    count: int | str = 1  # a number, or dice
    key: str = ""  # its namesake in the bestiary
    sheet: Monster | None = None  # its stat line, which beats the bestiary


class Contents(Struct, kw_only=True):
    monsters: list[FoundBand] = []
    coins: dict[str, int] = {}  # the fixed amounts in `loot`
    loot: str = ""  # a line for each thing, coins included, as a place's loot is written
    traps: list[str] = []  # the words that tell of each
    secret_doors: list[str] = []  # as players may be told of them
    warnings: list[str] = []


class FoundTable(Struct, kw_only=True):
    table: RandomTable
    start: int  # it is `text[start:end]`
    end: int
    wandering: bool = False
    printed: bool = True  # or else made from a lone stat line of wanderers
    chance: int | None = None  # of a meeting, in 6
    check_every: int | None = None  # turns
    monsters: list[Monster] = []  # the stat lines in its rows
