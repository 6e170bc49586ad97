"""The drawers in which the GM makes, paints and keys wilderness maps."""

from django.http import Http404
from django.middleware.csrf import get_token

from rules.grid.hexes import hex_number, numbered
from rules.state.regions import SYMBOLS, TERRAINS, Region
from rules.travel.generating import CLIMATES
from rules.visibility.regions import all_regions, true_ground
from vtt.screen.drawers.registry import Context, Opened, drawer
from vtt.screen.listing import menu

LAYOUTS = (
    ("even_columns", "Flat tops, even columns lower"),
    ("odd_columns", "Flat tops, odd columns lower"),
    ("even_rows", "Pointed tops, even rows to the right"),
    ("odd_rows", "Pointed tops, odd rows to the right"),
)
_CHOICES = {
    "layouts": LAYOUTS,
    "terrains": [(each, each.capitalize()) for each in TERRAINS],
    "symbols": [(each, each.capitalize() or "None") for each in SYMBOLS],
    "countries": [(each, each.capitalize()) for each in CLIMATES],
}


@drawer("regions", gm_only=True)
def regions(opened: Opened) -> Context:
    return _CHOICES | {"regions": sorted(opened.known(all_regions).values(), key=lambda each: -each.order)}


@drawer("region", gm_only=True)
def region(opened: Opened) -> Context:
    """With no subject, the newest."""
    underfoot, every = opened.scene.view.region, opened.known(all_regions)
    newest = max(every.values(), key=lambda each: each.order, default=None)
    if not (found := every.get(opened.subject) if opened.subject else newest):
        raise Http404
    columns, rows = found.extent()
    return _CHOICES | {
        "region": found,
        "ground": true_ground(found),
        "standing": underfoot.party if underfoot and underfoot.ground.id == found.id else None,
        "columns": len(columns),
        "rows": len(rows),
        "chosen": _chosen_hex(opened, found),
        "keys": menu(
            [(key, each.name) for key, each in opened.scene.view.crawl.adventures.items()],
            opened.request.GET,
            "key",
            "",
        ),
        "csrf": get_token(opened.request),
    }


def _chosen_hex(opened: Opened, region: Region) -> Context | None:
    view, query = opened.scene.view, opened.request.GET
    at = numbered(query.get("hex", ""))
    if at is None or at not in region.hexes:
        return None
    land, places = region.hexes[at], [(each.id, each.heading) for each in view.crawl.places if not each.is_spot]
    return {
        "at": at,
        "number": hex_number(at),
        "land": land,
        "entry": next((each for each in view.crawl.places if each.id == land.place), None),
        "entries": menu(places, query, "place", land.place),
        "entrances": menu(places, query, "place", land.entrance),
    }
