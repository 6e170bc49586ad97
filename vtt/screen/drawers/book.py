"""The book of spells, monsters, items and conditions, and the article that opens over any screen."""

from rules.articles.contents import CHAPTERS, about, about_weapon, called, contents
from rules.search_words import folded
from vtt.screen.drawers.registry import Context, Opened, drawer
from vtt.screen.listing import listing


@drawer("book")
def book(opened: Opened) -> Context:
    query, chapter = opened.request.GET, opened.subject if opened.subject in CHAPTERS else ""
    sought = folded(query.get("q", "")).strip()
    headings = sorted(
        contents(opened.scene.view, chapter),
        key=lambda each: (folded(each.name) != sought, sought not in folded(each.name), each.name.casefold()),
    )
    return {
        "chapter": chapter,
        "chapters": {"": "All"} | {kind: each.title for kind, each in CHAPTERS.items()},
        "listing": listing(headings, query, lambda each: f"{each.name} {each.brief} {each.text}"),
    }


@drawer("about")
def article(opened: Opened) -> Context:
    """By its subject, by its name, or by the weapon that is chosen on a creature's card."""
    view, query = opened.scene.view, opened.request.GET
    if "weapon" in query:
        return {"articles": about_weapon(view, opened.subject, query.get("weapon", ""))}
    return {"articles": about(view, opened.subject) if opened.subject else called(view, query.get("name", ""))}
