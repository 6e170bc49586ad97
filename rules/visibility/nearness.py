"""Says on the buttons for a cleave or a rescue who is adjacent, and how far the others are."""

from rules.combat.actions import Cast, Rescue
from rules.combat.attacks import Cleave
from rules.combat.item_use import UseItem
from rules.engine import system_of
from rules.grid.footprints import footprint
from rules.maps.bearings import Bearing, bearing, nearest_cells
from rules.state.game import Game
from rules.table.command import Offer
from rules.visibility.alerts import Alert
from rules.visibility.charts import MapView, TokenView


def _other(offer: Offer) -> str:
    """The creature that a button brings together with the one that its alert is about."""
    match offer.command:
        case Cleave(target=other) | Rescue(helper=other) | UseItem(creature=other) | Cast(creature=other):
            return other
    return ""


def tell_nearness(game: Game, seen: MapView, alerts: list[Alert]) -> None:
    """Only tokens that the reader sees are measured. The nearest come first."""
    chart, distance = game.charts[seen.sheet.id], system_of(game.book).distance

    def under(token: TokenView) -> list[int]:
        """As it is drawn, since the walls that it meets may be unseen."""
        return [token.cell + step for step in footprint(chart.shape, token.size)]

    for alert in alerts:
        if not (subject := seen.token(alert.creature)):
            continue
        offers = alert.offers if alert.kind == "cleave" else alert.rescues
        bearings: dict[int, Bearing] = {}
        for offer in offers:
            if other := seen.token(_other(offer)):
                bearings[id(offer)] = found = bearing(game, chart, *nearest_cells(chart, under(subject), under(other)))
                words = "adjacent" if found.adjacent else f"{distance(found.feet)} away"
                offer.hint = f"{offer.hint}, {words}" if offer.hint else words
        ranks = {key: (not each.adjacent, each.feet) for key, each in bearings.items()}
        offers.sort(key=lambda offer: ranks.get(id(offer), (True, float("inf"))))
