"""The middle of the table: the map if one is shown, or else the fight as cards, the wilderness or the place."""

from typing import Literal

from markupsafe import Markup
from msgspec.structs import replace

from rules.travel.meeting import FightSighting
from rules.visibility import Memo, View
from rules.visibility.crawl import CrawlView, Marcher
from vtt.screen.listing import PAGE
from vtt.screen.panel import Panel
from vtt.screen.place_page import place_page
from vtt.screen.region import is_in_the_open, region_panel
from vtt.screen.roster import battle_panel
from vtt.storage.campaigns import Scene

Showing = Literal["map", "battle", "region", "place"]


def stage_panels(scene: Scene, memo: Memo) -> tuple[Panel, ...]:
    view, shows = scene.view, _showing(scene.view)
    acting = [place.side for place in view.fight.order if place.acting] if view.fight else []
    sides = view.sides if shows == "battle" else []
    return (
        _order(view, shows),
        memo.whole(battle_panel, sides, memo.steady(f"acting {view.gm}", acting), view.gm),
        region_panel(view, shown=shows == "region"),
        _scene(scene, memo),
        _march(view),
    )


def _showing(view: View) -> Showing:
    # The GM may have a map open that the players have not been shown.
    if view.map and (view.map.sheet.shown or not view.gm):
        return "map"
    if view.fight or any(not row.out for side in view.sides[1:] for row in side.rows):
        return "battle"
    return "region" if is_in_the_open(view) else "place"


def _order(view: View, shows: Showing) -> Panel:
    left_map = next((each for each in view.maps if each.shown), None) if shows != "map" else None
    context = {"gm": view.gm, "shows": shows, "fight": view.fight, "left_map": left_map}
    return Panel("order", "stage/order.html", context)


def _scene(scene: Scene, memo: Memo) -> Panel:
    view, has_party = scene.view, bool(scene.view.sides[0].rows)
    sides = [side.name for side in view.sides if not side.hidden and any(not row.out for row in side.rows)]
    is_meeting = view.gm and not view.fight and len(sides) > 1
    children = []
    if is_meeting:
        may_end = bool(view.aftermath and view.aftermath.due)
        # A meeting in the wilds has rolled its own surprise and distance.
        if may_end or not (view.next_step and isinstance(view.next_step.command, FightSighting)):
            context = {"sides": sides, "may_end": may_end}
            children.append(Panel("meeting", "stage/meeting.html", context))
    elif view.gm and not view.fight and not (has_party and _has_begun(view)):
        context = {"has_party": has_party, "has_players": len(scene.people) > 1}
        children.append(Panel("first-steps", "stage/first_steps.html", context))
    if has_party and not view.fight:
        children.append(_place(view, _page(view, memo)))
    elif view.fight and view.crawl.here:
        context = {"here": view.crawl.here, "page": _page(view, memo)}
        children.append(Panel("surroundings", "panels/surroundings.html", context))
    needs_character = not view.gm and not any(each in view.cards for each in view.mine)
    return Panel("scene", "stage/scene.html", {"needs_character": needs_character}, tuple(children))


def _has_begun(view: View) -> bool:
    return view.crawl.underground or bool(view.crawl.place) or view.clock.token != "start"


def _page(view: View, memo: Memo) -> Markup:
    if not (view.crawl.here and view.library):
        return Markup()
    return memo(place_page, view.crawl.here, view.crawl.places, view.book, view.library.entries)


def _place(view: View, page: Markup) -> Panel:
    """What changes with every turn is left to other panels, so that the place and its menus are not sent again."""
    crawl, here = view.crawl, view.crawl.here
    elsewhere = [each for each in crawl.elsewhere if each.id in view.cards]
    in_the_open = (view.journey.region or view.journey.on_the_road) and not (crawl.underground or crawl.place)
    may_search = not in_the_open and (not elsewhere or any(each in view.cards for each in crawl.present))
    may_move_on = view.gm and (_has_begun(view) or bool(crawl.destinations or crawl.tables))
    steady = replace(_unlisted(crawl), feet=0, feet_per_turn=0, held_up="", pace="", lights=[], order=[])
    context = {
        "crawl": replace(steady, tables=crawl.tables[:PAGE]),
        "gm": view.gm,
        "title": here.heading if here else crawl.place or view.outdoors.title,
        "outdoors": view.outdoors,
        "page": page,
        "calendar": view.clock.calendar if here and here.memory else None,
        "unfound": [each for each in here.features if each.state != "shown"] if here else [],
        "loot": " · ".join(filter(None, here.loot.splitlines())) if here else "",
        "more_tables": len(crawl.tables) > PAGE,
        "elsewhere": elsewhere,
        "searches": crawl.searches if may_search and _has_begun(view) else [],
        "may_move_on": may_move_on,
    }
    going = {"token": view.clock.token, "may_leave": crawl.may_leave, "may_not_go": crawl.may_not_go}
    buttons = Panel("turn-buttons", "panels/turn_buttons.html", going)
    return Panel("crawl", "panels/crawl.html", context, (buttons,) * may_move_on)


def _unlisted(crawl: CrawlView) -> CrawlView:
    return replace(crawl, places=[], adventures={}, no_destinations=[], may_not_forget={}, tables=[])


def _march(view: View) -> Panel:
    """Under the roster, between fights."""
    if view.fight or not view.sides[0].rows:
        return Panel("march", "panels/march.html", {"crawl": None})
    context = {
        "crawl": _unlisted(view.crawl),
        "gm": view.gm,
        "played": list(view.cards),
        # On a wilderness map there is still the road home, before anything is shared out.
        "way_out": "table" if view.region else "camp",
        "has_site": bool(view.region and view.region.site and view.region.site.is_dungeon),
        "marchers": _marchers(view.crawl.order),
        "untended": [each.id for each in view.crawl.order if each.id not in view.cards],
    }
    return Panel("march", "panels/march.html", context)


def _marchers(order: list[Marcher]) -> list[tuple[str, list[str]]]:
    """Each one's name, and the order if they stepped forward. The first cannot."""
    ids = [each.id for each in order]
    return [
        (each.name, [*ids[: at - 1], each.id, ids[at - 1], *ids[at + 1 :]] if at else [])
        for at, each in enumerate(order)
    ]
