"""Reading the tables that ship with the rules."""

import tomllib
from importlib.resources import files
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")


def read_toml(path: str) -> dict[str, Any]:
    return tomllib.loads(files("rules").joinpath(path).read_text("utf-8"))


def load(path: str, kind: type[T], key: str = "rows") -> T:
    return msgspec.convert(read_toml(path)[key], kind)
