"""The drawer for the party's load."""

from rules.gear.carriers import carrier_kinds
from rules.haul.appraising import FEE
from rules.visibility.haul import haul_view
from vtt.screen.drawers.registry import Context, Opened, drawer
from vtt.screen.jinja import named

MOST_VALUABLES = 60


@drawer("haul")
def haul(opened: Opened) -> Context:
    view, known = opened.scene.view, opened.known(haul_view)
    played = [row for row in view.sides[0].rows if row.is_character and not row.out and row.id in view.cards]
    shown = sorted(known.valuables, key=lambda each: bool(each.known))[:MOST_VALUABLES]
    holders = {each.holder: each.holder_name for each in known.valuables}
    return {
        "haul": known,
        "kinds": named(carrier_kinds().values(), "key"),
        "played": played,
        "limits": [each for each in known.shares if any(each.id == row.id for row in played)],
        "valuables": [each for each in known.valuables if each in shown],
        "holders": {key: name for key, name in holders.items() if not name or key in view.cards},
        "fee": FEE,
    }
