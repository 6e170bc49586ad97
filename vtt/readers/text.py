"""Text as it arrives from books, web pages and spreadsheets."""

import re
import unicodedata

from bs4 import UnicodeDammit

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
# Stars after a figure or a word belong to it: HD 4**.
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*{1,3}|_{1,3})(?=[\w#])([^*_\n]{1,200})\1(?!\*)")
_LINK = re.compile(r"\[([^\[\]\n]{1,200})\]\((?:https?:|[/#.])[^()\s]{0,300}\)")
_MARGIN = re.compile(r"^ *(?:> ?)*(?:[-*+•▶►▪] +)?")


def decoded(data: bytes) -> str:
    """The one place where a user's file becomes text."""
    text = (UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or "").rstrip("\x00\x1a")
    if "\x00" in text:
        raise Refusal("That file is not text. Save it as UTF-8 text, or copy its text and paste that.")
    return text


def tidy(text: str) -> str:
    """Plain characters and line ends, with no run of more than two spaces."""
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"That is too long: a text may have {LONGEST_TEXT:,} characters. Paste it in parts.")
    lines = text.translate(_PLAIN).splitlines()
    if len(lines) > MOST_LINES:
        raise Refusal(f"That is too long: a text may have {MOST_LINES:,} lines. Paste it in parts.")
    return "\n".join(re.sub(r" {3,}", "  ", line).rstrip(" ") for line in lines if not line.startswith("```"))


def unmarked(line: str) -> str:
    """Without Markdown's emphasis, links, quoting and bullets."""
    line = _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", _MARGIN.sub("", line)))
    return re.sub(r"\\([*_#\[\]+.-])", r"\1", line).replace("<br>", " ")


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text[:60]}{'…' * (len(text) > 60)}”"
