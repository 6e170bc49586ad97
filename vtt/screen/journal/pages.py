"""A journal page as HTML, and the links that lead to one."""

import re
from collections.abc import Callable
from functools import partial
from html import unescape
from urllib.parse import urlencode

from markupsafe import Markup, escape

from rules.articles.mentions import Mentions
from rules.state.journal import Journal, by_title, title_key
from vtt.screen.markdown import note_html
from vtt.screen.terms import with_terms

LONGEST_PAGE = 20_000
_LINK = Markup('<a class="page" href="#journal/{}">{}</a>')
_UNWRITTEN = Markup('<a class="unwritten" href="#journal-edit?{}" title="No page yet: start it">{}</a>')
# A link, or either end of a wording that a merge has kept.
_SPECIAL = re.compile(r"(\[\[[^\[\]|]{1,60}(?:\|[^\[\]]{1,200})?\]\]|⟦[^:⟧]{0,60}:?|⟧)")
_TAGS = re.compile(r"(<a .*?</a>|<code.*?</code>|<[^>]*>)", re.S)
_BRACKETED = re.compile(r'\[\[(<a class="page"[^>]*>[^<]*</a>)\]\]')


def _special(pages: dict[str, str], words: str) -> Markup:
    if not words.startswith("[["):
        return Markup("<mark>{}</mark>").format(words)
    title, _, shown = words[2:-2].partition("|")
    if page := pages.get(title_key(title)):
        return _LINK.format(page, shown or title)
    return _UNWRITTEN.format(urlencode({"title": title.strip()}), shown or title)


def _with_links(pages: dict[str, str], text: str) -> Markup:
    pieces = _SPECIAL.split(text)
    return Markup().join(_special(pages, each) if place % 2 else each for place, each in enumerate(pieces))


def _redrawn(html: Markup, draw: Callable[[str], Markup]) -> Markup:
    """Has `draw` make the HTML's plain text again, outside its links and code. The HTML is our own, so it is tidy."""
    pieces = _TAGS.split(html)
    return Markup("".join(each if place % 2 else draw(unescape(each)) for place, each in enumerate(pieces)))


def page_html(text: str, journal: Journal) -> Markup:
    current = by_title(journal)
    pages = {title_key(title): page.id for page in current.values() for title in page.former_titles}
    pages |= {key: page.id for key, page in current.items()}
    return _redrawn(note_html(text, ()), partial(_with_links, pages))


def with_pages(text: str, mentions: Mentions, *, terms: bool = False) -> Markup:
    """A template's filter. A page's title opens it, and with `terms`, so does any other name."""
    pieces = [
        _LINK.format(page, words) if page else with_terms(words, mentions) if terms else escape(words)
        for words, page in mentions.pages.split(text)
    ]
    return pieces[0] if len(pieces) == 1 else Markup(_BRACKETED.sub(r"\1", "".join(pieces)))


def pages_linked(html: Markup, mentions: Mentions) -> Markup:
    """The same, for a post that is drawn already."""
    return _redrawn(html, lambda text: with_pages(text, mentions)) if mentions.pages else html
