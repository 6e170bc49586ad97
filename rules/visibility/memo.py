from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple

T = TypeVar("T")
Args = TypeVarTuple("Args")
_PLAIN = (str, int, bool, type(None))


class Memo:
    """Shares the parts of a view between seats, and between one step and the next.

    Arguments are matched by identity. That is sound because a played game is never changed again,
    and what a step leaves alone is the same object afterwards.
    """

    def __init__(self, earlier: "Memo | None" = None) -> None:
        self._earlier: dict[tuple[Any, ...], Any] = earlier._known if earlier else {}
        self._known: dict[tuple[Any, ...], Any] = {}

    def __call__(self, function: Callable[[*Args], T], *args: *Args) -> T:
        key = (function, *[arg if type(arg) in _PLAIN else (id(arg),) for arg in args])
        # The arguments are kept with the result, so that their ids cannot be used again.
        entry = self._known.get(key) or self._earlier.get(key) or (function(*args), args)
        self._known[key] = entry
        result: T = entry[0]
        return result

    def forget_earlier(self) -> None:
        self._earlier = {}
