"""An OpenDocument text (.odt), as LibreOffice saves it."""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import Any

import odfdo

from vtt.readers.documents import markup
from vtt.readers.documents.document import Document
from vtt.readers.documents.gallery import Gallery
from vtt.readers.documents.markup import Span
from vtt.readers.documents.numbering import Counters, numeral
from vtt.readers.documents.pdf.figures import first_page

_SIGNS = {"text:s": " ", "text:tab": " ", "text:line-break": "\n"}
_UNSEEN = ("text:tracked-changes", "office:annotation", "text:table-of-content", "text:number", "svg:title", "svg:desc")


def read_open_document(data: bytes, gallery: Gallery) -> Document:
    file = odfdo.Document(BytesIO(data))
    return Document(text=markup.joined(_Reader(file, gallery).blocks(file.body)))


def _get(element: Any, name: str) -> str:
    return str(element.get_attribute_string(name) or "")


class _Reader:
    def __init__(self, file: Any, gallery: Gallery) -> None:
        self._file, self._gallery, self._counters = file, gallery, Counters()
        self._styles = {(each.tag, _get(each, "style:name")): each for each in self._style_elements()}
        self._outline = next((each for (tag, _), each in self._styles.items() if tag == "text:outline-style"), None)
        self._looks: dict[str, dict[str, str]] = {}
        self._counts: dict[str, str] = {}  # a list's id or style, to the count that it goes on with
        self._lists = 0

    def _style_elements(self) -> Iterator[Any]:
        for part in (self._file.styles, self._file.content):
            yield from part.root.get_elements("//style:style | //text:list-style | //text:outline-style")

    def _look(self, element: Any) -> dict[str, str]:
        """Its style's properties, with those that it inherits, and the styles' names."""
        if (name := _get(element, "text:style-name")) not in self._looks:
            look, names, parent = dict[str, str](), list[str](), name
            while parent not in names and (style := self._styles.get(("style:style", parent))) is not None:
                for properties in style.children:
                    look = properties.attributes | look
                names.append(parent)
                parent = _get(style, "style:parent-style-name")
            self._looks[name] = look | {"names": " ".join(names).replace("_20_", " ")}
        return self._looks[name]

    def blocks(self, parent: Any) -> Iterator[str]:
        for child in parent.children:
            yield from self._block(child)

    def _block(self, element: Any, label: str | None = None, depth: int = 0) -> Iterator[str]:
        if element.tag in ("text:p", "text:h"):
            floating: list[Any] = []
            yield self._paragraph(element, list(self._spans(element, {}, floating)), label, depth)
            for each in floating:
                yield from self._block(each)
        elif element.tag == "text:list":
            yield from self._list(element, _get(element, "text:style-name"), self._count_of(element), 0)
        elif element.tag == "table:table":
            rows = element.get_elements(
                "table:table-row | table:table-header-rows/table:table-row | table:table-rows/*"
            )
            yield markup.table([[markup.joined(self.blocks(cell)) for cell in row.children] for row in rows])
        elif element.tag == "draw:text-box":
            yield markup.table([[markup.joined(self.blocks(element))]])
        elif element.tag == "draw:frame" and (images := element.get_elements("draw:image")):
            yield self._picture(images)
        elif element.tag not in _UNSEEN:
            yield from self.blocks(element)

    def _paragraph(self, element: Any, spans: list[Span], label: str | None, depth: int) -> str:
        look = self._look(element)
        level = int(_get(element, "text:outline-level") or 1)
        if element.tag == "text:h" or re.search(r"\bTitle\b", look["names"]):
            if label is None and element.tag == "text:h" and _get(element, "text:is-list-header") != "true":
                restart = _get(element, "text:start-value") if _get(element, "text:restart-numbering") == "true" else ""
                label = self._label(self._outline, "outline", level - 1, restart)
            return markup.heading(level, [Span(f"{label or ''} "), *spans])
        if not (text := markup.inline(spans)):
            return ""
        if label is not None:
            text = markup.item(label, depth, text)
        shaded = look.get("fo:background-color", "#ffffff") not in ("#ffffff", "transparent")
        bordered = look.get("fo:border", look.get("fo:border-left", "none")) != "none"
        return markup.quote(text) if shaded or bordered or markup.is_boxed_style(look["names"]) else text

    def _spans(self, element: Any, inherited: dict[str, str], floating: list[Any]) -> Iterator[Span]:
        look = inherited | self._look(element)
        bold = look.get("fo:font-weight") in ("bold", "600", "700", "800", "900")
        italic = look.get("fo:font-style") in ("italic", "oblique")

        def span(text: str | None) -> Span:
            return Span(re.sub(r"[\r\n]", " ", text or ""), bold, italic)

        if element.tag in _SIGNS:
            yield Span(_SIGNS[element.tag])
            return
        yield span(element.text)
        for child in element.children:
            if child.tag.startswith("draw:") or child.tag == "text:note":
                floating.append(child)
            elif child.tag not in _UNSEEN:
                yield from self._spans(child, look, floating)
            yield span(child.tail)

    def _count_of(self, element: Any) -> str:
        """A list that other paragraphs interrupt is stored as several, each naming the one before."""
        style = f"style {_get(element, 'text:style-name')}"
        before = style if _get(element, "text:continue-numbering") == "true" else _get(element, "text:continue-list")
        self._lists += 1
        count = self._counts.get(before, str(self._lists))
        self._counts |= {style: count, _get(element, "xml:id") or style: count}
        return count

    def _list(self, element: Any, style: str, count: str, depth: int) -> Iterator[str]:
        for item in element.children:
            for at, child in enumerate(each for each in item.children if each.tag != "text:soft-page-break"):
                if child.tag == "text:list":
                    yield from self._list(child, _get(child, "text:style-name") or style, count, depth + 1)
                elif at or item.tag != "text:list-item":
                    yield from self._block(child)
                else:
                    pattern = self._styles.get(("text:list-style", style))
                    yield from self._block(
                        child, self._label(pattern, count, depth, _get(item, "text:start-value")), depth
                    )

    def _label(self, pattern: Any, count: str, depth: int, restart: str) -> str:
        levels = {int(_get(each, "text:level")) - 1: each for each in pattern.children} if pattern is not None else {}
        if (level := levels.get(depth)) is None or not _get(level, "style:num-format"):
            return ""
        numbers = self._counters.count(
            count, depth, int(restart or _get(level, "text:start-value") or 1), bool(restart)
        )
        shown = range(max(depth + 1 - int(_get(level, "text:display-levels") or 1), 0), depth + 1)
        parts = (numeral(numbers.get(at, 1), _get(levels.get(at, level), "style:num-format")) for at in shown)
        return (
            f"{_get(level, 'style:num-prefix')}{'.'.join(filter(None, parts))}{_get(level, 'style:num-suffix')}".strip()
        )

    def _picture(self, images: list[Any]) -> str:
        """A frame may hold a drawing, and then a PNG of it."""
        paths = [_get(image, "xlink:href").removeprefix("./") for image in images]
        path = next((each for each in paths if each.lower().endswith(".png")), paths[0])
        data = self._file.get_part(path) if path in self._file.get_parts() else None
        if not isinstance(data, bytes):
            return self._gallery.add(None)
        return self._gallery.add(first_page(data) if data.startswith(b"%PDF-") else data)
