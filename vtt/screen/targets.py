"""The action bar's list of everyone who can be pointed at."""

from typing import NamedTuple

from rules.visibility.cards import Pick
from rules.visibility.view import Side
from vtt.screen.panel import Panel


class Target(NamedTuple):
    id: str
    name: str
    state: str  # "standing", "down" or "dead"
    hidden: bool


def targets(sides: list[Side], picks: list[Pick]) -> dict[str, list[Target]]:
    """By side, with the party last."""
    states = {pick.id: "standing" if pick.ready else "down" for pick in picks}
    found = {
        side.name: [
            Target(row.id, row.name, states.get(row.id, "dead"), row.hidden)
            for row in side.rows
            if row.id in states or row.state in ("slain", "dead")
        ]
        for side in (*sides[1:], sides[0])
    }
    return {side: rows for side, rows in found.items() if rows}


def targets_panel(sides: dict[str, list[Target]]) -> Panel:
    """Each is a panel of its own, so that a fall sends one."""
    parts = []
    for place, (side, picks) in enumerate(sides.items()):
        chips = tuple(Panel(f"target-{pick.id}", "actions/target.html", {"pick": pick}) for pick in picks)
        parts.append(Panel(f"targets-{place}", "actions/target_side.html", {"place": place, "side": side}, chips))
    return Panel("targets", "actions/targets.html", {}, tuple(parts))
