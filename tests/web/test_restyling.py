"""A `:has()` high in the page, with more selector after it, has Chromium restyle the whole page at every change."""

import re
from pathlib import Path

SHEETS = sorted((Path(__file__).parents[2] / "static" / "css").rglob("*.css"))
_INNERMOST = re.compile(r"\([^()]*\)")
_HOLDERS = r"html|:root|body|\.table|\.gm|\.player|\.board|\.middle|#stage"
_HIGH = re.compile(rf"(?:^|\s)(?:{_HOLDERS})\b" + r"[^\s,{]*:has[^\s,{]* [^,{]")


def is_costly(line):
    while _INNERMOST.search(line):
        line = _INNERMOST.sub(lambda inside: ":has" * (":has" in inside[0]), line)
    return bool(_HIGH.search(line))


def test_no_style_looks_into_the_whole_page_to_reach_a_part_of_it():
    assert is_costly("body:not(:has([data-sheet])) .if-map {")
    assert not is_costly(".board:has(.alert) {")
    assert [(sheet.name, line) for sheet in SHEETS for line in sheet.read_text().splitlines() if is_costly(line)] == []
