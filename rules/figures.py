"""Reading the tables that ship with the rules."""

import tomllib
from importlib.resources import files
from typing import TypeVar

import msgspec

T = TypeVar("T")


def load(path: str, kind: type[T], key: str = "rows") -> T:
    return msgspec.convert(tomllib.loads(files("rules").joinpath(path).read_text("utf-8"))[key], kind)
