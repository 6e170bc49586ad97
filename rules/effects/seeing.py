"""Who can see whom, for all the conditions on either."""

from rules.effects.lasting import granted
from rules.state.afflictions import Condition
from rules.state.creature import Creature
from rules.state.effects import Faculty
from rules.table.table import Table

# The tag of a darkness that infravision sees through.
UNLIT = "unlit"


def _has_infravision(t: Table, creature: Creature) -> bool:
    if creature.is_character:
        return bool(t.system.infravision(t.book, creature))
    return "human" not in t.system.kinds(t.book, creature)


def _bars(t: Table, viewer: Creature, bearer: Creature, faculty: Faculty) -> list[Condition]:
    return [
        each
        for each in bearer.conditions
        if faculty in each.bars
        and not (UNLIT in each.tags and _has_infravision(t, viewer))
        and not ("invisibility" in each.tags and "see_invisible" in granted(t.book, viewer))
    ]


def sight_bar(t: Table, viewer: Creature, target: Creature | None = None) -> Condition | None:
    """What blinds the viewer, or hides the target from it. An open condition comes ahead of a hidden one."""
    found = _bars(t, viewer, viewer, "see") + (_bars(t, viewer, target, "be_seen") if target else [])
    return min(found, key=lambda each: each.hidden, default=None)
