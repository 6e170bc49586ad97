"""Orders and standing orders: their list, and the bar that gives them to a creature that is not at hand."""

from rules.state.creature import PARTY
from rules.visibility.ahead import ahead_of
from vtt.screen.action_bar import bar_panel
from vtt.screen.drawers.registry import Context, Opened, drawer
from vtt.screen.drawers.sheets import subject_row
from vtt.screen.orders import order_list
from vtt.screen.panels import Renderer


@drawer("orders")
def orders(opened: Opened) -> Context:
    """One character's, or those of all whom this seat plays."""
    view = opened.scene.view
    played = [row for side in view.sides for row in side.rows if row.id in view.cards and not row.out]
    rows = [subject_row(opened, played=True)] if opened.subject else played
    return {
        "listed": [(row, order_list(view, row.id)) for row in rows if row.is_character or row.id in view.orders],
        "seconds": [(pick.id, pick.name) for pick in view.targets if pick.side != PARTY and not pick.hidden],
    }


@drawer("order")
def order(opened: Opened) -> Context:
    view, row = opened.scene.view, subject_row(opened, played=True)
    card, ahead = view.cards.get(row.id), opened.known(lambda game, me: ahead_of(game, me, row.id))
    return {"row": row, "card": card and Renderer()(bar_panel(view, card, is_guest=True, ahead=ahead))}
