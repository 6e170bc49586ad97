"""The GM's library, and the players' handouts."""

from collections.abc import Mapping
from textwrap import shorten

from django.http import Http404
from django.middleware.csrf import get_token
from markupsafe import Markup

from rules.bx.monsters.own_monsters import following_hit_dice, written_attacks
from rules.bx.monsters.written_powers import harmed_only_by
from rules.engine import system_of
from rules.gear.catalogue import MagicKind, magic_kinds
from rules.gear.wares import wares
from rules.prep.drawing import names_in, tables_by_name
from rules.prep.naming import is_monster, names_of
from rules.prep.rows import label_of, written
from rules.state.library import Library, MagicItem, Note, RandomTable
from rules.table.system import BestiaryEntry
from rules.visibility.library import Handout, LibraryView
from vtt.screen.drawers.registry import Context, Opened, drawer
from vtt.screen.listing import listing, menu
from vtt.screen.markdown import note_html

SHELVES = {"table": "Tables", "note": "Notes", "monster": "Monsters", "item": "Magic items", "parcel": "Treasure"}
MOST_OF_EACH = 8


def library_of(opened: Opened) -> LibraryView:
    return opened.scene.view.library or LibraryView()


@drawer("library", gm_only=True)
def library(opened: Opened) -> Context:
    """The subject is nothing, a kind to list, an entry's id, or "new.kind", with "~key" to copy one."""
    view, entries = opened.scene.view, library_of(opened).entries
    if not opened.subject or opened.subject in SHELVES:
        return _shelves(opened, entries)
    entry, (new, _, like) = entries.get(opened.subject), opened.subject.partition("~")
    kind = entry.kind if entry else new.removeprefix("new.")
    # A table's rows may name any monster, and a new monster may be a copy of any.
    needs_all = bool(names_in(entry)) if isinstance(entry, RandomTable) else kind == "monster" and not entry
    bestiary = system_of(view.book).bestiary(entries if needs_all else {entry.id: entry} if entry else {})
    if kind not in SHELVES or (like and kind != "item" and like not in bestiary):
        raise Http404
    context: Context = {"page": kind, "shelf": SHELVES[kind], "entry": entry, "like": like, "beasts": bestiary}
    if isinstance(entry, RandomTable):
        context |= _table(entry, entries, bestiary) | {"drawn": library_of(opened).drawn}
    if kind == "monster" and not entry:
        context |= _models(opened, bestiary, like)
    if kind == "item":
        context |= {"model": entry} if entry else _item_models(opened, entries, like)
    if kind == "parcel":
        context["places"] = menu([(each.id, each.name) for each in view.crawl.places], opened.request.GET, "place")
    if isinstance(entry, Note):
        context["html"] = _html(entry)
    context |= {"written_attacks": written_attacks, "following": following_hit_dice, "harmed_only_by": harmed_only_by}
    return context | {"wares": wares(view.book), "csrf": get_token(opened.request)}


def _shelves(opened: Opened, entries: Library) -> Context:
    in_order = sorted(entries.values(), key=lambda each: (each.name.casefold(), each.id))
    shelves = []
    for kind in [opened.subject] if opened.subject else SHELVES:
        found = listing([each for each in in_order if each.kind == kind], opened.request.GET, lambda each: each.name)
        shelves.append((kind, found.shown if opened.subject else found.shown[:MOST_OF_EACH], found))
    monsters = {each.id: each for kind, shown, _ in shelves if kind == "monster" for each in shown}
    return {
        "page": "shelves",
        "titles": SHELVES,
        "words": found.words,
        "shelves": shelves,
        "beasts": system_of(opened.scene.view.book).bestiary(monsters),
    }


def _models(opened: Opened, bestiary: Mapping[str, BestiaryEntry], like: str) -> Context:
    """What a new monster can be a copy of."""
    in_order = sorted(bestiary.items(), key=lambda pair: pair[1].name.casefold())
    own = menu([(key, each.name) for key, each in in_order if each.own], opened.request.GET, "model", like)
    return {"own_models": own, "models": own.choices + [(key, each.name) for key, each in in_order if not each.own]}


def _item_models(opened: Opened, entries: Library, like: str) -> Context:
    """What a new item can be a copy of."""
    printed = {key: _as_own(each) for key, each in magic_kinds(opened.scene.view.book).items()}
    models = printed | {key: each for key, each in entries.items() if isinstance(each, MagicItem)}
    if like and like not in models:
        raise Http404
    in_order = sorted(models, key=lambda key: models[key].name.casefold())
    own = menu([(key, models[key].name) for key in in_order if key in entries], opened.request.GET, "model", like)
    shown = [*(key for key, _ in own.choices), *(key for key in in_order if key in printed)]
    return {"own_models": own, "models": [(key, models[key]) for key in shown], "model": models.get(like)}


def _as_own(kind: MagicKind) -> MagicItem:
    ware = kind.ware or kind.kind * (kind.kind in ("potion", "scroll"))
    same = {name: getattr(kind, name) for name in ("name", "face", "bonus", "cursed", "powers", "charges", "users")}
    return MagicItem("", ware=ware, note=shorten(kind.text, 200, placeholder="…"), **same)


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
    found = listing(shown, opened.request.GET, lambda each: each.name)
    return {"handouts": found, "handout": handout, "html": handout and _html(handout)}


def _html(note: Note | Handout) -> Markup:
    return note_html(note.text, tuple(f"note/{note.id}/{picture}" for picture in note.pictures))
