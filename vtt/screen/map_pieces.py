"""A map's pieces as elements. The browser draws the ground from their data, and only those that change are sent."""

from collections.abc import Iterator

from markupsafe import Markup

from rules.visibility.charts import MapView, Piece
from vtt.screen.jinja import template

ROOT = "map-pieces"


def _render(pieces: dict[str, Piece]) -> Markup:
    return Markup(template("map/pieces.html").render(pieces=pieces))


def render_map(view: MapView | None) -> Markup:
    return Markup('<div id="{}">{}</div>').format(ROOT, _render(view.pieces if view else {}))


def map_changes(old: MapView | None, new: MapView | None) -> Iterator[tuple[str, str, str]]:
    """The target, the HTML and the way of each swap that turns `old` into `new`."""
    if not old or not new or old.sheet.id != new.sheet.id:
        if old or new:
            yield ROOT, render_map(new), "outerHTML"
        return
    was, added = old.pieces, {}
    yield from ((key, "", "delete") for key in was if key not in new.pieces)
    for key, piece in new.pieces.items():
        if (before := was.get(key)) is None:
            added[key] = piece
        elif before is not piece and before != piece:
            yield key, _render({key: piece}), "outerMorph"
    if added:
        yield ROOT, _render(added), "beforeend"
