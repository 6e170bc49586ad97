"""The travel drawer. Each part has a template in templates/travel/, and may add to the context through `PARTS`."""

from collections.abc import Callable

from rules.state.regions import TERRAINS
from rules.travel.weather import SKIES
from rules.visibility.journey import day_view
from vtt.screen.drawers import regions  # noqa: F401
from vtt.screen.drawers.registry import Context, Opened, drawer

PARTS: list[Callable[[Opened], Context]] = []
_CHOICES = {
    "grounds": [(each, each.capitalize()) for each in TERRAINS],
    "skies": [(each, each.capitalize()) for each in SKIES],
    "conveyances": [("land", "Over land"), ("water", "With a boat"), ("air", "By air")],
    "veers": [(-1, "Left"), (0, "Not at all"), (1, "Right")],
}


@drawer("travel")
def travel(opened: Opened) -> Context:
    day = _CHOICES | {"day": opened.known(day_view)}
    return day | {name: value for part in PARTS for name, value in part(opened).items()}
