"""What the GM has prepared and keeps at hand. Players see none of it but the notes that they are shown."""

from collections.abc import Mapping

from msgspec import Struct

from rules.state.bx import StatBlock
from rules.state.effects import Power
from rules.state.roll_under import Foe


class _Entry(Struct, frozen=True, omit_defaults=True, tag_field="kind"):
    id: str

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Monster(_Entry, frozen=True, tag="monster"):
    """Its name, its note and its usual count are on its sheet."""

    sheet: StatBlock | Foe
    hit_points: tuple[int, ...] = ()  # for the first to be brought on; the rest roll theirs
    depth: int | None = None  # where it wanders, or 0; none leaves it to the game

    @property
    def name(self) -> str:
        return self.sheet.name


class Row(Struct, frozen=True, omit_defaults=True):
    low: int | None  # none for an open end
    high: int | None
    text: str
    chance: int = 0  # in 100, on a table with no die

    def covers(self, total: int) -> bool:
        return (self.low is None or self.low <= total) and (self.high is None or total <= self.high)


class RandomTable(_Entry, frozen=True, tag="table"):
    name: str
    die: str  # none where each row has its own chance
    rows: tuple[Row, ...]
    note: str = ""
    faults: tuple[str, ...] = ()  # its gaps and overlaps, in words
    wanders: int = 0  # the chance in 6 of a meeting while it is the table in use; none for the campaign's
    check_every: int = 0  # turns, while it is the table in use; none for every second turn


class MagicItem(_Entry, frozen=True, tag="item"):
    name: str
    face: str  # what players call it until it is identified
    ware: str = ""  # what it works as, if its face does not say
    bonus: int = 0
    cursed: bool = False
    note: str = ""
    text: str = ""  # written on it
    language: str = ""
    powers: tuple[Power, ...] = ()
    charges: str = ""  # dice, rolled for each copy
    users: tuple[str, ...] = ()


class Parcel(_Entry, frozen=True, tag="parcel"):
    name: str
    loot: str
    gone_to: str = ""  # where it was last handed, so that it is not given twice by mistake


class Note(_Entry, frozen=True, tag="note"):
    name: str
    text: str = ""  # Markdown
    pictures: tuple[str, ...] = ()
    everyone: bool = False
    seats: tuple[str, ...] = ()

    def is_shown_to(self, seat: str) -> bool:
        return self.everyone or seat in self.seats


Prepared = Monster | RandomTable | MagicItem | Parcel | Note
Library = Mapping[str, Prepared]
