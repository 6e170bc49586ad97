"""The book of spells, monsters, items and conditions, and the article that opens over any screen."""

from rules.articles.article import Article
from rules.articles.contents import CHAPTERS, about, about_weapon, called, contents
from rules.articles.monsters import unnumbered
from rules.articles.witnessed import witnessed
from rules.search_words import folded
from vtt.screen.drawers.registry import Context, Opened, drawer
from vtt.screen.listing import listing
from vtt.storage import log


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
    if opened.subject:
        return {"articles": about(view, opened.subject)}
    name = query.get("name", "")[:200]
    found = called(view, name)
    # Shield may be a spell that was seen, as well as gear.
    is_settled = view.gm or not name or any(each.kind != "gear" for each in found)
    return {"articles": found if is_settled else _from_the_log(opened, name) + found}


def _from_the_log(opened: Opened, name: str) -> list[Article]:
    scene, searches = opened.scene, (f"{unnumbered(name)} {verb}" for verb in ("appear", "casts"))
    pages = (log.page(opened.credential.campaign, scene.me, words=words) for words in searches)
    return witnessed(scene.view, name, (line for page in pages for line in page.lines))
