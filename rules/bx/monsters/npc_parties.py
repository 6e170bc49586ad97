"""Rival adventurers, as stat blocks made from their classes."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rules.bx.monsters import hit_dice
from rules.bx.prep.hoards import Hoard
from rules.bx.tables import class_named, spells
from rules.combat.ending import SPOILS
from rules.state.book import Book
from rules.state.bx import Alignment, CharacterClass, NaturalAttack, StatBlock
from rules.state.creature import Creature
from rules.state.encounters import Troop
from rules.table.system import Roaming
from rules.table.table import Table
from rules.table.wording import listed

MOUNTED, RIDING_MOVE, MAGIC_A_LEVEL = 75, 240, 5
_CARRIES = "Carries "
_ALIGNMENTS: tuple[Alignment, ...] = ("lawful", "neutral", "chaotic")
# The faces of a d8: a class, and its level among experts.
_ANYONE = (
    ("cleric", "1d6+3"),
    ("dwarf", "1d6+6"),
    ("elf", "1d6+2"),
    ("fighter", "1d6+3"),
    ("fighter", "1d6+5"),
    ("halfling", "1d6+2"),
    ("magic_user", "1d6+3"),
    ("thief", "1d6+4"),
)


class Rank(NamedTuple):
    number: str
    character_class: str = ""  # or any
    level: str = ""  # or an expert's


PARTIES = {
    "basic_adventurers": ("Novice adventurers", [Rank("1d4+4", level="1d3")]),
    "expert_adventurers": ("Seasoned adventurers", [Rank("1d6+3")]),
    "high_level_cleric": (
        "A great cleric's party",
        [Rank("1", "cleric", "1d6+6"), Rank("1d4", "cleric", "1d4+1"), Rank("1d3", "fighter", "1d6")],
    ),
    "high_level_fighter": ("A great fighter's party", [Rank("1", "fighter", "1d4+6"), Rank("2d4", level="1d4+2")]),
    "high_level_magic_user": (
        "A great magic-user's party",
        [Rank("1", "magic_user", "1d4+6"), Rank("1d4", "magic_user", "1d3"), Rank("1d4", "fighter", "1d4+1")],
    ),
}


class Kit(NamedTuple):
    ac: int
    move: int
    weapon: NaturalAttack
    magic: tuple[str, ...]  # the tables that suit it, besides those that suit anyone


_SWORD = NaturalAttack("sword", "1d8")
_WARRIOR = Kit(2, 60, _SWORD, ("armour", "sword", "weapon"))
_KITS = {
    "cleric": Kit(2, 60, NaturalAttack("mace", "1d6"), ("armour", "scroll")),
    "elf": Kit(4, 60, _SWORD, ("armour", "sword", "weapon", "scroll", "wand")),
    "halfling": _WARRIOR._replace(weapon=NaturalAttack("short sword", "1d6")),
    "magic_user": Kit(9, 120, NaturalAttack("dagger", "1d4"), ("scroll", "wand")),
    "thief": Kit(7, 90, _SWORD, ("sword", "weapon")),
}


def npc_party(t: Table, key: str, working: list[str], *, afloat: bool) -> Roaming:
    (title, ranks), seasoned = PARTIES[key], key != "basic_adventurers"
    alignment = _ALIGNMENTS[(_roll(t, "1d6") - 1) // 2]
    mounted = seasoned and not afloat and _roll(t, "1d100") <= MOUNTED
    members = [(kind, _member(t, kind, level, seasoned=seasoned)) for kind, level in _roster(t, ranks)]
    troops = []
    for place, (kind, stats) in enumerate(members):
        # What the band carries is rolled once, so it goes with the first of them.
        treasure = stats.treasure if place else ("U", "V", *stats.treasure)
        sheet = replace(stats, alignments=(alignment,), move=RIDING_MOVE if mounted else stats.move, treasure=treasure)
        troops.append(Troop(id=str(place), sheet=sheet, name=kind.name, count="1", side=""))
    text = f"{listed(stats.name for _, stats in members)}. They are {alignment}{', and mounted' * mounted}."
    return Roaming(f"{title} ×{len(members)}", text, tuple(troops), working)


def _roll(t: Table, dice: str) -> int:
    return t.roll(dice, secret=True).total


def _roster(t: Table, ranks: list[Rank]) -> Iterator[tuple[CharacterClass, int]]:
    for rank in ranks:
        for _ in range(_roll(t, rank.number)):
            key, as_an_expert = (rank.character_class, "") if rank.character_class else _ANYONE[_roll(t, "1d8") - 1]
            # The printed class, since a campaign may have deleted or changed its own.
            kind = class_named(Book(t.book.preset), key)
            yield kind, min(kind.last_level, _roll(t, rank.level or as_an_expert))


def _member(t: Table, kind: CharacterClass, level: int, *, seasoned: bool) -> StatBlock:
    kit, figures = _KITS.get(kind.key, _WARRIOR), kind.at(level)
    prepared, hoard = tuple(_prepare(t, kind, figures.slots)), Hoard(t, expert=True)
    for table in ("potion", "ring", "oddment", *kit.magic) if seasoned else ():
        if _roll(t, "1d100") <= MAGIC_A_LEVEL * level:
            hoard.add_magic(table)
    unreadable = "Arcane scroll" if kind.spell_list == "cleric" else "Cleric scroll"
    magic = [each for each in hoard.magic if not each.startswith(unreadable)]
    return StatBlock(
        name=f"{kind.name} {level}",
        ac=kit.ac,
        hd=str(level),
        stars=int(bool(prepared)),
        hp=figures.hit_dice,
        thac0=figures.thac0,
        routines=((kit.weapon,),),
        move=kit.move,
        saves=figures.saves,
        morale=9,
        xp=hit_dice.xp(str(level), bool(prepared)),
        treasure=tuple(_CARRIES + each for each in magic),
        tags=("person",),
        notes=f"Has {'; '.join(each.rpartition(' = ')[2] for each in magic)}." if magic else "",
        spells=prepared,
    )


def _prepare(t: Table, kind: CharacterClass, slots: Iterable[int]) -> Iterator[str]:
    known = [each for each in spells(t.book) if each.list == kind.spell_list and not each.reverses]
    for level, count in enumerate(slots, 1):
        choices = [each.key for each in known if each.level == level]
        yield from (choices[t.chance.secret.face(len(choices)) - 1] for _ in range(count if choices else 0))


def _magic_carried(t: Table, fallen: Iterable[Creature]) -> str:
    terms = (term for each in fallen if isinstance(each.sheet, StatBlock) for term in each.sheet.treasure)
    return "\n".join(term.removeprefix(_CARRIES) for term in terms if term.startswith(_CARRIES))


SPOILS.append(_magic_carried)
