"""The columns by which a log entry is found. They follow from its JSON, so an upgrade must work them out again."""

from typing import NamedTuple

from vtt.formats.upgrade import Json


class LogColumns(NamedTuple):
    audience: str
    about: str
    words: str
    story: bool


def log_columns(entry: Json) -> LogColumns:
    audience = entry["audience"]
    readers = ["gm"] * audience.get("gm", False) + list(audience.get("seats", ()))
    # The GM's working stays out: a search that matched it would give it away.
    words = [entry.get("speaker", ""), entry["text"], entry.get("result", ""), *entry.get("working", ())]
    return LogColumns(
        audience="*" if audience.get("everyone") else f" {' '.join(readers)} ",
        about=entry.get("about", ""),
        words=" ".join(words).casefold().replace("\0", ""),
        story=entry.get("story", False),
    )
