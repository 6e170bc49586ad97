"""The parts of a Foundry VTT export that are read. Its numbers often come as text, and its text as HTML."""

import re
from typing import Any

from bs4 import BeautifulSoup
from msgspec import Struct

from vtt.readers.text import tidy

_BLOCKS = ["p", "li", "br", "tr", "h1", "h2", "h3", "h4", "h5", "h6"]
_LINK = re.compile(r"@\w{1,20}\[[^\[\]]{0,200}\](?:\{([^{}]{0,200})\})?")
_INLINE_ROLL = re.compile(r"\[\[(?:/\w{1,10} )?([^\[\]#]{1,100})(?:#[^\[\]]{0,100})?\]\](?:\{[^{}]{0,100}\})?")


class Document(Struct):
    """An actor, or one of its items."""

    name: str = ""
    type: str = ""
    system: dict[str, Any] = {}
    data: dict[str, Any] = {}  # what `system` was called before version 10
    items: list["Document"] = []

    def get(self, path: str) -> str:
        """The plain text at a dotted path; empty if there is none."""
        value: Any = self.system or self.data
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        return plain(str(value)) if isinstance(value, str | int | float) and value is not False else ""

    def owned(self, *types: str) -> list["Document"]:
        return [item for item in self.items if item.type.strip().lower() in types]


class Result(Struct):
    range: tuple[int | None, int | None] = (0, 0)
    weight: int | None = 1
    name: str | None = ""
    description: str | None = ""
    text: str | None = ""  # before version 13


class RollTable(Struct):
    results: list[Result]
    name: str = ""
    description: str | None = ""
    formula: str | None = ""
    flags: dict[str, Any] = {}


def plain(markup: str) -> str:
    # Python refuses to read a number of thousands of digits.
    text = re.sub(r"&#\d{8,}", "", tidy(markup))
    if "<" in text or "&" in text:
        page = BeautifulSoup(f"<div>{text}</div>", "lxml")
        for block in page.find_all(_BLOCKS):
            block.append("\n")
        text = page.get_text()
    text = _INLINE_ROLL.sub(lambda roll: roll[1].strip().replace(" * ", " × "), _LINK.sub(r"\1", text))
    return tidy(text).strip()
