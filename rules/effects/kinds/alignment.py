from typing import get_args

from rules.effects.kinds.ruling import hand_over
from rules.effects.registry import Landing, effect_rule
from rules.state.bx import Adventurer, Alignment
from rules.state.effects import Realign
from rules.table.table import Table


@effect_rule(Realign, lambda book, effect: "another alignment, at random")
def realign(t: Table, landing: Landing, effect: Realign) -> None:
    target, sheet = landing.target, landing.target.sheet
    if not isinstance(sheet, Adventurer):
        hand_over(t, landing, f"{target.title} takes another alignment.")
        return
    others = [each for each in get_args(Alignment) if each != sheet.alignment]
    sheet.alignment = others[t.roll("1d2", secret=True).total - 1]
    t.say(f"{target.title} is now {sheet.alignment}.", rule=landing.hazard.rule, about=target, story=True)
