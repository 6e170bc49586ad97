"""Terrain, symbols and ways, from the words that a file has for them."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from rules.state.regions import Symbol, Terrain
from rules.travel.painting import Way

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")


@cache
def _vocabulary() -> dict[str, dict[str, set[str]]]:
    written = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
    return {kind: {name: set(words.split()) for name, words in names.items()} for kind, names in written.items()}


@lru_cache(maxsize=4096)
def _named(kind: str, text: str) -> list[Any]:
    words = {word.lower() for word in _WORD.findall(text)}
    words |= {word.removesuffix("s") for word in words}
    return [name for name, known in _vocabulary()[kind].items() if words & known]


def terrain_of(text: str) -> Terrain | None:
    named: list[Terrain] = _named("terrain", text)
    if not named and symbol_of(text) in ("village", "town", "city"):
        return "settled"
    return next(iter(named or _named("ground", text)), None)


def symbol_of(text: str) -> Symbol:
    return next(iter(_named("symbol", text)), "")


def ways_of(text: str) -> list[Way]:
    return _named("way", text)
