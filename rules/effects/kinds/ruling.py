import re

from rules.dice import parse
from rules.effects.registry import Landing, effect_rule
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.state.effects import Ruling
from rules.table.table import Table
from rules.table.wording import listed

_DICE = re.compile(r"\[([^][]{1,30})\]")


def _thrown(t: Table, written: str) -> str:
    try:
        formula = parse(written)
    except Refusal:
        return f"[{written}]"
    roll = t.roll(formula, secret=True)
    return f"{roll.total} ({written})" if roll.passed is None else f"{'yes' if roll.passed else 'no'} ({written})"


@effect_rule(Ruling, lambda book, effect: f"the GM rules: {_DICE.sub(lambda dice: dice[1], effect.text)}", once=True)
def ruling(t: Table, landing: Landing, effect: Ruling) -> None:
    hazard = landing.hazard
    others = (t.game.creatures[key].title for key in hazard.aimed if key != landing.target.id)
    on, text = listed(others), _DICE.sub(lambda dice: _thrown(t, dice[1]), effect.text)
    what = f"{landing.target.title}'s {hazard.true_name}{f' on {on}' * bool(on)}"
    t.say(f"For you to rule on: {what}. {text}".strip(), rule=hazard.rule, about=landing.target, to=GM_ONLY)
