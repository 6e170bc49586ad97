"""The party between fights, and the places that it goes through."""

import re
from typing import Literal

from msgspec import Struct

from rules.grid.areas import Area
from rules.state.charts import Door
from rules.state.traps import Trap, Tripped

Pace = Literal["careful", "reckless", "running", "halted"]
FeatureKind = Literal["traps", "secret_doors", "noises", "treasure"]
# How often something has been tried, and the day of the last try.
Tries = dict[str, tuple[int, int]]
SPOT = "The spot reached at "
_KEYED = re.compile(r"(?:Room )?(\d{1,3}[a-z]?)\.")
# A name that was typed with its key: "5: Hammer Trap", "B2. Crypt", "Room 7".
_TITLED = re.compile(r"(?:(?:Room|Area|Hex) #?|(?=\w+ ?[.:)–—-](?: |$)))([A-Z]?\d{1,4}[a-z]?)\b", re.IGNORECASE)


class Light(Struct, omit_defaults=True):
    id: str
    name: str
    bearer: str
    radius: int
    until: int | None = None  # on the game clock; none if it is out, or never burns down
    left: int = 0  # what remains of one that was put out
    warned: bool = False
    level: int = 0  # of the caster who made it
    item: str = ""  # the one that it shines from

    @property
    def is_lit(self) -> bool:
        return not self.left


class Extent(Struct, frozen=True):
    """The floor that the party's place is taken to cover, on a map where it is not drawn."""

    chart: str
    area: Area


class Crawl(Struct, omit_defaults=True):
    depth: int = 0  # the dungeon level; 0 is outside
    pace: Pace = "careful"
    feet: int = 0
    order: list[str] = []
    lights: list[Light] = []
    place: str = ""
    extent: Extent | None = None
    lead: str = ""  # between places on a map, the party is where this character stands
    rested_at: int = 0
    rest_due: bool = False


class Band(Struct, frozen=True, omit_defaults=True):
    monster: str
    count: str
    hit_points: tuple[int, ...] = ()  # for the first; the rest roll theirs
    wounds: tuple[int, ...] = ()  # what each of those had lost when it went back to its place
    wounded_on: int = 0  # the day


class Draw(Struct, frozen=True, omit_defaults=True):
    """What a table gave."""

    token: str
    table: str  # none for the bestiary's own wanderers
    lines: tuple[str, ...]
    bands: tuple[Band, ...] = ()
    monsters: str = ""  # the bands, in words

    @property
    def text(self) -> str:
        return " · ".join(self.lines) or "Nothing."


class Watch(Struct, omit_defaults=True):
    """Wandering monsters, the last table rolled, and traps about to spring. For the GM alone."""

    chance: int = 1  # in 6
    next_check: int = 0
    token: str = ""
    coming: Draw | None = None
    behind: list[Draw] = []  # wanderers who came while others still waited for an answer
    table: str = ""  # rolled in place of the level's, where the place has none
    drawn: Draw | None = None
    drawn_before: list[Draw] = []  # from other tables, with monsters that still wait for an answer
    tripped: list[Tripped] = []
    # The places and creatures that have heard a door being forced, and until when they are on their guard.
    warned: dict[str, int] = {}


class Feature(Struct, frozen=True, omit_defaults=True):
    id: str
    kind: FeatureKind
    text: str
    # "found" by the dice, and "shown" once the GM has told the players.
    state: Literal["hidden", "found", "shown"] = "hidden"
    trap: Trap | None = None  # a trap that has none does what its text says


MemoryKind = Literal["killed", "routed", "taken", "sprung"]


class Memory(Struct, frozen=True):
    """What play has done in a place."""

    kind: MemoryKind
    text: str
    day: int
    monster: str = ""  # its key, if it was one of the place's own


class PlaceDoor(Struct, frozen=True, omit_defaults=True):
    """A door for play without a map."""

    id: str
    name: str
    door: Door
    open: bool = False
    to: str = ""  # the place that is heard through it


class Place(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    name: str
    order: int
    aloud: str = ""
    picture: str = ""
    notes: str = ""
    features: tuple[Feature, ...] = ()
    doors: tuple[PlaceDoor, ...] = ()
    monsters: tuple[Band, ...] = ()
    loot: str = ""
    table: str = ""  # its own wanderers
    tries: Tries = {}
    visited: bool = False
    adventure: str = ""
    level: str = ""  # as the key heads it: "Level 2", "The Crypts"
    key: str = ""  # as printed: "5", "12a", "0304"
    public_name: str = ""
    pictures: tuple[str, ...] = ()  # the GM's; `![](2)` in the notes stands for the second
    memory: tuple[Memory, ...] = ()
    roused: dict[str, str] = {}  # its monsters that are at the table: each one's key, by creature

    @property
    def is_keyed(self) -> bool:
        """Its name is a title from a key, which may give away what is there."""
        return bool(self.key or self.adventure or _TITLED.match(self.name))

    @property
    def known_as(self) -> str:
        """The only name that players may be told. There may be none."""
        return self.public_name or ("" if self.is_keyed else self.name)

    @property
    def is_spot(self) -> bool:
        """Made by a search between places. It becomes a place like any other once the GM renames it."""
        return self.name.startswith(SPOT)

    @property
    def number(self) -> str:
        """For the GM: its key, or else the number that its name or its notes begin with."""
        if self.key:
            return self.key
        keyed = _TITLED.match(self.name) or _KEYED.match(self.notes)
        return keyed[1] if keyed else ""

    @property
    def heading(self) -> str:
        titled = _TITLED.match(self.name)
        is_bare = self.number and not (titled and titled[1] == self.number)
        return f"{self.number}. {self.name}" if is_bare else self.name


class Search(Struct, kw_only=True, omit_defaults=True):
    """A search that has been rolled, and waits for the GM. Players know its label and its longest time."""

    token: str
    label: str
    longest: int
    rule: str
    kind: str
    place: str = ""
    items: list[str] = []
    finds: list[str] = []
    seconds: int
    spent: int = 0
    dice: list[str]
    truth: str
