"""Screens that are fetched when opened, and again whenever the table changes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import msgspec
from django.http import Http404, HttpRequest
from markupsafe import Markup

from rules.articles.mentions import Mentions
from rules.bx import tables
from rules.bx.magic.casting import as_casting
from rules.character_files.folders import NEEDS_A_TABLE, works_in_a_folder
from rules.engine import COMMANDS, system_of
from rules.gear.wares import wares
from rules.state.game import Game
from rules.table.barred import Barred
from rules.table.command import Command
from rules.table.table import Person
from rules.visibility.checker import Checker
from rules.visibility.choices import choices_for
from vtt.screen.jinja import barred, sends, template
from vtt.storage.campaigns import Scene, SeatCredential

Context = dict[str, Any]
Bars = dict[str, Barred | None]
_Known = TypeVar("_Known")


@dataclass(frozen=True)
class Opened:
    """What a drawer may draw on. Game state comes only through views, and the refusals that its seat would get."""

    request: HttpRequest
    credential: SeatCredential
    scene: Scene
    subject: str
    _checker: Checker

    def check(self, command: Command) -> Barred | None:
        if self.scene.is_folder and not works_in_a_folder(command):
            return Barred(NEEDS_A_TABLE)
        return self._checker.why_not(command)

    def known(self, view: Callable[[Game, Person], _Known]) -> _Known:
        """One of the views in `rules.visibility` that is worked out only when a drawer asks."""
        return view(self._checker.game, self._checker.actor)

    @cached_property
    def unfolded(self) -> set[str]:
        """The folds marked data-fetched that are open."""
        return set(self.request.GET.get("open", "").split(","))

    def why_not(self, command: str, /, **fields: object) -> Barred | None:
        return self.check(msgspec.convert(fields, COMMANDS[command]))

    def why_not_each(self, command: str, name: str, values: Iterable[str], /, **fields: object) -> Bars:
        """For the choices of one field. As in a form, "creatures[]" is a list."""
        field = name.removesuffix("[]")
        return {each: self.why_not(command, **fields, **{field: each if field == name else [each]}) for each in values}

    def offers(self, command: str, /, **fields: object) -> Markup:
        """`sends`, for a button that is barred whenever its command would be refused."""
        return sends(command, **fields) + barred(self.why_not(command, **fields))


class Drawer(NamedTuple):
    context: Callable[[Opened], Context]
    gm_only: bool
    template: str


# By name and game. One that both games share has no game.
DRAWERS: dict[tuple[str, str], Drawer] = {}
_Maker = Callable[[Opened], Context]
FOLDER_DRAWERS = frozenset({"new", "import", "sheet", "edit", "shop", "points", "history", "about", "rules"})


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
        "why_not": opened.why_not,
        "why_not_each": opened.why_not_each,
        "offers": opened.offers,
        "gm": view.gm,
        "book": view.book,
        "game": view.book.choice("game"),
        "system": system_of(view.book),
        "classes_of": tables.classes,
        "spells_of": tables.spells,
        "casting_of": lambda key: as_casting(view.book, tables.spell_named(view.book, key)),
        "choices_of": lambda creature, uses: choices_for(view, creature, uses),
        "wares_of": wares,
        "mentions": Mentions(view),
        "query": opened.request.GET,
        "unfolded": opened.unfolded,
        "subject": opened.subject,
        "party": [row for row in view.sides[0].rows if row.is_character],
    }


def render_drawer(name: str, opened: Opened) -> str:
    view = opened.scene.view
    found = DRAWERS.get((name, view.book.choice("game"))) or DRAWERS.get((name, ""))
    if not found or (found.gm_only and not view.gm) or (opened.scene.is_folder and name not in FOLDER_DRAWERS):
        raise Http404
    return template(found.template).render(common_context(opened) | found.context(opened))
