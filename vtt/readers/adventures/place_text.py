"""One place's lines, as its key, its name and its text."""

import re
from itertools import pairwise
from typing import NamedTuple

from vtt.readers.adventures import signs
from vtt.readers.adventures.labels import label_of
from vtt.readers.adventures.lines import Line, calmed
from vtt.readers.adventures.paragraphs import unwrapped
from vtt.readers.adventures.titles import title_of
from vtt.readers.findings import LONGEST_NAME

_LONGEST_MADE_NAME = 40
_RUN_IN = re.compile(r"[A-Z][A-Z' ]{3,40}:")
_SMALL_WORDS = {"a", "an", "and", "at", "in", "of", "on", "or", "the", "to", "with", "by", "for", "from", "is", "are"}


class PlaceText(NamedTuple):
    key: str | None
    name: str
    text: str  # Markdown


def place_text(lines: list[Line], level: str) -> PlaceText:
    """Page numbers and running heads go to the end, out of the sentences that they broke."""
    furniture = " ".join(line.words for line in lines if line.furniture)
    lines = [line for line in lines if not line.furniture]
    at = _head(lines, level)
    if at is None:
        return PlaceText(None, "", "\n".join([*(line.raw for line in lines), furniture]).strip())
    head, below = lines[at], lines[at + 1 :]
    above = [line.raw for line in lines[:at] if not (line.words and title_of(line) in level) and not _is_rule(line)]
    label = None if _is_level(head, level) else label_of(head)
    if label:
        key, name, first = label.key, label.name, _after(head, label.length)
    else:
        key, name = None, _own_name(head, level)
        first = _after(head, len(name)) if name else head.raw
    if (
        name.isupper()
        and not first
        and below
        and (wrapped := _RUN_IN.match(below[0].raw))
        and _runs_on(head, wrapped[0])
    ):
        name, first, below = f"{name} {wrapped[0]}", _after(below[0], wrapped.end()), below[1:]
    if head.depth and below and _is_rule(below[0]):
        below = below[1:]
    if label and not name and not first:
        name, below = _name_below(below)
    if label and label.style.setting == "row":
        first = "\n\n".join(cell.strip() for cell in re.split(r"(?<!\\)\||<br ?/?>", first) if cell.strip())
    text = "\n\n".join(filter(None, ["\n".join(above).strip(), _body(head, first, below), furniture]))
    opening = lines[at].words[label.length if label else 0 :] or next((each.words for each in below if each.words), "")
    return PlaceText(key, calmed(name.strip(" :")) or _made_name(opening), text)


def _runs_on(head: Line, more: str) -> bool:
    """Whether a name in capitals was wrapped."""
    long = len(head.words) > 25 and len(head.words + more) <= LONGEST_NAME
    return long and not head.depth and head.words[-1].isalpha() and not signs.ROOM_PART.match(more)


def _is_rule(line: Line) -> bool:
    return bool(re.fullmatch(r"[-=*_ ]{3,}", line.raw))


def _is_level(line: Line, level: str) -> bool:
    return bool(level) and (title_of(line)[:LONGEST_NAME] == level or level.endswith(f": {title_of(line)}"))


def _head(lines: list[Line], level: str) -> int | None:
    """The line that names the place. Titles with no text of their own may stand above it."""
    worded = [at for at, line in enumerate(lines) if line.words]
    for at, following in pairwise(worded):
        if not _only_leads_to(lines[at], lines[following], level):
            return at
    return worded[-1] if worded else None


def _only_leads_to(line: Line, below: Line, level: str) -> bool:
    run_in = below.bold or (below.words[:30].partition(":")[0] if ":" in below.words[:30] else "")
    if not (below.is_title or label_of(below) or signs.ENTRANCE.search(run_in)):
        return False
    if _is_level(line, level):
        return len(title_of(line)) >= len(line.words.strip(" :."))
    if not line.is_title or label_of(line):
        return False
    is_entry = (label := label_of(below)) and label.stands_out and label.first != ("", 1, "")
    listed = (signs.LIST_TITLE.search(line.words) and not is_entry) or signs.DIE.search(line.words)
    deeper = below.depth > line.depth > 0 and not label_of(below) and not signs.LEVEL.search(line.words)
    return bool(signs.KEY_TITLE.search(line.words)) or not (listed or deeper)


def _own_name(line: Line, level: str) -> str:
    name = line.words if line.is_title else title_of(line) if _is_level(line, level) else line.bold
    name = line.words[: len(name)]
    if not name and (run_in := _RUN_IN.match(line.words)):
        name = run_in[0]
    return name if len(name) <= LONGEST_NAME else ""


def _after(line: Line, length: int) -> str:
    """The line as it was written, less so much of its words."""
    if length >= len(line.words) and len(line.raw) < 400:
        return " ".join(re.findall(r"!\[[^\]]*\](?:\([^)]*\)|\])", line.raw))
    at = 0
    for char in line.words[:length].replace(" ", ""):
        at = line.raw.find(char, at) + 1 or at
    rest = re.sub(r"^(?:\]\([^)]*\)|\]\]|[*_]+(?![\w\[*])|[\s:.!]|[-–—]+(?!\d))*", "", line.raw[at:])
    if line.raw[: len(line.raw) - len(rest)].count("**") % 2:  # the bold goes on, or ends hard against the text
        return rest[2:] if rest.startswith("**") else f"**{rest}"
    return rest


def _name_below(lines: list[Line]) -> tuple[str, list[Line]]:
    """A key may have a line to itself, with the name on the next."""
    for at, line in enumerate(lines[:3]):
        if line.raw.strip():
            short = line.words.istitle() and len(line.words) < 30 and line.words[-1].isalpha() and "![" not in line.raw
            if (
                (line.is_title or short)
                and len(line.words) <= LONGEST_NAME
                and not signs.ROOM_PART.fullmatch(title_of(line))
            ):
                return line.words, lines[at + 1 :]
            break
    return "", lines


def _body(head: Line, first: str, lines: list[Line]) -> str:
    """Without the indent that it had as an item of a list, or the rule that closed it."""
    indent = 0 if head.depth else min((line.indent for line in lines if line.raw.strip()), default=0)
    rows = [first, *(line.raw.expandtabs(4)[indent:] if indent else line.raw for line in lines)]
    while rows and re.fullmatch(r"[-*_ ]*", rows[-1]):
        rows.pop()
    return unwrapped("\n".join(rows).strip())


def _made_name(text: str) -> str:
    """The first few words stand in for a name. They stay in the notes too."""
    clause = re.split(r"[.;:!?(|](?!\d)|—| [-–] ", text.lstrip("| "), maxsplit=1)[0].strip()
    if phrase := re.match(r"(?!(?:An?|The) \S+,)[^,]+(?=, )", clause):
        clause = phrase[0]
    if len(clause) <= _LONGEST_MADE_NAME:
        return clause
    words = clause[:_LONGEST_MADE_NAME].split()
    words = words[:-1] or words
    while len(words) > 1 and words[-1].lower() in _SMALL_WORDS:
        words.pop()
    return " ".join(words) + "…"
