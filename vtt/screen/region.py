"""The wilderness on the stage. The land is a panel by itself, so that a new route does not send it again."""

from rules.visibility import View
from vtt.screen.panel import Panel


def is_in_the_open(view: View) -> bool:
    """A place that the party has stopped in has the stage until it sets out."""
    return bool(view.region and not view.crawl.underground and (view.journey.on_the_road or not view.crawl.place))


def region_panel(view: View, *, shown: bool) -> Panel:
    if not (shown and view.region):
        return Panel("region", "hexmap/stage.html", {"region": ""})
    plotting = {"party": view.region.party, "course": view.region.course, "site": view.region.site}
    children = (
        Panel("region-ground", "hexmap/ground.html", {"ground": view.region.ground}),
        Panel("region-route", "hexmap/route.html", {"id": "region-route", "gm": view.gm, "plotting": plotting}),
    )
    return Panel("region", "hexmap/stage.html", {"region": view.region.ground.id, "gm": view.gm}, children)
