"""The top bar: the time, the light and the round, then the GM's controls or a player's hit points."""

from rules.visibility import View
from rules.visibility.crawl import CrawlView
from vtt.screen.panel import Panel
from vtt.storage.campaigns import Scene


def status_panel(scene: Scene) -> Panel:
    view, my_turn = scene.view, _is_my_turn(scene.view)
    headline = view.fight.headline if view.fight else ""
    if view.fight and my_turn:
        headline = f"Your turn: {view.fight.stage}" if view.fight.stage else "Your turn"
    light, is_low = _light(view.crawl)
    context = {
        "campaign": scene.campaign,
        "gm": view.gm,
        "clock": view.clock,
        "fight": view.fight,
        "headline": headline,
        "my_turn": my_turn,
        "light": light,
        "light_is_low": is_low,
        "next_step": view.next_step,
        "from_orders": view.gm and _is_played_from_orders(scene),
        "won": bool(view.aftermath and view.aftermath.won),
        "mine": [] if view.gm else [view.row(each) for each in view.mine],
    }
    undo = Panel("undo", "panels/undo.html", {"last_step": scene.last_step, "last_undo": scene.last_undo})
    return Panel("status", "panels/status.html", context, (undo,) * view.gm)


def _is_played_from_orders(scene: Scene) -> bool:
    """Then running the round is the thing to press, since a step at a time would leave them unplayed."""
    view, number = scene.view, scene.view.fight.round if scene.view.fight else None
    has_orders = any(each.round == number for each in view.orders.values())
    return bool(has_orders or view.stops or scene.deadline.at or scene.deadline.every_hours)


def _is_my_turn(view: View) -> bool:
    if view.gm or not view.fight or view.fight.phase != "act":
        return False
    cards = (view.cards[each] for each in view.mine if each in view.cards)
    return any(card.mode == "act" and card.may_act for card in cards)


def _light(crawl: CrawlView) -> tuple[str, bool]:
    """The words for the party's lights, led by one that is about to go out, and whether to warn."""
    lit = [each for each in crawl.lights if each.lit]
    if not lit:
        return "No light" if crawl.underground else "", True
    first = next((each for each in lit if each.low), lit[0])
    words = f"{first.name}, {first.left}" if first.left else first.name
    return f"{words} +{len(lit) - 1}" if lit[1:] else words, first.low
