"""Log lines in Discord's Markdown. Every piece of text is escaped, so all formatting and every mention is ours."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from rules.visibility.lines import Line

LONGEST_MESSAGE = 2_000
# Escaping at most doubles a text, so a row of this length fits in a message with a name and a result beside it.
_LONGEST_ROW = 750
_LONGEST_NAME = 80
_MARKUP = re.compile(r"(?P<link>https?://[A-Za-z0-9][A-Za-z0-9._~:/?#=&%+-]*[A-Za-z0-9/=])|[\\*_~`|\[\]<@]|^[>#+-]")
_NUMBERED = re.compile(r"^(\d+)\.(?= )")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u202a-\u202e\u2066-\u2069]")
_BARRED_IN_A_NAME = re.compile(r"clyde|discord|^(everyone|here)$", re.I)


def length(text: str) -> int:
    """An emoji counts for two, which is the stricter way to count."""
    return len(text.encode("utf-16-le")) // 2


def _one_line(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", text).split())


def _escaped(found: re.Match[str]) -> str:
    if found["link"]:
        return f"<{found[0]}>"  # a backslash would become part of it
    # Discord finds mentions without regard to backslashes. A space of no width breaks them.
    return "@\u200b" if found[0] == "@" else f"\\{found[0]}"


def plain(text: str) -> str:
    """One line, which reads in Discord as it was written."""
    return _NUMBERED.sub(r"\1\\.", _MARKUP.sub(_escaped, _one_line(text)))


def short(text: str, most: int = _LONGEST_NAME) -> str:
    return plain(text if len(text) <= most else f"{text[: most - 1]}…")


def _rows(text: str) -> list[str]:
    return [plain(each) for each in textwrap.wrap(_one_line(text), _LONGEST_ROW, break_on_hyphens=False)]


def username(campaign: str) -> str:
    """Discord refuses a whole message over the name that it is sent under."""
    name = _one_line(re.sub("[@#:`]", " ", campaign))[:40].strip()
    return name if name.isprintable() and name and not _BARRED_IN_A_NAME.search(name) else "Rushlight"


def rows_of(line: Line) -> Iterator[str]:
    speaker = f"**{short(line.speaker)}**" if line.speaker else ""
    aside = f"({short(line.aside)})" if line.aside else ""
    who = " ".join(filter(None, (speaker, aside)))
    if line.kind == "post":
        yield f"{who} writes:"
        for paragraph in re.sub(r"\n\s*\n", "\n\n", line.text).splitlines():
            yield from (f"> {row}" for row in _rows(paragraph) or ["\u200b"])
    elif line.kind == "round":
        yield f"### {short(line.text, _LONGEST_ROW)}"
    else:
        # Only the first row can begin a line unmarked, so that long chat cannot pass for the table's own words.
        first, *rest = _rows(line.text) or [""]
        mark = {"undo": "↩️ ", "fall": "🩸 ", "roll": "🎲 ", "chat": "" if speaker else "💬 "}.get(line.kind, "")
        rows = [f"{mark}{who}: {first}" if who else f"{mark}{first}", *(f"> {row}" for row in rest)]
        rows[-1] += f" → **{short(line.result, 30)}**" if line.result else ""
        yield from rows
    yield from (f"-# {row}" for row in _rows(" · ".join(line.working)))


def undone_rows(lines: Sequence[Line]) -> Iterator[str]:
    return (f"↩️ Undone: {short(line.text, _LONGEST_ROW)}" for line in lines)


def changed_post_row(line: Line) -> str:
    return f"-# A post by {short(line.speaker)} has been edited or removed at the table."


def waiting_row(name: str, user: str, wanted: Sequence[str]) -> str:
    who = f"<@{user}>" if user else f"**{short(name)}**"
    return f"⏳ Waiting on {who}. {short('. '.join(wanted), 400)}."
