"""A power's own dice, which are as secret as the power is."""

from rules.dice import Roll
from rules.state.afflictions import Hazard
from rules.table.table import Table


def throw(t: Table, hazard: Hazard, label: str, dice: str) -> Roll:
    """The working goes on the line that announced the power."""
    own = not hazard.recurs and (not hazard.unknown or t.actor.gm)
    roll = t.roll(dice, own=own, secret=hazard.unknown, name=f"{hazard.true_name or hazard.name}: {label}")
    if t.entries and roll.faces:
        (t.entries[-1].secret if hazard.unknown else t.entries[-1].working).append(
            f"{label[0].upper()}{label[1:]} {roll}"
        )
    return roll
