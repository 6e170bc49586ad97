"""The drawers that both games have."""

from itertools import groupby

from django.http import Http404
from django.middleware.csrf import get_token
from django.urls import reverse

from rules.combat.foes import search_beasts
from rules.engine import system_of
from rules.gear.kits import KITS, kit_price, kit_wares
from rules.gear.packs import coins_text, in_coins, worth
from rules.gear.wares import wares
from rules.health.conditions import SUGGESTED
from rules.options import OPTIONS, PRESETS
from rules.reference import rules_of
from rules.visibility.rows import Row
from rules.visibility.sheets import grave
from vtt import logbook, store
from vtt.access import account_of
from vtt.screen.drawers import Context, Opened, drawer
from vtt.screen.panels import Renderer, card_panel

MOST_RESULTS = 30
LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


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
    view = opened.scene.view
    if not opened.subject:
        own = [key for key, seat in view.owners.items() if seat == opened.scene.me.seat]
        living = [key for key in own if key in view.cards]
        if not own:
            return {"row": None}
        opened = Opened(opened.request, opened.ticket, opened.scene, (living or own)[0])
    row = subject_row(opened)
    owner = next((each.name for each in opened.scene.people if each.seat == view.owners.get(row.id)), "the GM")
    return {
        "row": row,
        "sheet": view.sheets[row.id],
        "editable": _plays(opened, row),
        "owner": owner,
        "notes": view.notes.get(row.id),
        "card": view.cards.get(row.id),
        "csrf": get_token(opened.request),
        "printing": False,
    }


@drawer("history")
def history(opened: Opened) -> Context:
    row = subject_row(opened)
    before = opened.request.GET.get("before", "")
    page = logbook.page(opened.ticket.campaign, opened.scene.me, about=row.id, before=before[:16])
    return {"row": row, "lines": page.lines[::-1], "earlier": page.earlier}


@drawer("act")
def act(opened: Opened) -> Context:
    view, row = opened.scene.view, subject_row(opened, played=True)
    card = view.cards.get(row.id)
    return {"row": row, "card": card and Renderer()(card_panel(view, card, "act"))}


@drawer("shop")
def shop(opened: Opened) -> Context:
    view, row = opened.scene.view, subject_row(opened, played=True)
    system = system_of(view.book)

    def price(copper: int) -> str:
        return coins_text(in_coins(copper, system.coins, system.price_coin)) if copper else "free"

    kits = [
        (
            key,
            name,
            price(kit_price(view.book, key)),
            list(dict.fromkeys(w.name.lower() for w in kit_wares(view.book, key))),
        )
        for key, (name, _) in KITS.items()
    ]
    pack = view.sheets[row.id].pack
    return {
        "row": row,
        "pack": pack,
        "purse": coins_text(in_coins(worth(pack.coins, system.coins), system.coins, system.price_coin)),
        "kits": kits,
        "wares": [each for each in wares(view.book) if each.price is not None],
        "price": price,
    }


@drawer("party")
def party(opened: Opened) -> Context:
    return {"graves": [grave(opened.scene.view.book, each) for each in store.graveyard(opened.ticket.campaign)]}


@drawer("people", gm_only=True)
def people(opened: Opened) -> Context:
    invite, request = opened.scene.invite, opened.request
    return {
        "invite": invite and request.build_absolute_uri(reverse("join", args=[invite])),
        "local_only": request.get_host().rsplit(":", 1)[0] in LOOPBACK,
    }


@drawer("seat")
def seat(opened: Opened) -> Context:
    return {
        "link": opened.request.build_absolute_uri(reverse("personal_link", args=[opened.ticket.token])),
        "token": opened.ticket.token,
        "account": account_of(opened.request),
    }


@drawer("rules")
def rules(opened: Opened) -> Context:
    book = opened.scene.view.book
    shown = [each for each in rules_of(book) if each.in_force(book) or each.otherwise or each.slug == opened.subject]
    return {"groups": [(group, list(rules)) for group, rules in groupby(shown, lambda rule: rule.group)]}


@drawer("settings")
def settings(opened: Opened) -> Context:
    book = opened.scene.view.book
    game = book.choice("game")
    options = [
        each
        for each in OPTIONS.values()
        if each.key != "game" and game in each.games and len(each.choices_in(game)) > 1
    ]
    same_game = {key: name for key, name in PRESETS.items() if OPTIONS["game"].presets[key] == book.choice("game")}
    return {
        "groups": [(group, list(options)) for group, options in groupby(options, lambda option: option.group)],
        "presets": same_game,
    }


@drawer("foes", gm_only=True)
def foes(opened: Opened) -> Context:
    words = opened.request.GET.get("q", "")[:60]
    view = opened.scene.view
    beasts = system_of(view.book).beasts(view.library.entries if view.library else {})
    found = list(search_beasts(beasts, words).items())
    return {"words": words, "found": found[:MOST_RESULTS], "total": len(found)}


@drawer("effects", gm_only=True)
def effects(opened: Opened) -> Context:
    return {"suggested": SUGGESTED}


@drawer("retarget", gm_only=True)
def retarget(opened: Opened) -> Context:
    logged = logbook.find(opened.ticket.campaign, opened.scene.me, opened.subject)
    if not logged or not logged.entry.attacker:
        raise Http404
    return {"line": logged.line(gm=True), "attacker": logged.entry.attacker, "hit": logged.entry.about}


def _plain(opened: Opened) -> Context:
    return {}


for _name in ("end", "watch"):
    drawer(_name, gm_only=True)(_plain)
drawer("more")(_plain)
