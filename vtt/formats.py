"""The version of what is stored, and the one chain of upgrades for rows, before-images and files.

docs/saves.md says how to add a format.
"""

from collections.abc import Callable
from typing import Any

import msgspec

from rules.refusal import Refusal

FORMAT = 1

# An upgrade takes a key and its plain JSON, and gives the JSON in the next format. The key is a thing's, such as
# "clock" or "creatures/3fa9", or else "log" for an entry, "step" for an undo record or "answer" for a kept answer.
Upgrade = Callable[[str, Any], Any]
# By the format that each one starts from.
UPGRADES: dict[int, Upgrade] = {}

Row = dict[str, Any]


def check_format(stored: int, what: str = "campaign") -> None:
    if stored > FORMAT:
        raise Refusal(f"This {what} was saved by a newer Rushlight. Upgrade to open it.")
    if stored < 1:
        raise Refusal(f"This {what} is damaged: there is no format {stored}.")


def upgraded(key: str, data: Any, stored: int) -> Any:
    for version in range(stored, FORMAT):
        data = UPGRADES[version](key, data)
    return data


def _text(key: str, text: str | None, stored: int) -> str | None:
    return text and msgspec.json.encode(upgraded(key, msgspec.json.decode(text), stored)).decode()


def _record(text: str, stored: int) -> str:
    record = upgraded("step", msgspec.json.decode(text), stored)
    record["images"] = {key: _text(key, image, stored) for key, image in record["images"].items()}
    return msgspec.json.encode(record).decode()


def upgraded_columns(model: str, row: Row, stored: int) -> Row:
    """The columns of a row that hold JSON, in today's format."""
    match model:
        case "thing":
            return {"data": _text(row["key"], row["data"], stored)}
        case "character":
            return {"sheet": _text(f"creatures/{row['key']}", row["sheet"], stored)}
        case "logentry":
            return {"data": _text("log", row["data"], stored)}
        case "step":
            record = row["record"] and _record(row["record"], stored)
            return {"record": record, "answer": _text("answer", row["answer"], stored)}
    return {}
