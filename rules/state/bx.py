"""The B/X game's sheets, classes and spells."""

from typing import Literal

from msgspec import Struct

from rules.state.effects import Power
from rules.state.items import Recipe

Ability = Literal["str", "int", "wis", "dex", "con", "cha"]
Alignment = Literal["lawful", "neutral", "chaotic"]
SpellList = Literal["cleric", "magic_user"]
Saves = tuple[int, int, int, int, int]


class Level(Struct, frozen=True, array_like=True):
    xp: int
    hit_dice: str
    thac0: int
    saves: Saves
    slots: tuple[int, ...] = ()


class CharacterClass(Struct, frozen=True, kw_only=True, omit_defaults=True):
    key: str
    name: str
    hit_die: int
    levels: tuple[Level, ...]
    first_level: int = 1
    requires: dict[Ability, int] = {}
    prime: tuple[Ability, ...] = ()
    may_not_lower: tuple[Ability, ...] = ()
    # For two prime requisites: the first percentage whose minimum scores are met.
    xp_bonus: tuple[tuple[int, dict[Ability, int]], ...] = ()
    languages: tuple[str, ...] = ()
    armour: tuple[str, ...] = ()
    weapons_only: tuple[str, ...] = ()
    weapons_except: tuple[str, ...] = ()
    spell_list: SpellList | None = None
    listen: int = 1
    secret_doors: int = 1
    traps: int = 1
    identify: int = 0
    infravision: int = 0
    defensive: int = 2
    missile_bonus: int = 0
    defence_against_large: int = 0
    backstab: bool = False
    thief_skills: bool = False
    turns_undead: bool = False
    immune: tuple[str, ...] = ()

    def at(self, level: int) -> Level:
        return self.levels[max(0, min(level - self.first_level, len(self.levels) - 1))]

    @property
    def last_level(self) -> int:
        return self.first_level + len(self.levels) - 1


class Spell(Struct, frozen=True, kw_only=True, omit_defaults=True):
    key: str
    name: str
    list: SpellList
    level: int
    range: str = ""
    duration: str = "instant"
    reverses: str = ""  # the key of the spell that this one turns around
    text: str = ""
    needs_hit: bool = False  # in a fight, its touch takes an attack roll
    powers: tuple[Power, ...] = ()  # one for each use


class Learned(Struct, omit_defaults=True):
    spell: str
    source: str = ""
    debt: str = ""


class Prepared(Struct, omit_defaults=True):
    spell: str
    spent: bool = False


class Adventurer(Struct, tag="adventurer", omit_defaults=True):
    character_class: str
    abilities: dict[Ability, int]
    level: int = 1
    xp: int = 0
    alignment: Alignment = "neutral"
    languages: list[str] = []  # those chosen, beyond the class's own
    spellbook: list[Learned] = []
    prepared: list[Prepared] = []
    may_prepare: bool = True
    recipes: list[Recipe] = []
    slept_on_xp: int = 0  # the XP held at the last good night's rest
    overrides: dict[str, int] = {}
    powers: tuple[Power, ...] = ()


class NaturalAttack(Struct, frozen=True, omit_defaults=True):
    name: str
    damage: str = ""
    times: int = 1


class StatBlock(Struct, tag="monster", frozen=True, kw_only=True, omit_defaults=True):
    name: str
    ac: int | None = None  # none for a thing that is always hit
    hd: str = "1"
    stars: int = 0
    hp: str = "1d8"
    thac0: int = 19
    routines: tuple[tuple[NaturalAttack, ...], ...] = ()
    move: int = 120
    saves: Saves = (12, 13, 14, 15, 16)
    morale: int | None = None
    xp: int = 10
    appearing: str = "1"
    lair: str = ""  # how many live together, if they do
    treasure: tuple[str, ...] = ()  # terms such as "C", "V × 3" or "5,000 gp"
    alignments: tuple[Alignment, ...] = ()  # those that it may have
    key: str = ""  # of the bestiary's entry that it is or was copied from, which has its description
    tags: tuple[str, ...] = ()
    notes: str = ""
    powers: tuple[Power, ...] = ()
    spells: tuple[str, ...] = ()  # those that it has yet to cast


class Rolled(Struct):
    """Ability scores waiting for a class and a name."""

    scores: list[int]
    token: str
