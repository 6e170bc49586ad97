from rules.effects.registry import Landing, effect_rule
from rules.log import GM_ONLY
from rules.state.effects import Escape
from rules.table.table import Table


@effect_rule(Escape, lambda book, effect: "leaves the fight")
def escape(t: Table, landing: Landing, effect: Escape) -> None:
    hazard, target = landing.hazard, landing.target
    if target.is_character:
        t.say(f"For you to rule on: {target.title} gets away.", rule=hazard.rule, about=target, to=GM_ONLY)
        return
    text = f"{target.title} escapes: {hazard.name}."
    # One that escapes as it falls was never dead, so the line that said so gives way.
    death = next((each for each in t.entries if each.about == target.id and each.kind == "fall"), None)
    if death and target.is_dead:
        death.text, death.rule = text, hazard.rule
    else:
        t.say(text, rule=hazard.rule, about=target, story=True)
    target.fled, target.fall = True, None
