"""A Word document (.docx)."""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import Any

import docx
from docx.oxml.ns import nsmap, qn

from vtt.readers.documents import markup
from vtt.readers.documents.document import Document
from vtt.readers.documents.gallery import Gallery
from vtt.readers.documents.markup import Span
from vtt.readers.documents.numbering import Counters, numeral

_SERIES = {"decimalZero": "01", "lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_SERIES |= {"bullet": "", "none": ""}
_SIGNS = {qn("w:tab"): " ", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
# Tracked deletions, and the second copy that Word keeps of each drawing.
_UNSEEN = (qn("w:del"), qn("w:moveFrom"), "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback")
_PICTURES = (qn("a:blip"), "{urn:schemas-microsoft-com:vml}imagedata")


def read_word(data: bytes, gallery: Gallery) -> Document:
    file = docx.Document(BytesIO(data))
    text = markup.joined(_Reader(file, gallery).blocks(file.element.body))
    return Document(text=text)


def _value(element: Any, path: str, attribute: str = "w:val") -> str | None:
    """None if it is not set, and empty if it is set without a value."""
    found = element.find(path, nsmap)
    return None if found is None else str(found.get(qn(attribute), ""))


def _first(chain: list[Any], path: str, attribute: str = "w:val") -> str | None:
    return next((value for each in chain if (value := _value(each, path, attribute)) is not None), None)


def _outermost(element: Any, *tags: str) -> Iterator[Any]:
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNSEEN:
            yield from _outermost(child, *tags)


class _Reader:
    def __init__(self, file: Any, gallery: Gallery) -> None:
        self._gallery, self._counters, self._begun = gallery, Counters(), set[tuple[str, int]]()
        self._parts = file.part.related_parts
        self._styles = {style.get(qn("w:styleId")): style for style in file.styles.element.findall(qn("w:style"))}
        numbering = [part.element for part in self._parts.values() if part.content_type.endswith("numbering+xml")]
        self._lists = {each.get(qn("w:numId")): each for part in numbering for each in part.iter(qn("w:num"))}
        self._patterns = {
            each.get(qn("w:abstractNumId")): each for part in numbering for each in part.iter(qn("w:abstractNum"))
        }

    def blocks(self, parent: Any) -> Iterator[str]:
        for child in _outermost(parent, qn("w:p"), qn("w:tbl")):
            if child.tag == qn("w:p"):
                yield self._paragraph(child)
                yield from self._floating(child)
            else:
                rows = (_outermost(row, qn("w:tc")) for row in _outermost(child, qn("w:tr")))
                yield markup.table([[markup.joined(self.blocks(cell)) for cell in row] for row in rows])

    def _floating(self, paragraph: Any) -> Iterator[str]:
        for each in _outermost(paragraph, qn("w:txbxContent"), *_PICTURES):
            if each.tag in _PICTURES:
                part = self._parts.get(each.get(qn("r:embed")) or each.get(qn("r:id")))
                yield self._gallery.add(part and part.blob)
            else:
                yield markup.table([[markup.joined(self.blocks(each))]])

    def _chain(self, element: Any, path: str) -> list[Any]:
        """It, its style, and the styles that this is based on."""
        chain, name = [element], _value(element, path)
        while (style := self._styles.get(name)) is not None and style not in chain:
            chain.append(style)
            name = _value(style, "w:basedOn")
        return chain

    def _paragraph(self, paragraph: Any) -> str:
        chain = self._chain(paragraph, "w:pPr/w:pStyle")
        spans = [self._span(run, chain[1:]) for run in _outermost(paragraph, qn("w:r"))]
        label, depth = self._label(chain)
        names = " ".join(_value(style, "w:name") or "" for style in chain[1:])
        if level := re.search(r"(?i)^title|\bheading (\d)", names):
            return markup.heading(int(level[1] or 1), [Span(f"{label or ''} "), *spans])
        if not (text := markup.inline(spans)):
            return ""
        if label is not None:
            text = markup.item(label, depth, text)
        shaded = _first(chain, "w:pPr/w:shd", "w:fill") not in (None, "", "auto", "FFFFFF", "ffffff")
        bordered = _first(chain, "w:pPr/w:pBdr/w:left") not in (None, "nil", "none")
        return markup.quote(text) if shaded or bordered or markup.is_boxed_style(names) else text

    def _span(self, run: Any, inherited: list[Any]) -> Span:
        chain = self._chain(run, "w:rPr/w:rStyle") + inherited
        text = "".join((each.text or "") if each.tag == qn("w:t") else _SIGNS.get(each.tag, "") for each in run)
        bold, italic = (_first(chain, f"w:rPr/w:{mark}") in ("", "1", "true", "on") for mark in "bi")
        return Span(text, bold, italic)

    def _label(self, chain: list[Any]) -> tuple[str | None, int]:
        """The number or bullet that Word would print, and its depth."""
        name, depth = _first(chain, "w:pPr/w:numPr/w:numId") or "", int(_first(chain, "w:pPr/w:numPr/w:ilvl") or 0)
        if name not in self._lists:
            return None, 0
        pattern = _value(self._lists[name], "w:abstractNumId") or ""
        levels = {
            int(each.get(qn("w:ilvl"))): each for each in self._patterns.get(pattern, ()) if each.tag == qn("w:lvl")
        }
        if depth not in levels:
            return "", depth
        override = _value(self._lists[name], f"w:lvlOverride[@w:ilvl='{depth}']/w:startOverride")
        start = int(override or _value(levels[depth], "w:start") or 1)
        numbers = self._counters.count(pattern, depth, start, bool(override) and (name, depth) not in self._begun)
        self._begun.add((name, depth))
        if _value(levels[depth], "w:numFmt") == "bullet":
            return "", depth

        def number(match: re.Match[str]) -> str:
            at = int(match[1]) - 1
            return numeral(
                numbers.get(at, 1), _SERIES.get(_value(levels.get(at, levels[depth]), "w:numFmt") or "", "1")
            )

        return re.sub(r"%(\d)", number, _value(levels[depth], "w:lvlText") or "").strip(), depth
