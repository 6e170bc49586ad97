"""The panels that are always on a table's page, and what each one shows."""

from collections.abc import Iterator
from typing import Any

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from rules.state.creature import PARTY
from rules.visibility import Memo, View
from rules.visibility.cards import Card
from rules.visibility.choices import choices_for
from rules.visibility.view import Side
from vtt.screen.jinja import template
from vtt.screen.listing import PAGE
from vtt.storage.campaigns import Scene


class Panel(Struct, frozen=True):
    """Its template's root element has this id, and sees nothing but the context and the rendered children."""

    id: str
    template: str
    context: dict[str, Any]
    children: tuple["Panel", ...] = ()


def panels(scene: Scene, memo: Memo) -> dict[str, Panel]:
    view = scene.view
    top = (
        _status(scene),
        memo(_roster, view.sides, view.owners, view.gm),
        Panel("alerts", "panels/alerts.html", {"alerts": view.alerts, "gm": view.gm}),
        _stage(scene),
        _map_tools(view),
    )
    return {panel.id: panel for panel in top}


def _status(scene: Scene) -> Panel:
    view = scene.view
    context = {
        "campaign": scene.campaign,
        "gm": view.gm,
        "clock": view.clock,
        "fight": view.fight,
        "underground": view.crawl.underground,
        "lights": [each for each in view.crawl.lights if each.lit],
        "next_step": view.next_step,
        "won": bool(view.aftermath and view.aftermath.won),
        "mine": [] if view.gm else [view.row(each) for each in view.mine],
        "my_turn": bool(view.fight and view.fight.phase == "act")
        and any(view.cards[each].mode == "act" and view.cards[each].may_act for each in _playing(view)),
    }
    undo = Panel("undo", "panels/undo.html", {"last_step": scene.last_step, "last_undo": scene.last_undo})
    return Panel("status", "panels/status.html", context, (undo,) * view.gm)


def _map_tools(view: View) -> Panel:
    sheet, tray = view.map.sheet if view.map else None, {}
    if view.map and view.gm:
        for side in view.sides:
            off_map = [row for row in side.rows if not row.out and not view.map.token(row.id)]
            if off_map and (view.map.sheet.shown or side.name != PARTY):
                tray[side.name] = [row.id for row in off_map]
    unlit = view.crawl.order if not view.gm and not any(each.lit for each in view.crawl.lights) else []
    context = {
        "sheet": sheet,
        "gm": view.gm,
        "tray": tray,
        "spells": view.map.spells if view.map else [],
        "party": PARTY,
        "place": view.crawl.place if sheet and sheet.shown and view.crawl.on_map else "",
        "above_ground": view.gm and not view.crawl.underground,
        "is_blank": bool(view.map and not view.map.pieces),
        "unlit": [each for each in unlit if each.id in view.cards and each.flames][:1],
    }
    return Panel("map-tools", "map/tools.html", context)


def _playing(view: View) -> list[str]:
    return [each for each in view.mine if each in view.cards]


def _roster(sides: list[Side], owners: dict[str, str], gm: bool) -> Panel:
    parts = []
    for place, side in enumerate(sides):
        rows = [
            Panel(f"row-{row.id}", "panels/row.html", {"row": row, "gm": gm, "owner": owners.get(row.id)})
            for row in side.rows
        ]
        context = {"place": place, "name": side.name, "gm": gm, "hidden": [row.id for row in side.rows if row.hidden]}
        parts.append(Panel(f"side-{place}", "panels/side.html", context, tuple(rows)))
    return Panel("roster", "panels/roster.html", {"gm": gm}, tuple(parts))


