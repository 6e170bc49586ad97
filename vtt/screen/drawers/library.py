"""The GM's library, and the players' handouts."""

from collections.abc import Mapping

from django.http import Http404
from django.middleware.csrf import get_token
from markupsafe import Markup

from rules.bx.monsters.own_monsters import following_hit_dice, written_attacks
from rules.engine import system_of
from rules.gear.wares import wares
from rules.prep.drawing import names_in, tables_by_name
from rules.prep.naming import is_monster, names_of
from rules.prep.rows import label_of, written
from rules.search_words import folded, search_words
from rules.state.library import Library, Note, Prepared, RandomTable
from rules.table.system import BestiaryEntry
from rules.visibility.library import Handout, LibraryView
from vtt.screen.drawers.registry import Context, Opened, drawer
from vtt.screen.markdown import note_html

SHELVES = {"table": "Tables", "note": "Notes", "monster": "Monsters", "item": "Magic items", "parcel": "Treasure"}
MOST_OF_EACH, MOST_OF_ONE = 8, 200


def library_of(opened: Opened) -> LibraryView:
    return opened.scene.view.library or LibraryView()


@drawer("library", gm_only=True)
def library(opened: Opened) -> Context:
    """The subject is nothing, a kind to list, an entry's id, or "new.kind", with "~key" to copy a monster."""
    view, entries = opened.scene.view, library_of(opened).entries
    if not opened.subject or opened.subject in SHELVES:
        return _shelves(opened, entries)
    entry, (new, _, like) = entries.get(opened.subject), opened.subject.partition("~")
    kind = entry.kind if entry else new.removeprefix("new.")
    bestiary = system_of(view.book).bestiary(entries) if kind in ("monster", "table") else {}
    if kind not in SHELVES or (like and like not in bestiary):
        raise Http404
    context: Context = {"page": kind, "shelf": SHELVES[kind], "entry": entry, "like": like, "beasts": bestiary}
    if isinstance(entry, RandomTable):
        context |= _table(entry, entries, bestiary) | {"drawn": library_of(opened).drawn}
    if isinstance(entry, Note):
        context |= {"html": _html(entry), "csrf": get_token(opened.request)}
    return context | {"wares": wares(view.book), "written_attacks": written_attacks, "following": following_hit_dice}


def _shelves(opened: Opened, entries: Library) -> Context:
    words = opened.request.GET.get("q", "")[:60]
    wanted, most = search_words(words), MOST_OF_ONE if opened.subject else MOST_OF_EACH
    found: dict[str, list[Prepared]] = {kind: [] for kind in SHELVES}
    for entry in sorted(entries.values(), key=lambda each: (each.name.casefold(), each.id)):
        if all(word in folded(entry.name) for word in wanted):
            found[entry.kind].append(entry)
    return {
        "page": "shelves",
        "titles": SHELVES,
        "words": words,
        "shelves": [
            (kind, all_of[:most], len(all_of)) for kind, all_of in found.items() if opened.subject in ("", kind)
        ],
        "beasts": system_of(opened.scene.view.book).bestiary({each.id: each for each in found["monster"][:most]}),
    }


def _table(table: RandomTable, entries: Library, bestiary: Mapping[str, BestiaryEntry]) -> Context:
    tables, monsters, names = tables_by_name(entries), names_of(bestiary), names_in(table)
    return {
        "rows": [(label_of(row), row.text) for row in table.rows],
        "lines": written(table),
        "leads_to": [tables[name.casefold()] for name in names if name.casefold() in tables],
        "unknown": [name for name in names if name.casefold() not in tables and not is_monster(monsters, name)],
    }


@drawer("handouts")
def handouts(opened: Opened) -> Context:
    """One alone is shown open."""
    shown = library_of(opened).handouts
    chosen = [each for each in shown if opened.subject in ("", each.id)]
    if opened.subject and not chosen:
        raise Http404
    handout = chosen[0] if len(chosen) == 1 else None
    return {"handouts": shown, "handout": handout, "html": handout and _html(handout)}


def _html(note: Note | Handout) -> Markup:
    return note_html(note.text, tuple(f"note/{note.id}/{picture}" for picture in note.pictures))
