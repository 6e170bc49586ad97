"""An adventure's lines: their words, and how each is set."""

import re
from collections import Counter
from dataclasses import dataclass

from markdown_it import MarkdownIt

from vtt.readers.adventures import signs

_MARKDOWN = MarkdownIt("commonmark", {"maxNesting": 3})
_MARGIN = re.compile(
    r"(?P<indent>[ \t]*)(?P<quote>(?:> ?)*)(?P<bullet>[-*+•▶►▪●◆][ \t]+)?(?:(?P<hashes>#{1,6})(?:[ \t]+|$))?"
)
_MARKUP = re.compile(r"[*_\[\\<`&]")
_WIKI_LINK = re.compile(r"(?<!!)\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]|]{1,200})\]\]")
_ANCHOR = re.compile(r" (?:#+|\{[#:.][^{}]{1,80}\}|\^[\w-]{1,40})$")
FRONT_MATTER = re.compile(r"---\n(?=[\w-]+:)(?:.{0,500}\n){1,60}?---\n")
_READ = 400  # characters of a line that can bear on what it is
_LONGEST_TITLE = 80


@dataclass(slots=True)
class Line:
    start: int
    raw: str
    words: str = ""  # how it begins, without markup
    bold: str = ""  # the stressed words that it begins with
    depth: int = 0  # as a heading
    indent: int = 0
    bullet: bool = False
    quoted: bool = False
    furniture: bool = False  # a page number or a running head

    @property
    def is_title(self) -> bool:
        """A heading, or a line that is set like one."""
        if self.depth or not self.words or self.furniture:
            return bool(self.depth and self.words)
        if self.bullet or self.quoted or len(self.words) > _LONGEST_TITLE or "|" in self.raw:
            return False
        if self.bold and self.bold.rstrip(":. ") == self.words.rstrip(":. "):
            return self.words[-1] not in ".!?" or self.words.isupper()
        capitals = self.words.isupper() and re.search(r"[^\W\d]{4}", self.words) and not signs.has_figures(self.words)
        return bool(capitals or signs.LEVEL_ALONE.fullmatch(self.words)) and self.words[-1] not in ",.!?"


def calmed(name: str) -> str:
    """Capitals were only the page's way to stress it."""
    if not name.partition("(")[0].isupper():
        return name
    calm = re.sub(r"(?<![\w'’])(?![IVX]+\b)[A-Z][A-Z'’]+\b|\b\w*[À-Þ]\w*", lambda word: word[0].capitalize(), name)
    return re.sub(r"(?<=\w\w )(?:A|An|And|At|In|Of|On|Or|The|To|With)(?= )", lambda word: word[0].lower(), calm)


def lines_of(text: str) -> list[Line]:
    lines: list[Line] = []
    start, front = 0, FRONT_MATTER.match(text)
    for raw in text.split("\n"):
        above = lines[-1] if lines else None
        if front and start < front.end():
            lines.append(Line(start, raw))
        elif re.fullmatch(r" {0,3}(?:={3,}|-{3,}|\*{3,}|_{3,}) *", raw):
            alone = len(lines) < 2 or not lines[-2].words
            if above and alone and raw.strip()[0] in "=-" and 0 < len(above.words) <= _LONGEST_TITLE:
                above.depth = above.depth or (0 if above.words[-1] == "." else 1 if "=" in raw else 2)
            lines.append(Line(start, raw))
        else:
            lines.append(_line(start, raw))
        start += len(raw) + 1
    _mark_furniture(lines)
    return lines


def _line(start: int, raw: str) -> Line:
    margin = _MARGIN.match(raw)
    assert margin
    text, depth = raw[margin.end() :][:_READ].strip(), len(margin["hashes"] or "")
    words, bold = _unmarked(_ANCHOR.sub("", text) if depth else text)
    indent = len(margin["indent"].expandtabs(4))
    return Line(start, raw, words, bold, depth, indent, bool(margin["bullet"]), bool(margin["quote"]))


def _unmarked(text: str) -> tuple[str, str]:
    """Its words, and those that are bold at its start or straight after its number."""
    if not _MARKUP.search(text):
        return " ".join(text.split()), ""
    words, bold, within = "", "", False
    for token in _MARKDOWN.parseInline(_WIKI_LINK.sub(r"\1", text))[0].children or ():
        if token.type in ("text", "code_inline"):
            words += token.content
        elif token.type == "strong_open":
            within = not re.search(r"[^\W\d]{2}", words[len(bold) :]) and len(bold) < 12
        elif token.type == "strong_close" and within:
            bold, within = words, False
    # Stars that enclose a space are not emphasis to the parser, but they are to the author.
    if loose := re.match(r"\*\*([^*]{1,100})\*\*", words):
        words, bold = f"{loose[1]} {words[loose.end() :]}", loose[1]
    return " ".join(words.split()), " ".join(bold.split())


def _mark_furniture(lines: list[Line]) -> None:
    """Text copied from a PDF has rising page numbers, each beside much the same line."""
    pages = [at for at, line in enumerate(lines) if re.fullmatch(r"(?i)(?:page )?\d{1,3}", line.raw.strip())]
    numbers = {int(lines[at].words.split()[-1]) for at in pages}
    pages = [at for at in pages if {int(lines[at].words.split()[-1]) + step for step in (-1, 1)} & numbers]
    beside = {near for at in pages for near in (at - 1, at + 1) if 0 <= near < len(lines)}
    # Left and right pages have the same words in another order.
    heads = {at: " ".join(sorted(lines[at].words.split())) for at in beside if _could_be_head(lines[at])}
    counts = Counter(heads.values())
    running = {at for at, head in heads.items() if counts[head] > 1}
    for at in pages if running else ():
        for near in {at - 1, at + 1} & running:
            lines[at].furniture = lines[near].furniture = True


def _could_be_head(line: Line) -> bool:
    return 8 < len(line.words) <= _LONGEST_TITLE and line.words[-1].isalnum() and not signs.has_figures(line.words)
