"""The wilderness on the stage. The land is a panel by itself, so that a new route does not send it again."""

from vtt.screen.panel import Panel
from vtt.storage.campaigns import Scene


def is_in_the_open(scene: Scene) -> bool:
    """A place that the party has stopped in has the stage until it sets out."""
    view = scene.view
    return bool(scene.region and not view.crawl.underground and (view.journey.on_the_road or not view.crawl.place))


def region_panel(scene: Scene, *, shown: bool) -> Panel:
    if not (shown and scene.region):
        return Panel("region", "hexmap/stage.html", {"region": ""})
    plotting = {"party": scene.region.party, "course": scene.region.course, "site": scene.region.site}
    children = (
        Panel("region-ground", "hexmap/ground.html", {"ground": scene.region.ground}),
        Panel("region-route", "hexmap/route.html", {"id": "region-route", "gm": scene.me.gm, "plotting": plotting}),
    )
    return Panel("region", "hexmap/stage.html", {"region": scene.region.ground.id, "gm": scene.me.gm}, children)
