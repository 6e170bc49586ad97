"""Writes styled text as Markdown."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

BREAK = "  \n"
_MARKS = re.compile(r"[\\*`]|(?<![^\W_])_|_(?![^\W_])|<(?=[A-Za-z/!])|\](?=\()")
_BOXED_STYLE = re.compile(
    r"(?i)box(?:ed)?[\W_]*text|\bboxed|read[\W_]*(?:aloud|out)|quot(?:e|ation)|flavou?r|descriptive"
)
_STAT_LINE = re.compile(
    r"(?s)\b(?:AC|Armou?r Class)\W{0,6}\d.{0,200}\b(?:HD|[Hh][Pp]|Hit Dice)|\bHD\W{0,4}\d.{0,40}\bAC"
)
# A bullet in the Symbol or Wingdings font has a private code.
BULLET = re.compile(r"[•◦▪▫■●○‣⁃▶►▸➢➤◆♦·\uf020-\uf0ff]")


class Span(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False


def plain(spans: Iterable[Span]) -> str:
    return "".join(span.text for span in spans)


def inline(spans: Iterable[Span]) -> str:
    """A line end in a span becomes a hard break."""
    merged: list[Span] = []
    for span in spans:
        if merged and (not span.text.strip() or span[1:] == merged[-1][1:]):
            merged[-1] = merged[-1]._replace(text=merged[-1].text + span.text)
        else:
            merged.append(span)
    followers = [span.text[:1] for span in merged[1:]] + [""]
    text = "".join(_marked(span, after) for span, after in zip(merged, followers, strict=False))
    lines = (" ".join(line.split()) for line in text.split("\n"))
    return BREAK.join(re.sub(r"^(?=#+ |>|[-=]+$)", r"\\", line) for line in lines if line)


def _marked(span: Span, after: str) -> str:
    text = _MARKS.sub(r"\\\g<0>", span.text)
    if not (mark := "**" * span.bold + "*" * span.italic) or not re.search(r"\w", text):
        return text
    # Emphasis does not close after a space, nor between punctuation and a letter.
    end = r"\w" if after.isalnum() and not text[-1].isspace() else r"\S"
    return re.sub(rf"(?=\S).*{end}", rf"{mark}\g<0>{mark}", text)


def heading(level: int, spans: Iterable[Span]) -> str:
    text = inline([Span(" ".join(plain(spans).split()))])
    return f"{'#' * min(max(level, 1), 6)} {text}" if text else ""


def is_boxed_style(name: str) -> bool:
    return bool(_BOXED_STYLE.search(name))


def quote(text: str) -> str:
    """Boxed text. Stat blocks are often boxed too, but are not for reading aloud."""
    return text if not text or _STAT_LINE.search(text) else "\n".join(f"> {line}" for line in text.split("\n"))


def item(label: str, depth: int, text: str) -> str:
    """Of a list. `label` is as printed: a bullet, "3." or "Room 3:"."""
    if not any(map(str.isalnum, label)):
        return f"{'    ' * depth}- {text}"
    return f"{'    ' * depth if re.fullmatch(r'[0-9]+[.)]', label) else ''}{label} {text}"


def table(rows: Sequence[Sequence[str]]) -> str:
    """Its cells are Markdown. A table that only lays out a page, or boxes a text, is taken apart."""
    rows = [row for row in rows if any(row)]
    cells = [cell for row in rows for cell in row if cell]
    if len(cells) == 1 and not cells[0].startswith(("#", "![", ">")) and len(cells[0]) < 2_000:
        return quote(cells[0])
    width = max(map(len, rows), default=0)
    if len(rows) < 2 or width < 2 or any(len(cell) > 1_500 or re.search(r"(?m)^(?:#+ |\| )", cell) for cell in cells):
        return joined(cells)
    # A merged row above the header is the table's title.
    if len(rows) > 2 and rows[0][0] and not any(rows[0][1:]):
        return joined([rows[0][0], table(rows[1:])])
    lines = [[" ".join(cell.split()).replace("|", r"\|") for cell in row] + [""] * (width - len(row)) for row in rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in [lines[0], ["---"] * width, *lines[1:]])


def joined(blocks: Iterable[str]) -> str:
    """Paragraphs of one box stay in one quote."""
    parts: list[str] = []
    for quoted, group in groupby(filter(None, blocks), lambda block: block.startswith("> ")):
        for block in ["\n>\n".join(group)] if quoted else group:
            # An item is indented only under another, or it would be taken for code.
            parts.append(block if parts and re.match(r" *(?:-|\d+[.)]) ", parts[-1]) else block.lstrip(" "))
    return "\n\n".join(parts)
