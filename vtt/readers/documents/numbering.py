"""A word processor's automatic numbers, which are often a module's room keys and are not in its text."""

from collections import defaultdict

_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}


class Counters:
    def __init__(self) -> None:
        self._lists: defaultdict[str, dict[int, int]] = defaultdict(dict)

    def count(self, name: str, depth: int, start: int, restart: bool = False) -> dict[int, int]:
        """Counts one more item of a list, and gives the number that each depth has reached."""
        numbers = {at: number for at, number in self._lists[name].items() if at <= depth}
        numbers[depth] = numbers[depth] + 1 if depth in numbers and not restart else start
        self._lists[name] = numbers
        return numbers


def numeral(number: int, first: str) -> str:
    """In the series that begins with `first`: 1, 01, a, A, i or I."""
    if first in ("a", "A"):
        return chr(ord(first) + (number - 1) % 26)
    if first in ("i", "I") and 0 < number < 4_000:
        written = ""
        for letters, value in _ROMAN.items():
            times, number = divmod(number, value)
            written += letters * times
        return written.upper() if first == "I" else written
    return str(number).zfill(len(first)) if first else ""
