"""Screens that are fetched when opened, and again whenever the table changes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest

from rules.bx import tables
from rules.engine import system_of
from rules.gear.wares import wares
from vtt.screen.jinja import template
from vtt.storage.campaigns import Scene, SeatCredential

Context = dict[str, Any]


@dataclass(frozen=True)
class Opened:
    """What a drawer may draw on. Game state comes only through the scene."""

    request: HttpRequest
    credential: SeatCredential
    scene: Scene
    subject: str


class Drawer(NamedTuple):
    context: Callable[[Opened], Context]
    gm_only: bool
    template: str


# By name and game. One that both games share has no game.
DRAWERS: dict[tuple[str, str], Drawer] = {}
_Maker = Callable[[Opened], Context]


def drawer(name: str, *, gm_only: bool = False, game: str = "") -> Callable[[_Maker], _Maker]:
    """Register the context of templates/drawers/<name>.html, or of templates/games/<game>/<name>.html."""

    def register(context: _Maker) -> _Maker:
        DRAWERS[name, game] = Drawer(context, gm_only, f"games/{game}/{name}.html" if game else f"drawers/{name}.html")
        return context

    return register


def common_context(opened: Opened) -> Context:
    view = opened.scene.view
    return {
        "scene": opened.scene,
        "view": view,
        "gm": view.gm,
        "book": view.book,
        "game": view.book.choice("game"),
        "system": system_of(view.book),
        "classes_of": tables.classes,
        "spells_of": tables.spells,
        "wares_of": wares,
        "query": opened.request.GET,
        "subject": opened.subject,
        "party": [row for row in view.sides[0].rows if row.is_character],
    }


def render_drawer(name: str, opened: Opened) -> str:
    view = opened.scene.view
    found = DRAWERS.get((name, view.book.choice("game"))) or DRAWERS.get((name, ""))
    if not found or (found.gm_only and not view.gm):
        raise Http404
    return template(found.template).render(common_context(opened) | found.context(opened))
