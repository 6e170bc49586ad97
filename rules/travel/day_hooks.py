"""The moments of a day in the wilderness, at which other procedures join in."""

from collections.abc import Callable
from typing import NamedTuple

from rules.state.journey import Doing
from rules.state.regions import Hex
from rules.table.table import Table


class Day(NamedTuple):
    doing: Doing
    land: Hex  # where the party really is, which is a secret while it is lost
    believed: Hex  # where it thinks that it is: all that players are told must come from this
    on_road: bool = False
    flying: bool = False


# Each is called once a day, whatever the party is doing. True stops the day there, and the next click takes it up.
Hook = Callable[[Table, Day], bool]

MORNING: list[Hook] = []
ON_THE_MARCH: list[Hook] = []  # halfway through the day's march, rest or hunt
AT_THE_MEAL: list[Hook] = []
AT_NIGHT: list[Hook] = []  # at nightfall, 8 hours before the party wakes. One may let part of the night pass
# Each may refuse to let a day begin or go on.
BEFORE_A_DAY: list[Callable[[Table], None]] = []
