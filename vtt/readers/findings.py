"""What the readers find. None stands for a figure that the text does not give."""

from msgspec import Struct

from rules.state.bx import Ability, Alignment, Saves
from rules.state.effects import Power
from rules.state.library import Row

MOST_FINDINGS = 200
LONGEST_NAME = 60
LONGEST_NOTES = 10_000


class Attack(Struct, frozen=True):
    name: str
    times: int = 1
    damage: str | None = None
    effects: tuple[str, ...] = ()
    routine: int = 0  # attacks of one routine are made together
    by_weapon: bool = False


class Monster(Struct, kw_only=True):
    name: str | None = None
    count: int | str | None = None  # a number, or dice
    ac: int | None = None  # descending
    hd: str | None = None
    stars: int = 0
    hp: list[int] = []
    attacks: list[Attack] = []
    thac0: int | None = None
    move: int | None = None  # feet a turn
    saves: Saves | None = None
    morale: int | None = None
    xp: int | None = None
    appearing: str | None = None
    lair: str | None = None
    treasure: list[str] = []
    alignments: list[Alignment] = []
    like: str = ""  # the key of its namesake in the bestiary
    tags: list[str] = []
    # How it is played: the attacks that are rolled for, and the powers that its other attacks and its notes name.
    blows: list[Attack] = []
    powers: list[Power] = []
    notes: str = ""
    warnings: list[str] = []


class Character(Struct, kw_only=True):
    name: str
    character_class: str
    level: int | None = None
    scores: dict[Ability, int] = {}
    hp: int | None = None
    wounds: int = 0
    xp: int | None = None
    gold: int | None = None
    alignment: Alignment = "neutral"
    ac: int | None = None
    gear: list[str] = []
    spells: list[str] = []
    notes: str = ""
    warnings: list[str] = []


class RandomTable(Struct, kw_only=True):
    name: str
    die: str  # none where each row has its own chance
    rows: list[Row]
    notes: str = ""
    warnings: list[str] = []


class Findings(Struct, kw_only=True):
    monsters: list[Monster] = []
    characters: list[Character] = []
    tables: list[RandomTable] = []
    warnings: list[str] = []  # about the text as a whole

    def every(self) -> list[Monster | Character | RandomTable]:
        return [*self.monsters, *self.characters, *self.tables]
