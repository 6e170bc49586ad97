"""The travel drawer: the day's march, food, water, watches and encounters."""

from rules.state.regions import TERRAINS
from rules.travel.weather import SKIES
from rules.visibility.journey import day_view
from rules.visibility.wilds import wilds_view
from vtt.screen.drawers.registry import Context, Opened, drawer

MOST_TABLES = 100
_CHOICES = {
    "grounds": [(each, each.capitalize()) for each in TERRAINS],
    "skies": [(each, each.capitalize()) for each in SKIES],
    "conveyances": [("land", "Over land"), ("water", "With a boat"), ("air", "By air")],
    "veers": [(-1, "Left"), (0, "Not at all"), (1, "Right")],
}


@drawer("travel")
def travel(opened: Opened) -> Context:
    known, tables = opened.known(wilds_view), opened.scene.view.crawl.tables
    in_use = known.roamers.wilds.tables.values() if known.roamers else ()
    listed = [*tables[:MOST_TABLES], *(each for each in tables[MOST_TABLES:] if each[0] in in_use)]
    return _CHOICES | {"day": opened.known(day_view), "wilds": known, "habitat_tables": listed}
