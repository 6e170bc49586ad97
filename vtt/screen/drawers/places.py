"""The drawers for places and adventures."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, groupby
from typing import NamedTuple

from django.http import Http404
from django.middleware.csrf import get_token

from rules.engine import system_of
from rules.exploration.searching import SOUGHT
from rules.exploration.wandering import table_for
from rules.state.adventures import Adventure
from rules.state.crawl import Place
from rules.table.wording import counted
from rules.visibility import View
from rules.visibility.crawl import monsters_of
from vtt.readers.maps.reading import LARGEST_BYTES
from vtt.screen.drawers.library import library_of
from vtt.screen.drawers.registry import Context, Opened, drawer
from vtt.screen.listing import PAGE, Listing, listing, menu
from vtt.screen.markdown import CALLOUT
from vtt.screen.place_page import adventure_page, place_page


class Row(NamedTuple):
    place: Place
    summary: str
    before: Place | None  # its neighbours on its level
    after: Place | None


class Level(NamedTuple):
    name: str
    title: str
    rows: list[Row]


def _level_of(place: Place) -> tuple[str, str]:
    return place.adventure, place.level


def _summary(place: Place) -> str:
    held = {
        counted(len(place.features), "hidden thing"): place.features,
        "monsters": place.monsters,
        "loot": place.loot,
    }
    opening = CALLOUT.sub("", (place.notes or place.aloud)[:200])
    words = " ".join(opening.translate(dict.fromkeys(map(ord, "*_>#|"))).split())
    return " · ".join(filter(None, [*(name for name, things in held.items() if things), words]))


def _rows(view: View, places: Sequence[Place]) -> list[Row]:
    wanted, rows = {each.id for each in places}, []
    for _, group in groupby(view.crawl.places, _level_of):
        level: list[Place | None] = [None, *group, None]
        rows += [
            Row(each, _summary(each), level[at - 1], level[at + 1])
            for at, each in enumerate(level)
            if each and each.id in wanted
        ]
    return rows


def _levels(view: View, found: Listing[Place], *, titled: bool) -> list[Level]:
    levels = []
    for (key, level), rows in groupby(_rows(view, found.shown), lambda row: _level_of(row.place)):
        owner = view.crawl.adventures.get(key) if titled else None
        levels.append(Level(level, " · ".join(filter(None, (owner.name if owner else "", level))), list(rows)))
    return levels


def _searched(place: Place) -> str:
    hidden = (each.text for each in place.features)
    return " ".join((place.heading, place.public_name, place.level, place.aloud, place.notes, place.loot, *hidden))


def _adventures(view: View) -> list[Adventure]:
    return sorted(view.crawl.adventures.values(), key=lambda each: each.order)


def _all_places(opened: Opened) -> Context:
    """An adventure's places are under it, until a search looks through them all."""
    view, query = opened.scene.view, opened.request.GET
    crawl, bestiary = view.crawl, system_of(view.book).bestiary(library_of(opened).entries)
    pool = [each for each in crawl.places if query.get("q", "").strip() or each.adventure not in crawl.adventures]
    found = listing(pool, query, _searched)
    return {
        "places": found,
        "levels": _levels(view, found, titled=True),
        "adventures": listing(_adventures(view), query, lambda each: each.name),
        "sizes": Counter(each.adventure for each in crawl.places),
        "visited": Counter(each.adventure for each in crawl.places if each.visited),
        "latest": max(crawl.places, key=lambda each: each.order, default=None),
        "tables": menu(crawl.tables, query, "table", crawl.wandering_table),
        "beasts": bestiary,
        "table": table_for(bestiary, max(1, crawl.depth)),
    }


def _one_place(opened: Opened, place: Place) -> Context:
    view, entries, query = opened.scene.view, library_of(opened).entries, opened.request.GET
    bestiary = system_of(view.book).bestiary(entries)
    own = listing([each.name for each in bestiary.values() if each.own], query, str, "monster")
    level = [each for each in view.crawl.places if _level_of(each) == _level_of(place) and each is not place]
    return {
        "row": _rows(view, [place])[0],
        "adventure": view.crawl.adventures.get(place.adventure),
        "page": place_page(place, view.crawl.places, view.book, entries),
        "csrf": get_token(opened.request),
        "tables": menu(view.crawl.tables, query, "table", place.table),
        "owners": menu([(each.id, each.name) for each in _adventures(view)], query, "adventure", place.adventure),
        "neighbours": menu([(each.id, each.heading) for each in level], query, "beside"),
        "own_monsters": own,
        "monster_names": [*own.shown, *(each.name for each in bestiary.values() if not each.own)],
        "lurking": monsters_of(view.book, entries, place),
        "sought": SOUGHT,
    }


@drawer("places", gm_only=True)
def places(opened: Opened) -> Context:
    place = next((each for each in opened.scene.view.crawl.places if each.id == opened.subject), None)
    if opened.subject and not place:
        raise Http404
    return {"place": place} | (_one_place(opened, place) if place else _all_places(opened))


@drawer("adventure", gm_only=True)
def adventure(opened: Opened) -> Context:
    view, entries = opened.scene.view, library_of(opened).entries
    if not (chosen := view.crawl.adventures.get(opened.subject)):
        raise Http404
    own = [each for each in view.crawl.places if each.adventure == chosen.id]
    found, drawn = listing(own, opened.request.GET, _searched), set(view.crawl.on_maps)
    return {
        "adventure": chosen,
        "places": found,
        "levels": _levels(view, found, titled=False),
        "level_names": [(each, each or "The key") for each in dict.fromkeys(each.level for each in own)],
        "unjoined": [(each, each or "The key") for each in dict.fromkeys(e.level for e in own if e.id not in drawn)],
        "page": adventure_page(chosen, own, view.book, entries),
        "pictures": list(dict.fromkeys(chain(chosen.pictures, *(each.pictures for each in own))))[:PAGE],
        "largest": LARGEST_BYTES,
        "own_tables": [entries[key] for key in chosen.tables if key in entries],
        "csrf": get_token(opened.request),
    }
