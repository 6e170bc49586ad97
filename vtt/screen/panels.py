"""The panels that are always on a table's page, and what each one shows."""

from collections.abc import Iterator

from markupsafe import Markup

from rules.state.creature import PARTY
from rules.visibility import Memo, View
from rules.visibility.crawl import UNNAMED
from vtt.screen.action_bar import actions_panel
from vtt.screen.jinja import template
from vtt.screen.orders import stop_alerts
from vtt.screen.panel import Panel
from vtt.screen.roster import roster_panel
from vtt.screen.stage import stage_panels
from vtt.screen.status import status_panel
from vtt.screen.waiting import waiting_panel
from vtt.storage.campaigns import Scene


def panels(scene: Scene, memo: Memo) -> dict[str, Panel]:
    view = scene.view
    top = (
        status_panel(scene),
        memo.whole(roster_panel, view.sides, view.owners, view.gm),
        Panel(
            "alerts",
            "panels/alerts.html",
            {"alerts": stop_alerts(view) + view.alerts, "gm": view.gm, "notices": scene.notices},
            (waiting_panel(scene),),
        ),
        *stage_panels(scene, memo),
        actions_panel(view, memo),
        _map_tools(view),
    )
    return {panel.id: panel for panel in top}


def _map_tools(view: View) -> Panel:
    sheet, tray = view.map.sheet if view.map else None, {}
    if view.map and view.gm:
        for side in view.sides:
            off_map = [row for row in side.rows if not row.out and not view.map.token(row.id)]
            if off_map and (view.map.sheet.shown or side.name != PARTY):
                tray[side.name] = [row.id for row in off_map]
    unlit = view.crawl.order if not view.gm and not any(each.lit for each in view.crawl.lights) else []
    place = view.crawl.here.heading if view.crawl.here else view.crawl.place * (view.crawl.place != UNNAMED)
    context = {
        "sheet": sheet,
        "gm": view.gm,
        "tray": tray,
        "spells": view.map.spells if view.map else [],
        "party": PARTY,
        "place": place if sheet and sheet.shown and view.crawl.on_map else "",
        "above_ground": view.gm and not view.crawl.underground,
        "is_blank": bool(view.map and not view.map.pieces),
        "unlit": [each for each in unlit if each.id in view.cards and each.flames][:1],
    }
    return Panel("map-tools", "map/tools.html", context)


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
