"""A journal page as HTML, the links that lead to one, and a line of the log as a page would quote it."""

import re
from collections.abc import Callable
from functools import partial
from html import unescape
from urllib.parse import urlencode

from markupsafe import Markup, escape

from rules.articles.mentions import Mentions
from rules.state.journal import Journal, by_title, title_key
from rules.visibility.lines import Line
from vtt.screen.markdown import note_html
from vtt.screen.terms import with_terms
from vtt.storage.log import Logged

LONGEST_PAGE = 20_000
_LINK = Markup('<a class="page" href="#journal/{}">{}</a>')
_UNWRITTEN = Markup('<a class="unwritten" href="#journal-edit?{}" title="No page yet: start it">{}</a>')
# A link, or either end of a wording that a merge has kept.
_SPECIAL = re.compile(r"(\[\[[^\[\]|]{1,60}(?:\|[^\[\]]{1,200})?\]\]|⟦[^:⟧]{0,60}:?|⟧)")
_TAGS = re.compile(r"(<a .*?</a>|<code.*?</code>|<[^>]*>)", re.S)
_BRACKETED = re.compile(r'\[\[(<a class="page"[^>]*>[^<]*</a>)\]\]')
_MARKUP = re.compile(r"[\\`*_\[\]<]|^[#>+-]", re.M)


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


def is_quotable(line: Line) -> bool:
    """A template's test, for the lines that offer it. Blows and bookkeeping do not."""
    return line.kind in ("chat", "post", "event", "fall") and not (line.undone or line.gm_only or line.aside)


def _as_written(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def quotation(logged: Logged | None) -> str:
    """Markdown, made from what a player reads. Nothing, unless everyone saw the line and it stands."""
    if not logged or logged.undone or not logged.entry.audience.everyone:
        return ""
    line = logged.line(gm=False)
    rolls = [f"({each.name}: {each.result})" for each in line.post.rolls] if line.post else []
    words = _as_written(" ".join(filter(None, (line.text, line.result, *rolls))))
    source = ", ".join(filter(None, (line.speaker, line.game_time.words if line.game_time else "")))
    rows = [*words.split("\n"), *[f"— {_as_written(source)}"] * bool(source)]
    return "\n".join(f"> {row}".rstrip() for row in rows)
