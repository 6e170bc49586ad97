"""The party's journal. A subject is a page's id, perhaps with a dot and a version's number."""

from typing import NamedTuple
from urllib.parse import urlencode

from django.http import Http404

from rules.state.journal import JournalPage, PageKind
from vtt.screen.drawers.registry import Context, Opened, drawer
from vtt.screen.journal.ideas import ideas
from vtt.screen.journal.pages import LONGEST_PAGE, page_html
from vtt.screen.journal.quoting import quotation
from vtt.screen.listing import listing, menu
from vtt.storage import journal, log


class Kind(NamedTuple):
    name: str
    heading: str
    icon: str
    brief: str


KINDS: dict[PageKind, Kind] = {
    "quest": Kind("Quest", "Quests", "flag", "Something to do, until it is done or has failed"),
    "person": Kind("Person", "People met", "user", "Who they are, and what they said"),
    "place": Kind("Place", "Places seen", "map-pin", "What is there, and the way back"),
    "note": Kind("Note", "Notes", "notebook-pen", "Anything else"),
}


def _page(opened: Opened) -> JournalPage:
    if not (page := opened.scene.view.journal.get(opened.subject.partition(".")[0])):
        raise Http404
    return page


def _number(opened: Opened) -> int:
    number = opened.subject.partition(".")[2]
    return int(number) if number.isdecimal() and len(number) < 10 else 0


def _heading(page: JournalPage) -> tuple[int, str]:
    if page.removed:
        return len(KINDS) + 1, "Removed"
    if page.kind == "quest" and page.status != "open":
        return len(KINDS), "Quests that are over"
    return list(KINDS).index(page.kind), KINDS[page.kind].heading


@drawer("journal")
def pages(opened: Opened) -> Context:
    every = opened.scene.view.journal
    if opened.subject:
        page = _page(opened)
        return {"kinds": KINDS, "page": page, "html": page_html(page.text, every), "has_two_wordings": "⟦" in page.text}
    in_order = sorted(every.values(), key=lambda page: (_heading(page), page.title.casefold(), page.id))
    found = listing(in_order, opened.request.GET, lambda page: f"{page.title} {page.text}")
    groups: dict[str, list[JournalPage]] = {}
    for page in found.shown:
        groups.setdefault(_heading(page)[1], []).append(page)
    return {"kinds": KINDS, "page": None, "found": found, "groups": groups}


@drawer("journal-new")
def new_page(opened: Opened) -> Context:
    return {"kinds": KINDS, "ideas": ideas(opened.credential.campaign, opened.scene.view.journal)}


def _blank(opened: Opened) -> JournalPage:
    query, campaign = opened.request.GET, opened.credential.campaign
    title = query.get("title", "")[:60]
    kind: PageKind = next((each for each in KINDS if each == query.get("kind")), "note")
    known = [each.text for each in ideas(campaign, {}) if each.title == title] if title and kind == "place" else []
    return JournalPage(id="", version=0, title=title, kind=kind, text="".join(known[:1]))


@drawer("journal-edit")
def edit(opened: Opened) -> Context:
    """Its address names the version, which never changes. So nobody else's save alters a box, or a draft's base."""
    page_id = opened.subject.partition(".")[0]
    if now := opened.scene.view.journal.get(page_id):
        number = _number(opened) or now.version
        base = journal.version(opened.credential.campaign, now, number) or now
    else:
        number, base = _number(opened), _blank(opened)
    asked = urlencode({"kind": base.kind, "title": base.title})
    return {
        "address": f"journal-edit/{page_id}.{number}" if page_id else f"journal-edit?{asked}",
        "page_id": page_id,
        "number": number,
        "now": now,
        "base": base,
        "kinds": [(key, kind.name) for key, kind in KINDS.items()],
        "longest": LONGEST_PAGE,
    }


@drawer("journal-past")
def past(opened: Opened) -> Context:
    if not opened.subject:
        raise Http404
    page = _page(opened)
    versions = journal.versions(opened.credential.campaign, page)
    shown = next((each for each in versions if each.version == _number(opened)), None)
    html = page_html(shown.text, opened.scene.view.journal) if shown else ""
    return {"page": page, "versions": listing(versions, opened.request.GET, str), "shown": shown, "html": html}


@drawer("journal-add")
def add_line(opened: Opened) -> Context:
    every = opened.scene.view.journal
    text = quotation(log.find(opened.credential.campaign, opened.scene.me, opened.subject))
    latest = sorted(every.values(), key=lambda page: (page.at, page.id), reverse=True)
    choices = [(page.id, page.title) for page in latest if not page.removed]
    return {"html": page_html(text, every), "pages": menu(choices, opened.request.GET, "title")}
