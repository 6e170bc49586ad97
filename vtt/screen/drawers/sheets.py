"""The drawers for characters and their gear, in both games."""

from dataclasses import replace

from django.http import Http404
from django.middleware.csrf import get_token

from rules.engine import system_of
from rules.gear.inventory import STASH
from rules.gear.packs import worth
from rules.visibility.dividing import overloads_view
from rules.visibility.rows import Row
from rules.visibility.sheets import grave
from vtt.screen.action_bar import bar_panel
from vtt.screen.drawers.pack_lines import shown_pack
from vtt.screen.drawers.registry import Context, Opened, drawer
from vtt.screen.drawers.sheet_sections import sections_of
from vtt.screen.listing import page_asked
from vtt.screen.panels import Renderer
from vtt.storage import games, log

GRAVES_A_PAGE = 20


def subject_row(opened: Opened, *, played: bool = False) -> Row:
    """A creature whose sheet this seat may read, or with `played`, change."""
    view = opened.scene.view
    row = view.row(opened.subject)
    if not row or row.id not in view.sheets or (played and not _plays(opened, row)):
        raise Http404
    return row


def _plays(opened: Opened, row: Row) -> bool:
    return opened.scene.view.gm or opened.scene.view.owners.get(row.id) == opened.scene.me.seat


@drawer("sheet")
def sheet(opened: Opened) -> Context:
    return sheet_context(opened, printing=False)


def sheet_context(opened: Opened, *, printing: bool) -> Context:
    view = opened.scene.view
    if not opened.subject:
        own = [key for key, seat in view.owners.items() if seat == opened.scene.me.seat]
        living = [key for key in own if key in view.cards]
        if not own:
            return {"row": None}
        opened = replace(opened, subject=(living or own)[0])
    row = subject_row(opened)
    owner = next((each.name for each in opened.scene.people if each.seat == view.owners.get(row.id)), "the GM")
    editable, employer = _plays(opened, row) and not printing, view.row(view.sheets[row.id].employer)
    serves = f"serves {employer.name}" if employer else ""
    return {
        **(sections_of(opened, row, editable=editable) if row.is_character else {}),
        "row": row,
        "sheet": view.sheets[row.id],
        "subtitle": " · ".join(filter(None, (row.true_name, row.summary, serves))),
        "editable": editable,
        "may_change_hp": editable and (view.gm or not (row.down or row.state in ("slain", "dead"))),
        "owner": owner,
        "notes": view.notes.get(row.id),
        "card": None if opened.scene.is_folder else view.cards.get(row.id),
        "csrf": get_token(opened.request),
        "printing": printing,
    }


@drawer("history")
def history(opened: Opened) -> Context:
    row = subject_row(opened)
    before = opened.request.GET.get("before", "")
    page = log.page(opened.credential.campaign, opened.scene.me, about=row.id, before=before[:16])
    return {"row": row, "lines": page.lines[::-1], "earlier": page.earlier}


@drawer("act")
def act(opened: Opened) -> Context:
    view, row = opened.scene.view, subject_row(opened, played=True)
    card = view.cards.get(row.id)
    return {"row": row, "card": card and Renderer()(bar_panel(view, card, is_guest=True))}


@drawer("graveyard")
def graves(opened: Opened) -> Context:
    page = page_asked(opened.request.GET)
    buried = games.graveyard(opened.credential.campaign, (page - 1) * GRAVES_A_PAGE, page * GRAVES_A_PAGE + 1)
    shown = [grave(opened.scene.view.book, each) for each in buried[:GRAVES_A_PAGE]]
    return {"graves": shown, "page": page, "has_earlier": len(buried) > GRAVES_A_PAGE}


def dividing(opened: Opened) -> Context:
    """For templates/camp/dividing.html. Coin that has already earned its XP is not counted again."""
    view = opened.scene.view
    coins = system_of(view.book).coins
    new_treasure = worth(view.stash.coins, coins) - max(0, view.stash.counted)
    living = [row for row in view.sides[0].rows if row.is_character and not row.out]
    valuables = view.stash.uncounted + sum(view.sheets[row.id].pack.uncounted for row in living)
    gold = (max(0, new_treasure) + valuables) // coins["gp"]
    overloads = opened.known(overloads_view)
    return {"stash_gold": gold, "valuables_gold": valuables // coins["gp"], "living": living, "overloads": overloads}


@drawer("party")
def stash(opened: Opened) -> Context:
    view = opened.scene.view
    party = [row for row in view.sides[0].rows if row.is_character]
    first = min(party, key=lambda row: (row.out, row.id not in view.mine), default=None)
    pack = shown_pack(opened, STASH, view.stash, editable=True)
    return graves(opened) | dividing(opened) | {"pack": pack, "first_taker": first and first.id}


@drawer("import")
def import_drawer(opened: Opened) -> Context:
    return {"csrf": get_token(opened.request)}
