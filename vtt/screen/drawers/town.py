"""The town drawer. Each part has a template in templates/town/, and may add to the context through `PARTS`."""

from collections.abc import Callable

from vtt.screen.drawers.market import market
from vtt.screen.drawers.registry import Context, Opened, drawer

PARTS: list[Callable[[Opened], Context]] = [market]


@drawer("town")
def town(opened: Opened) -> Context:
    return {name: value for part in PARTS for name, value in part(opened).items()}
