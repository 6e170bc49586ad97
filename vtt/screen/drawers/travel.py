"""The travel drawer. Each part has a template in templates/travel/, and may add to the context through `PARTS`."""

from collections.abc import Callable

from vtt.screen.drawers import regions  # noqa: F401
from vtt.screen.drawers.registry import Context, Opened, drawer

PARTS: list[Callable[[Opened], Context]] = []


@drawer("travel")
def travel(opened: Opened) -> Context:
    return {name: value for part in PARTS for name, value in part(opened).items()}
