"""Reading a monster's Hit Dice, and the figures that follow from them."""

import re

from rules.bx.tables import MONSTER_SAVES, MONSTER_THAC0, MONSTER_XP
from rules.refusal import Refusal
from rules.state.bx import Saves

_RATING = re.compile(r"(\d{1,2})(?:([+-]\d{1,2})|(/2)|(hp))?")


def split(hd: str) -> tuple[int, int]:
    """Whole dice and the plus. Half a die, or a single hit point, is no dice."""
    found = _RATING.fullmatch(hd)
    if not found:
        raise Refusal(f"“{hd}” is not a Hit Dice rating. Try 2, 1+1, 1-1 or 1/2.")
    return (0, 0) if found[3] or found[4] else (int(found[1]), int(found[2] or 0))


def level(hd: str) -> int:
    return max(1, split(hd)[0])


def hit_points(hd: str) -> str:
    dice, plus = split(hd)
    if not dice:
        return hd.removesuffix("hp") if hd.endswith("hp") else "1d4"
    return f"{dice}d8{plus:+}" if plus else f"{dice}d8"


def thac0(hd: str) -> int:
    dice, plus = split(hd)
    return next(figure for most, figure in MONSTER_THAC0 if dice + (plus > 0) <= most)


def saves(hd: str) -> Saves:
    return next(figures for most, figures in MONSTER_SAVES if level(hd) <= most)


def xp(hd: str, stars: int = 0) -> int:
    dice, plus = split(hd)
    rating = 0 if dice == 1 and plus < 0 else dice + (plus > 0) / 2
    _, base, each = next(row for row in reversed(MONSTER_XP) if row[0] <= rating)
    beyond = max(0, dice - 21) * 250
    return base + beyond + stars * (each + beyond)
