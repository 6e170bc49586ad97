import re

from rules.dice import parse
from rules.effects.registry import Landing, effect_rule
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.state.effects import Ruling
from rules.table.durations import span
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
    if not hazard.source:  # a trap has no user
        what = f"{hazard.true_name} on {listed(t.game.creatures[key].title for key in hazard.aimed) or 'nobody'}"
    t.say(f"For you to rule on: {what}. {text}".strip(), rule=hazard.rule, about=landing.target, to=GM_ONLY)


def hand_over(t: Table, landing: Landing, text: str) -> None:
    """For a kind that cannot be played just now, as a door's cannot with no map."""
    hazard, user = landing.hazard, landing.source or landing.target
    lasts = "" if hazard.until is None else f" It lasts {span(t.book, hazard.until - t.now)}."
    chosen = f" Chosen: “{hazard.choice}”." * bool(hazard.choice)
    text = f"For you to rule on: {user.title}'s {hazard.true_name}. {text}{lasts}{chosen}"
    t.say(text, rule=hazard.rule, about=user, to=GM_ONLY)
