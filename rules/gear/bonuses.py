"""An item's plus as an effect, which works whether or not it is known."""

import re
from functools import lru_cache

from rules.gear.names import ARMS, is_charm
from rules.gear.wares import ware, ware_of
from rules.state.book import Book
from rules.state.effects import Modify, Power
from rules.state.items import Item

_AGAINST = re.compile(r"\+ ?(\d) (?:against|versus|vs\.?) ([^+:;()]+)", re.I)
_IDLE = re.compile(r"\b(?:all|any|creatures?|monsters?)\b")
_SINGULARS = (("s$", ""), ("es$", ""), ("ves$", "f"), ("ies$", "y"), ("men$", "man"), (" users?$", "_user"))


@lru_cache(maxsize=256)
def bonus_powers(sort: str, bonus: int) -> tuple[Power, ...]:
    """For a weapon, ammunition, armour or a shield. Any other `sort` of thing protects, as a ring does."""
    if sort in ("weapon", "ammunition"):
        effect = Modify(attack=bonus, damage=bonus)
    else:
        effect = Modify(defence=bonus, saves=bonus * (sort not in ARMS))
    return (Power(name="Enchantment", trigger="always", effects=(effect,)),) if bonus else ()


@lru_cache(maxsize=256)
def _banes(name: str, bonus: int) -> tuple[Power, ...]:
    """From a name such as "Spear +1, +3 against giants and wolves"."""
    effects = []
    for total, listed in _AGAINST.findall(name):
        foes = filter(None, (_IDLE.sub("", each).strip(" .") for each in re.split(r",|\b(?:and|or)\b", listed.lower())))
        kinds = {re.sub(plural, singular, foe) for foe in foes for plural, singular in _SINGULARS}
        if kinds:
            effects.append(Modify(attack=int(total) - bonus, damage=int(total) - bonus, against=tuple(sorted(kinds))))
    return (Power(name="Bane", trigger="always", effects=tuple(effects)),) if effects else ()


def _protects(book: Book, item: Item) -> bool:
    if kind := ware(book, item.true_ware):
        return kind.kind in ("gear", "treasure") and not kind.damage
    return is_charm(book, item.true_name) and is_charm(book, item.name)


def powers_of_plus(book: Book, item: Item, others: tuple[Power, ...]) -> tuple[Power, ...]:
    """A bonus against some kind is read from a weapon's name, unless its `others` already give one."""
    if not item.truth or not item.truth.bonus:
        return ()
    kind, bonus = ware_of(book, item), item.truth.bonus
    if kind.damage or kind.kind == "ammunition":
        given = any(isinstance(effect, Modify) and effect.against for power in others for effect in power.effects)
        return bonus_powers("weapon", bonus) + (() if given else _banes(item.true_name, bonus))
    return bonus_powers(kind.kind, bonus) if kind.kind in ARMS or _protects(book, item) else ()
