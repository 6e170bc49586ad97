"""A saved web page, or a word processor's export as HTML."""

import re
from collections.abc import Callable
from typing import Any

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

from vtt.readers.documents import markup
from vtt.readers.documents.document import Document

_FURNITURE = "head, title, script, style, nav, noscript, template, svg, button, select, body > footer, a.headerlink"
_LOOKS = {"strong": r"font-weight: *(?:bold|[6-9]00)", "em": r"font-style: *italic"}


def read_web_page(html: str, picture: Callable[[str], str]) -> Document:
    """`picture` gives the Markdown for a picture's address."""
    page = BeautifulSoup(html, "lxml")
    title = page.title.get_text(" ", strip=True) if page.title else ""
    _mark_styled_spans(page)
    for each in page.select(_FURNITURE):
        each.extract()
    for each in page.select("div[class], p[class], aside[class], section[class]"):
        if markup.is_boxed_style(" ".join(each.get_attribute_list("class"))) and not each.find_parent("blockquote"):
            each.name = "blockquote"
    converter = _Converter(picture, heading_style="ATX", bullets="-", strip=["a"], wrap=True, wrap_width=None)
    text = converter.convert_soup(page.select_one("main, [role=main]") or page)
    return Document(title=title, text=re.sub(r"\n{3,}", "\n\n", text).strip())


def _mark_styled_spans(page: BeautifulSoup) -> None:
    """Google Docs and Word say bold and italic with styles."""
    sheet = "".join(style.get_text() for style in page.select("style"))
    rules = [rule.rpartition("{") for rule in sheet.split("}")]
    classes = {selector.strip().rpartition(".")[2]: properties for selector, _, properties in rules}
    for span in page.select("span[class], span[style]"):
        look = str(span.get("style", "")) + "".join(classes.get(each, "") for each in span.get_attribute_list("class"))
        for tag, pattern in _LOOKS.items():
            if re.search(pattern, look) and not span.find_parent([tag, "b" if tag == "strong" else "i"]):
                span.wrap(page.new_tag(tag))


class _Converter(MarkdownConverter):
    def __init__(self, picture: Callable[[str], str], **options: Any) -> None:
        super().__init__(**options)
        self._picture = picture

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return self._picture(str(el.get("src", "")))

    def process_tag(self, node: Tag, parent_tags: set[str] | None = None) -> str:
        """A table may only lay out the page, so its cells keep their headings and paragraphs until that is known."""
        if node.name != "table":
            return str(super().process_tag(node, parent_tags))  # type: ignore[misc]
        rows = [row for row in node.select("tr") if row.find_parent("table") is node]
        cells = [[self._inside(cell) for cell in row.select(":scope > td, :scope > th")] for row in rows]
        captions = map(self._inside, node.select(":scope > caption"))
        return f"\n\n{markup.joined([*captions, markup.table(cells)])}\n\n"

    def _inside(self, cell: Tag) -> str:
        cell.name = "div"
        return self.process_tag(cell, set()).strip()
