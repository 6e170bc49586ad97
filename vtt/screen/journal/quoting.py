"""A line of the log as a journal page would quote it."""

import re

from rules.visibility.lines import Line
from vtt.storage.log import Logged

_MARKUP = re.compile(r"[\\`*_\[\]<]|^[#>+-]", re.M)


def is_quotable(line: Line) -> bool:
    """A template's test, for the lines that offer it. Blows and bookkeeping do not."""
    return line.kind in ("chat", "post", "event", "fall") and not (line.undone or line.gm_only or line.aside)


def _as_written(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def quotation(logged: Logged | None) -> str:
    """Markdown, made from what a player reads. Nothing, unless everyone saw the line and it stands."""
    if not logged or logged.undone or not logged.entry.audience.everyone:
        return ""
    line = logged.line(gm=False)
    rolls = [f"({each.name}: {each.result})" for each in line.post.rolls] if line.post else []
    words = _as_written(" ".join(filter(None, (line.text, line.result, *rolls))))
    source = ", ".join(filter(None, (line.speaker, line.game_time.words if line.game_time else "")))
    rows = [*words.split("\n"), *[f"— {_as_written(source)}"] * bool(source)]
    return "\n".join(f"> {row}".rstrip() for row in rows)