def card_panel(view: View, card: Card, prefix: str = "card", spell: str = "") -> Panel:
    """A band's attackers are a panel of their own, since they alone change as it attacks."""
    name, band = f"{prefix}-{card.id}", len(card.attackers) > 1
    attackers = {"id": name, "attackers": card.attackers, "hidden": card.hidden}
    context = {
        "id": name,
        "card": replace(card, attackers=[]),
        "band": band,
        "to_cast": spell if any(each.key == spell for each in card.spells) else card.spell,
        "gm": view.gm,
        "targets": view.targets,
        "choices": choices_for(view, card.id, (use for each in (*card.spells, *card.items) for use in each.uses)),
        "chips": view.chips,
        "may_ready": view.book.on("readied-attack"),
    }
    return Panel(name, "panels/card.html", context, (Panel(f"{name}-by", "panels/attackers.html", attackers),) * band)


def _crawl(view: View) -> Panel:
    """What changes with every turn is in the children, so that the place and its menus are not sent again."""
    crawl = replace(view.crawl, places=[], no_destinations=[], may_not_forget={}, tables=view.crawl.tables[:PAGE])
    elsewhere = [each for each in crawl.elsewhere if each.id in view.cards]
    context = {
        "crawl": replace(crawl, feet=0, feet_per_turn=0, held_up="", pace="", lights=[], order=[]),
        "gm": view.gm,
        "more_tables": len(view.crawl.tables) > PAGE,
        "elsewhere": elsewhere,
        "may_search": not elsewhere or any(each in view.cards for each in crawl.present),
    }
    march = Panel("march", "panels/march.html", {"crawl": crawl, "gm": view.gm, "played": list(view.cards)})
    going = {"token": view.clock.token, "may_leave": crawl.may_leave, "may_not_go": crawl.may_not_go}
    buttons = Panel("turn-buttons", "panels/turn_buttons.html", going)
    return Panel("crawl", "panels/crawl.html", context, (march, buttons) if view.gm else (march,))


def _stage(scene: Scene) -> Panel:
    view = scene.view
    cards = [view.cards[each] for each in _playing(view)]
    if view.gm:
        cards = [card for card in (*view.bands, *cards) if card.mode == "act" or (card.mode == "free" and card.hidden)]
        cards.sort(key=lambda card: card.hidden)
    party, needs_character = view.sides[0].rows, not view.gm and not cards
    if not view.fight and len(view.sides) == 1:
        cards = []
    context = {
        "gm": view.gm,
        "fight": view.fight,
        "sides": [side.name for side in view.sides if not side.hidden and any(not row.out for row in side.rows)],
        "may_end": bool(view.aftermath and view.aftermath.due),
        "has_party": bool(party),
        "has_players": len(scene.people) > 1,
        "begun": view.crawl.underground or bool(view.crawl.place) or view.clock.token != "start",
        "needs_character": needs_character,
    }
    children = [card_panel(view, card) for card in cards]
    if view.gm and view.fight:
        acting = [row for row in party if row.id in view.cards and view.cards[row.id].mode in ("act", "declare")]
        waiting = [(row.id, row.name, row.acted, row.declared or [row.state] * row.down) for row in acting]
        children.insert(0, Panel("waiting", "panels/waiting.html", {"party": waiting, "phase": view.fight.phase}))
        if view.crawl.here:
            children.append(Panel("surroundings", "panels/surroundings.html", {"here": view.crawl.here}))
    if not view.fight and party:
        children.insert(0, _crawl(view))
    return Panel("stage", "panels/stage.html", context, tuple(children))


class Renderer:
    """Renders each distinct panel once, however many seats it goes to."""

    def __init__(self) -> None:
        self._done: dict[str, list[tuple[Panel, Markup]]] = {}

    def __call__(self, panel: Panel) -> Markup:
        alike = self._done.setdefault(panel.id, [])
        for other, html in alike:
            if other == panel:
                return html
        html = Markup(template(panel.template).render(panel.context, children=[self(each) for each in panel.children]))
        alike.append((panel, html))
        return html


def changed(old: Panel, new: Panel) -> Iterator[Panel]:
    """The smallest panels that, sent again, turn `old` into `new`."""
    if old.context != new.context or [each.id for each in old.children] != [each.id for each in new.children]:
        yield new
    else:
        for was, now in zip(old.children, new.children, strict=True):
            if was != now:
                yield from changed(was, now)
