"""A room's Markdown as plain paragraphs and sentences."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from vtt.readers.text import plain_characters

# An indented line of a pasted page is no code.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["code", "fence", "lheading"])
_WIKI_LINK = re.compile(r"!?\[\[(?:[^\[\]|\n]{0,100}\|)?([^\[\]\n]{1,100})\]\]")
_SHORTENED = ("vs", "v", "ft", "no", "ea", "approx", r"e\.g", r"i\.e", "st", "lvl", "dmg", r"[cegps]\.p", "pts", "lb")
_SENTENCE_END = re.compile(
    "".join(rf"(?<!\b(?i:{each})\.)" for each in _SHORTENED) + r"""(?:(?<=[.!?])|(?<=[.!?]["')]))\s+(?![a-z])"""
    r"|(?:(?<=\bea\.)|(?<=\b[cegps]\.p\.)) (?=[A-Z])| (?=(?:Traps?|Treasure|Encounter|Monsters?|Loot):)|\s*[•▶►▪]\s*"
)
_KEY = re.compile(
    r"\A\s*(?:[-*+] +)?(?P<marks>#+ |)(?P<bold>\*\*|)(?:(?i:room|area|hex) #?)?(?:[A-Z]?\d{1,4}[a-z]?|[A-Z](?=[.):]))"
    r"(?:(?P<closed>[.):]?\*\*[.):]?)|[.):]| [-|]|(?=\n)|(?= [A-Z][a-z]*[a-rt-z]\b(?![\w ]{0,20}s ?[:(])))[ \t]*"
)
_RUN_IN_TITLE = re.compile(
    r"(?:\*\*([^*\d\n]{3,60})\*\*(?:(?<=[.:]\*\*)|[.:])|([A-Z][A-Z' /&,-]{2,60}[.:]))\s(?!\W*(?:AC|HD)\b)"
)
_LONGEST_SENTENCE = 1_000


class Paragraph(NamedTuple):
    text: str  # with its lines as they were wrapped
    stressed: tuple[str, ...] = ()  # what is in bold, or is a link
    is_heading: bool = False
    is_item: bool = False
    is_quoted: bool = False


def paragraphs(markdown: str) -> list[Paragraph]:
    """A table is one paragraph, with a line to a row."""
    tokens = _MARKDOWN.parse(_WIKI_LINK.sub(r"**\1**", plain_characters(markdown).replace("<br>", " ")))
    found: list[Paragraph] = []
    rows: list[list[str]] = []
    quoting = 0
    for before, token in pairwise(tokens):
        quoting += before.nesting * before.type.startswith("blockquote")
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "table_close":
            found.append(Paragraph("\n".join(f"| {' | '.join(row)} |" for row in rows)))
            rows = []
        elif token.type == "inline" and rows:
            rows[-1].append(_plain(token)[0])
        elif token.type == "inline":
            found.append(Paragraph(*_plain(token), before.type == "heading_open", before.hidden, quoting > 0))
    return [each for each in found if each.text]


def under_a_heading(room: str) -> str:
    """Without its key, which is no count, and with a title that runs into the text set on its own line."""
    if not (key := _KEY.match(room)):
        return room
    rest = key["bold"] * (not key["closed"]) + room[key.end() :]
    if not key["marks"] and (title := _RUN_IN_TITLE.match(rest)):
        return f"# {(title[1] or title[2]).strip(' .:')}\n{rest[title.end() :].lstrip(' ')}"
    return key["marks"] + rest


def _plain(inline: Token) -> tuple[str, tuple[str, ...]]:
    text, stressed, opened = "", [], 0
    for child in inline.children or ():
        if child.type in ("strong_open", "link_open"):
            opened = len(text)
        elif child.type in ("strong_close", "link_close"):
            stressed.append(text[opened:].lower())
        elif child.type.endswith("break"):
            text += "\n"
        elif child.type != "image":
            text += child.content
    return text.strip(), tuple(stressed)


def plain_line(line: str) -> str:
    """Without emphasis or links, but with the number that opens it."""
    line = _WIKI_LINK.sub(r"\1", plain_characters(line).replace("<br>", " "))
    return _plain(_MARKDOWN.parseInline(line)[0])[0] if re.search(r"[*_`\[\\&]", line) else line.strip()


def sentences(text: str) -> Iterator[str]:
    for sentence in _SENTENCE_END.split(" ".join(text.split())):
        yield from (sentence[at : at + _LONGEST_SENTENCE] for at in range(0, len(sentence), _LONGEST_SENTENCE))
