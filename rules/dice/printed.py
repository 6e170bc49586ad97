"""Rolls that old rulebooks print without a die: 2-in-6, 25%, 2-8."""

import re

from rules.refusal import Refusal

_IN = re.compile(r"(?:(\d+)\s*(?:-|to)\s*)?(\d+)[\s-]*(?:chances? )?(?:in|out of)[\s-]*(?:a )?(?:1?d)?(\d+)", re.I)
_ON = re.compile(r"(?:(\d+)\s*(?:-|to|or(?= 2\b))\s*)?(\d+)\s+on\s+(?:a\s+)?1?d(\d+)", re.I)
_PERCENT = re.compile(r"(\d+)\s*%")
_FIGURE = r"(\d{1,3}(?:,\d{3})+|\d+)"
_RANGE = re.compile(rf"{_FIGURE}(?:-| to ){_FIGURE}(?!,?\d|\s*d\s*[\d%])", re.I)
_COMMON_SIDES = (6, 4, 8, 10, 12, 20, 100, 3, 2)


def spell_out(text: str) -> str:
    """`text` with a printed form at its start rewritten in dice notation."""
    if found := _IN.match(text):
        dice = _chance(int(found[1] or 1), int(found[2]), int(found[3]))
    elif found := _ON.match(text):
        dice = _chance(int(found[1] or found[2]), int(found[2]), int(found[3]))
    elif found := _PERCENT.match(text):
        dice = _chance(1, int(found[1]), 100)
    elif (found := _RANGE.match(text)) and _figure(found[1]) < _figure(found[2]):
        dice = dice_for_range(_figure(found[1]), _figure(found[2]))
        if re.match(r"(?i)\s*(?:[x*/]|times \d|divided by)", text[found.end() :]):
            dice = f"({dice})"
    else:
        return text
    return dice + text[found.end() :]


def _figure(digits: str) -> int:
    return int(digits.replace(",", ""))


def _chance(low: int, high: int, sides: int) -> str:
    if high > sides or (low > high > 0):
        raise Refusal(f"A d{sides} cannot give that chance.")
    if low == 1:
        return f"1d{sides}<={high}"
    if high == sides:
        return f"1d{sides}>={low}"
    if low == high:
        return f"1d{sides}={low}"
    raise Refusal("A chance runs from the die's lowest face or up to its highest.")


def dice_for_range(low: int, high: int) -> str:
    """The dice that a printed range stands for: 2-8 is 2d4, and 2-7 is 1d6+1."""
    if low == 1:
        return f"1d{high}"
    if low and high % low == 0 and high // low in _COMMON_SIDES:
        if low % 10 == 0:
            tenth = dice_for_range(low // 10, high // 10)
            return f"{tenth}0" if "*" in tenth else f"{tenth}*10"
        if high // low > 3 or high - low + 1 not in _COMMON_SIDES:
            return f"{low}d{high // low}"
    for count in (1, 2, 3, 4):
        sides, remainder = divmod(high - low + count, count)
        if not remainder and sides in _COMMON_SIDES:
            return f"{count}d{sides}{low - count:+}"
    return f"1d{high - low + 1}{low - 1:+}"
