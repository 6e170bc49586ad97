from collections.abc import Callable
from itertools import islice
from typing import Any, TypeVar, TypeVarTuple

T = TypeVar("T")
Args = TypeVarTuple("Args")


class Memo:
    """Shares the parts of a view between seats, and between one step and the next.

    Arguments are matched by identity. That is sound because a played game is never changed again,
    and what a step leaves alone is the same object afterwards.
    """

    def __init__(self, earlier: "Memo | None" = None) -> None:
        self._earlier: dict[tuple[Any, ...], Any] = earlier._known if earlier else {}
        self._known: dict[tuple[Any, ...], Any] = {}

    def __call__(self, function: Callable[[*Args], T], *args: *Args) -> T:
        key = (function, *map(id, args))
        if not (entry := self._known.get(key)):
            # The arguments are kept with the result, so that their ids cannot be used again.
            entry = self._known[key] = self._earlier.get(key) or (function(*args), *args)
        result: T = entry[0]
        return result

    def once(self, function: Callable[[*Args, "Memo"], T], *args: *Args) -> T:
        """For a function that takes the memo too, and whose result serves this step alone.

        The memo must not be kept as an argument: with that cycle, each old game would wait for a full collection.
        """
        key = (function, *map(id, args))
        if not (entry := self._known.get(key)):
            entry = self._known[key] = (function(*args, self), *args)
        result: T = entry[0]
        return result

    def whole(self, function: Callable[[*Args, "Memo"], T], *args: *Args) -> T:
        """For a function that takes the memo too. While its result is reused, the parts that it made are kept."""
        key = (function, *map(id, args))
        if not (entry := self._known.get(key) or self._earlier.get(key)):
            begun = len(self._known)
            made = function(*args, self)
            # A copy, since another thread may be adding a seat's view.
            entry = made, args, dict(islice(self._known.copy().items(), begun, None))
        self._known.update(entry[2])
        self._known[key] = entry
        result: T = entry[0]
        return result

    def swapped(self, name: str, value: T) -> T | None:
        """Keep a value under a name, and give what was kept under it a step ago."""
        self._known[name,] = value
        earlier: T | None = self._earlier.get((name,))
        return earlier

    def steady(self, name: str, value: T) -> T:
        """What went by that name before, if it is equal, so that what was made from it is found again."""
        known: T = self._known.get((name,)) or self._earlier.get((name,), value)
        self._known[name,] = known = known if known == value else value
        return known

    def forget_earlier(self) -> None:
        self._earlier = {}
