"""Small pieces of English that the log and the screens share."""

from collections.abc import Iterable

from rules.dice.formula import Roll
from rules.table.system import Modifier

_ENDINGS = {"ves": "f", "ve": "f", "ffs": "f", "ff": "f", "men": "man", "ies": "y", "ie": "y"}
_ENDINGS |= {"es": "", "ss": "ss", "s": "", "e": ""}


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def figure(number: int) -> str:
    return f"{number:,}".replace("-", "−")


def roll_result(roll: Roll) -> str:
    return figure(roll.total) if roll.passed is None else "Success" if roll.passed else "Failure"


def counted(number: int, noun: str) -> str:
    return f"{figure(number)} {noun}" + ("" if number == 1 else "es" if noun.endswith("x") else "s")


def stem(word: str) -> str:
    """The same for a lower-case word and its plural. It is for comparing, and need not be a word."""
    return next((word.removesuffix(end) + new for end, new in _ENDINGS.items() if word.endswith(end)), word)


def listed(words: Iterable[str]) -> str:
    *most, last = list(words) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def itemised(modifiers: Iterable[Modifier]) -> str:
    return "".join(f" {signed(each.value)} {each.label}" for each in modifiers if each.value)
