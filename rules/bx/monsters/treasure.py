"""What monsters carry, and what they keep in their lair."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, NamedTuple

from msgspec import Meta

from rules.bx.characters.checks import BxCommand
from rules.bx.prep.hoards import RULE, Hoard, is_seasoned
from rules.combat.bestiary import bestiary_entry_named
from rules.combat.ending import SPOILS
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.state.bx import StatBlock
from rules.state.creature import Creature
from rules.table.command import Id
from rules.table.table import Table
from rules.table.wording import figure, listed

MOST_IN_A_LAIR, MOST_TIMES = 1_000, 10
_EACH_CARRIES, _BAND_CARRIES = "PQRST", "UV"
_TYPE = re.compile(r"([A-V])(?: ?[x×] ?([1-9]\d?))?", re.I)
_COINS = re.compile(r"(\d{1,3}(?:,\d{3}){1,2}|\d{1,9}) ?([csegp]p)", re.I)
_TERM = re.compile(rf"(?<![\w'])(?:{_COINS.pattern}|{_TYPE.pattern})(?![\w'])", re.I)
_BETWEEN = re.compile(r"[+;()]|,(?!\d{3}(?!\d))")


class _Prize(NamedTuple):
    """Treasure that is no letter. `gold` is its worth, or the coins themselves if it has no `name`."""

    name: str
    gold: str
    each: int = 0  # how many every monster has; none for a thing of the lair
    chance: int = 100
    abroad: bool = False  # it is left behind at home


_PRIZES = {
    "tusks": _Prize("Ivory tusk", "1d6×100", each=2),
    "great tusks": _Prize("Ivory tusk", "2d4×100", each=2),
    "horn": _Prize("Ivory horn", "1d6×1000", each=1),
    "sack": _Prize("", "1d6×100", each=1, abroad=True),
    "nuggets": _Prize("Gold nuggets", "1d10×1000", chance=30),
    "honey": _Prize("Pot of honey = Killer bee honey: heals 1d4 HP if it is all eaten", ""),
}


def read_treasure(text: str) -> tuple[str, ...]:
    """Terms from "R (C)", "e + 5000gp" or "V x3". Other words are kept as they are."""
    terms = []
    for part in filter(None, map(str.strip, _BETWEEN.split(text))):
        are_terms = not _TERM.sub("", part).strip()
        terms += [_tidy(found[0]) for found in _TERM.finditer(part)] if are_terms else [part]
    return tuple(terms)


def _tidy(term: str) -> str:
    if coins := _COINS.fullmatch(term):
        return f"{figure(int(coins[1].replace(',', '')))} {coins[2].lower()}"
    letter, times = _type_of(term)
    return letter + f" × {times}" * (times > 1)


def _type_of(term: str) -> tuple[str, int]:
    found = _TYPE.fullmatch(term)
    return (found[1].upper(), int(found[2] or 1)) if found else ("", 0)


def check_treasure(terms: Iterable[str]) -> None:
    if any(_type_of(term)[1] > MOST_TIMES for term in terms):
        raise Refusal(f"A monster may have a treasure type up to {MOST_TIMES} times.")


def carried(stats: StatBlock) -> list[str]:
    """The terms that a wandering band has with it."""
    return [term for term in stats.treasure if _is_carried(term)]


def hoarded(stats: StatBlock) -> list[str]:
    """The terms that are found only in its lair."""
    return [term for term in stats.treasure if can_be_rolled(term) and not _is_carried(term)]


def _is_carried(term: str) -> bool:
    if prize := _PRIZES.get(term.lower()):
        return bool(prize.each)
    return _type_of(term)[0] in {*_EACH_CARRIES, *_BAND_CARRIES}


def can_be_rolled(term: str) -> bool:
    return bool(_TYPE.fullmatch(term) or _COINS.fullmatch(term)) or term.lower() in _PRIZES


def _add(t: Table, hoard: Hoard, term: str, count: int, at_home: bool) -> None:
    letter, times = _type_of(term)
    if letter:
        for _ in range(times * (count if letter in _EACH_CARRIES else 1)):
            hoard.add(letter)
    elif coins := _COINS.fullmatch(term):
        hoard.coins[coins[2].lower()] += int(coins[1].replace(",", ""))
    elif not (at_home and _PRIZES[term.lower()].abroad):
        _add_prize(t, hoard, _PRIZES[term.lower()], count)


def _add_prize(t: Table, hoard: Hoard, prize: _Prize, count: int) -> None:
    if prize.chance < 100 and t.roll("1d100", secret=True).total > prize.chance:
        return
    for _ in range(prize.each * count or 1):
        if not prize.gold:
            hoard.magic.append(prize.name)
        elif prize.name:
            hoard.valuables[prize.name, t.roll(prize.gold, secret=True).total] += 1
        else:
            hoard.coins["gp"] += t.roll(prize.gold, secret=True).total


def treasure_of(t: Table, bands: Mapping[StatBlock, int], *, lair: bool) -> Hoard:
    hoard = Hoard(t, is_seasoned(t))
    for stats, count in bands.items():
        for term in filter(can_be_rolled, stats.treasure) if lair else carried(stats):
            _add(t, hoard, term, count, lair)
    return hoard


def spoils(t: Table, fallen: Iterable[Creature]) -> str:
    """Lines of loot. Monsters of one name are one band, whatever has been edited."""
    sheets = [each.sheet for each in fallen if isinstance(each.sheet, StatBlock)]
    first = {each.name: each for each in reversed(sheets)}
    return "\n".join(treasure_of(t, Counter(first[each.name] for each in sheets), lair=False).lines())


SPOILS.append(spoils)


def shelve_treasure(t: Table, stats: StatBlock, count: int, *, lair: bool) -> None:
    name = f"{stats.name[:40]} lair" if lair else f"Carried by {stats.name[:40]}" + f" ×{count}" * (count > 1)
    treasure_of(t, {stats: count}, lair=lair).shelve(name)
    if others := [term for term in stats.treasure if not can_be_rolled(term)]:
        t.say(f"Its treasure also has this, for you to settle: {listed(others)}.", rule=RULE, to=GM_ONLY)


class RollMonsterTreasure(BxCommand):
    """Roll a parcel of what `count` monsters carry and, with `lair`, of their hoard too.

    Name a `monster` of the bestiary or the library, or a `creature` at the table. With no `count`, a creature's band
    is all of its kind on its side.
    """

    monster: Id = ""
    creature: Id = ""
    count: Annotated[int, Meta(ge=1, le=MOST_IN_A_LAIR)] | None = None
    lair: bool = False

    def check_allowed(self, t: Table) -> None:
        stats, _ = self._band(t)
        if not carried(stats) and not (self.lair and hoarded(stats)):
            raise Refusal(f"{stats.name} {'has no treasure to roll' if self.lair else 'carries nothing'}.", rule=RULE)

    def run(self, t: Table) -> None:
        stats, count = self._band(t)
        shelve_treasure(t, stats, self.count or count, lair=self.lair)

    def _band(self, t: Table) -> tuple[StatBlock, int]:
        if bool(self.monster) == bool(self.creature):
            raise Refusal("Name a monster of the bestiary, or a creature at the table.")
        one = t.creature(self.creature) if self.creature else None
        stats = one.sheet if one else bestiary_entry_named(t, self.monster).sheet
        if not isinstance(stats, StatBlock):
            raise Refusal("Only a monster has a treasure type.")
        beside = [each.sheet for each in t.game.creatures.values() if one and each.side == one.side]
        return stats, sum(isinstance(each, StatBlock) and each.name == stats.name for each in beside) or 1
