"""Who sees a ping on a map."""

from rules.table.table import Person
from vtt.sitting import Sitting


def audience(sitting: Sitting, person: Person, chart: str) -> list[str]:
    """Everyone, on the map that is shown. On one that is being prepared, only GMs, and only from a GM."""
    shown = bool(chart) and chart == sitting.game.atlas.shown
    return [each.seat for each in sitting.company.people if shown or (person.gm and each.gm)]
