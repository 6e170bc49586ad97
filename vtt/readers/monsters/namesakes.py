"""The bestiary's monster of the same name, which knows what a stat block leaves out."""

import re
from functools import cache

from rules.bx.tables import stat_blocks
from rules.state.bx import StatBlock
from vtt.readers.monsters.naming import singular


def _words(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W_]+", name.lower().replace("mold", "mould").replace("gray", "grey")))


@cache
def _printed() -> dict[frozenset[str], StatBlock]:
    return {_words(name): each for key, each in stat_blocks().items() for name in (key, each.name)}


def namesake_of(name: str, hd: str) -> StatBlock | None:
    """Whatever the order of its words. Hit Dice tell one hydra or vampire from another."""
    names = (f"{each} {size}" for each in (name, singular(name)) for size in ("", f"{hd} hd"))
    return next(filter(None, (_printed().get(_words(each)) for each in names)), None)
