"""Text as it arrives from books, web pages and spreadsheets."""

import re
import unicodedata
from functools import lru_cache

from bs4 import UnicodeDammit
from markdown_it import MarkdownIt
from markdown_it.token import Token

from rules.refusal import Refusal

LONGEST_TEXT = 300_000
MOST_LINES = 10_000
_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("‘’′´", "'")
    | dict.fromkeys("“”″", '"')
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff", "")
    | {"½": "1/2", "¼": "1/4", "⁄": "/", "ı": "i", "İ": "I"}
    # Ligatures, full-width letters and the many kinds of space.
    | {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in (*range(0xFB00, 0xFB07), *range(0xFF01, 0xFF5F))}
    | {chr(code): " " for code in (0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000)}
    | {chr(code): " " for code in (*range(9), *range(14, 32), 127)}
)
_MARKDOWN = MarkdownIt()
_MARKED = re.compile(r"[*_`<&\\]|\]\(")
_LONGEST_MARKED = 5_000
# Any other word in angle brackets is the author's own: <name>.
_TAG = re.compile(r"<!--|</?(?:[abipsu]|br|em|strong|span|div|su[bp]|small|font|mark|[uo]l|li|img|h\d|t[dhr])\b", re.I)
_MARGIN = re.compile(r"^ *(?:> ?)*(?:[-*+•▶►▪] +)?")


def decoded(data: bytes) -> str:
    """The one place where a user's file becomes text."""
    text = (UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or "").rstrip("\x00\x1a")
    if "\x00" in text:
        raise Refusal("That file is not text. Save it as UTF-8 text, or copy its text and paste that.")
    return text


def tidy(text: str) -> str:
    """The plain characters of a text that is short enough to search for stat blocks and tables."""
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"That is too long: a text may have {LONGEST_TEXT:,} characters. Paste it in parts.")
    if len(text.splitlines()) > MOST_LINES:
        raise Refusal(f"That is too long: a text may have {MOST_LINES:,} lines. Paste it in parts.")
    return plain_characters(text)


def plain_characters(text: str) -> str:
    """With plain line ends too, and no run of more than two spaces."""
    lines = re.sub(r"(?<=\d)(?=[½¼])", " ", text).translate(_PLAIN).splitlines()
    return "\n".join(re.sub(r" {3,}", "  ", line).rstrip(" ") for line in lines if not line.startswith("```"))


def unmarked(line: str) -> str:
    """Without Markdown's emphasis, links, tags, quoting and bullets."""
    line = _MARGIN.sub("", line)
    if len(line) > _LONGEST_MARKED or not _MARKED.search(line):
        return line
    return _parsed(line)


@lru_cache(maxsize=256)
def _parsed(line: str) -> str:
    # A star between figures multiplies, and people leave no space after a bold label.
    line = re.sub(r"(?<=\d)\*(?=\d)", r"\\*", re.sub(r"(?<=[:.]\*\*)(?=\w)", " ", line))
    return "".join(map(_words, _MARKDOWN.parseInline(line)[0].children or []))


def _words(token: Token) -> str:
    if token.type == "html_inline" and _TAG.match(token.content):
        return " " * token.content.lower().startswith("<br")
    return {"image": "", "softbreak": "\n", "hardbreak": "\n"}.get(token.type, token.content)


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text[:60]}{'…' * (len(text) > 60)}”"
