"""The emblem and the size that the words of a name suggest."""

import re
from functools import lru_cache

from rules.data_files import read_toml

_DATA = read_toml("looks/emblems.toml")
ICONS: dict[str, str] = {key: row["icon"] for key, row in sorted((_DATA["kinds"] | _DATA["callings"]).items())}
_KINDS, _CALLINGS = (
    {word: key for key, row in _DATA[table].items() for word in (key, *row["words"].split())}
    for table in ("kinds", "callings")
)
_ENDINGS, _BUILDS = (
    {words: int(size) for size, listed in _DATA[table].items() for words in listed} for table in ("sizes", "builds")
)
_KNOWN = {*_KINDS, *_CALLINGS, *" ".join(_ENDINGS).split()}


def _words(name: str) -> list[str]:
    """In the singular, and without what only qualifies it: "Dragons of the Fen (old)" is a dragon."""
    head = re.split(r"\(| of | with ", name.casefold())[0]
    return [word if word in _KNOWN else word.removesuffix("s") for word in re.findall(r"[^\W\d]+", head)]


@lru_cache(maxsize=1024)
def emblem_for(name: str) -> str:
    """Empty if no word suggests one."""
    words = _words(name)[::-1]
    return next((table[word] for table in (_KINDS, _CALLINGS) for word in words if word in table), "")


@lru_cache(maxsize=1024)
def size_for(name: str) -> int:
    words = _words(name)
    endings = (" ".join(words[start:]) for start in range(len(words)))
    sizes = [_BUILDS[word] for word in words[:2] if word in _BUILDS]
    return next(iter(sizes + [_ENDINGS[each] for each in endings if each in _ENDINGS]), 1)
