"""Treasure rolled from the base game's treasure types, as lines of loot."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from rules.bx.characters.checks import BxCommand
from rules.bx.tables import spells
from rules.data_files import load
from rules.log import GM_ONLY
from rules.prep.shelf import LONGEST_NOTE, id_for, note_saved, shelve
from rules.refusal import Refusal
from rules.state.bx import Spell
from rules.state.library import Parcel
from rules.table.command import Name, Words
from rules.table.table import Table
from rules.table.wording import figure

RULE = "treasure-types"
EXPERT_LEVEL = 4
_JEWELLERY = "3d6×100"
_T = TypeVar("_T")


class _Odds(Struct, array_like=True, frozen=True):
    """A row's weight for Basic characters and for Expert ones."""

    basic: int
    expert: int
    text: str


class _Figures(Struct):
    types: dict[str, list[tuple[int, dict[str, str]]]]  # a chance in 100, and the dice for each thing that it brings
    levels: dict[str, list[tuple[int, dict[str, str]]]]  # the same, by the first dungeon level that it serves
    kinds: dict[str, list[str]]
    tables: dict[str, list[_Odds]]


@cache
def _figures() -> _Figures:
    return load("bx/tables/treasure.toml", _Figures)


class Hoard:
    def __init__(self, t: Table, expert: bool) -> None:
        self.t, self.expert = t, expert
        self.coins: Counter[str] = Counter()
        self.valuables: Counter[tuple[str, int]] = Counter()
        self.magic: list[str] = []

    def add(self, letter: str) -> None:
        self._add_chances(_figures().types[letter])

    def add_for_level(self, level: int) -> None:
        """What lies in a room of the dungeon where no monster keeps it."""
        levels = _figures().levels
        self._add_chances(levels[max((first for first in levels if int(first) <= level), key=int)])

    def add_magic(self, table: str) -> None:
        self.magic += self.written_out(self._row(table))

    def _add_chances(self, chances: list[tuple[int, dict[str, str]]]) -> None:
        for chance, things in chances:
            if chance == 100 or self._roll("1d100") <= chance:
                for thing, dice in things.items():
                    self._add(thing, self._roll(dice))

    def lines(self) -> list[str]:
        coins = [f"{figure(self.coins[coin])} {coin}" for coin in self.t.system.coins if self.coins[coin]]
        valuables = [
            f"{count} × " * (count > 1) + f"{name} ({figure(gold)} gp)"
            for (name, gold), count in sorted(self.valuables.items())
        ]
        return [*coins, *valuables, *self.magic]

    def gold(self) -> int:
        copper = sum(self.t.system.coins[coin] * count for coin, count in self.coins.items())
        return copper // 100 + sum(gold * count for (_, gold), count in self.valuables.items())

    def shelve(self, name: str) -> None:
        """As a parcel in the library."""
        t, loot = self.t, "\n".join(self.lines())
        if len(loot) > LONGEST_NOTE:
            raise Refusal("That is too much for one parcel. Roll it fewer times.")
        if not loot:
            t.say(f"{name}: the dice give nothing.", kind="edit", rule=RULE, to=GM_ONLY)
            return
        parcel = shelve(t, Parcel(id_for(t, "", Parcel), name, loot))
        worth = f"It is worth {figure(self.gold())} gp{', magic aside' * bool(self.magic)}."
        note_saved(t, parcel, worth).rule = RULE

    def _add(self, thing: str, count: int) -> None:
        if thing in self.t.system.coins:
            self.coins[thing] += count
        elif thing == "gems":
            self.valuables.update(("Gem", int(self._row("gem"))) for _ in range(count))
        elif thing == "jewellery":
            self.valuables.update(("Jewellery", self._roll(_JEWELLERY)) for _ in range(count))
        else:
            for _ in range(count):
                self.add_magic(self._row("magic", _figures().kinds[thing]))

    def written_out(self, text: str) -> list[str]:
        """A row of a magic table, with what it has in braces rolled."""
        if "{armour}" in text:
            text = text.replace("{armour}", self._row("suit"))
        text = re.sub(r"\{(\d) spells\}", lambda found: self._scroll(int(found[1])), text)
        return re.sub(r"\{(.+?)\}", lambda found: figure(self._roll(found[1])), text).split("; ")

    def _scroll(self, count: int) -> str:
        divine = self._roll("1d4") == 1
        names = [each.name for each in self.spells(count, divine)]
        return f"{'Cleric' if divine else 'Arcane'} scroll: {', '.join(names)}"

    def spells(self, count: int, divine: bool) -> list[Spell]:
        known = [each for each in spells(self.t.book) if (each.list == "cleric") == divine and not each.reverses]
        levels = [min(int(self._row("spell_level")), 5 if divine else 6) for _ in range(count)]
        return [self._one_of([each for each in known if each.level == level]) for level in levels]

    def _row(self, table: str, among: Sequence[str] = ()) -> str:
        rows = [each for each in _figures().tables[table] if not among or each.text in among]
        return self._one_of([each.text for each in rows for _ in range(each.expert if self.expert else each.basic)])

    def _one_of(self, choices: Sequence[_T]) -> _T:
        return choices[self.t.chance.secret.face(len(choices)) - 1]

    def _roll(self, dice: str) -> int:
        return self.t.roll(dice, secret=True).total


def is_seasoned(t: Table) -> bool:
    return any(t.system.level(each) >= EXPERT_LEVEL for each in t.game.party())


def random_spells(t: Table, count: int, divine: bool, *, expert: bool) -> list[Spell]:
    return Hoard(t, expert).spells(count, divine)


class RollTreasure(BxCommand):
    """Roll a parcel from treasure `types`, such as "R, S". Magic suits the party's level unless `expert` says."""

    types: Name
    name: Words = ""
    times: Annotated[int, Meta(ge=1, le=100)] = 1
    expert: bool | None = None

    def run(self, t: Table) -> None:
        letters = re.findall(r"[^\s,+]+", self.types.upper())
        if not letters or set(letters) - _figures().types.keys():
            raise Refusal("The treasure types are the letters A to V, such as C or R, S.")
        if len(letters) * self.times > 200:
            raise Refusal("Roll at most 200 treasures at a time.")
        hoard = Hoard(t, is_seasoned(t) if self.expert is None else self.expert)
        for letter in letters * self.times:
            hoard.add(letter)
        hoard.shelve((self.name or f"Treasure type {', '.join(letters)}")[:60])
