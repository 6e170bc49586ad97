from rules.effects.registry import Landing, effect_rule
from rules.gear.disenchanting import disenchant
from rules.log import EVERYONE, GM_ONLY
from rules.state.effects import Cancel
from rules.table.table import Table


@effect_rule(Cancel, lambda book, effect: "drains one item of its magic for good")
def cancel(t: Table, landing: Landing, effect: Cancel) -> None:
    """With no item chosen, it takes a magical one that the target wears or holds."""
    hazard, target = landing.hazard, landing.target
    packs, wanted = t.game.party_packs(), hazard.choice.rpartition("/")[2]
    chosen = [item for pack in packs for item in pack.items if item.id == wanted]
    in_use = [item for item in target.pack.items if item.equipped and item.truth and item.truth.magic]
    if item := next(iter(chosen or in_use), None):
        to = EVERYONE if item.glows else GM_ONLY
        t.say(f"{item.known_name} has no magic left.", rule=hazard.rule, to=to, secret=[f"It was: {item.true_name}"])
        disenchant(t.book, item)
    else:
        text = f"For you to rule on: {hazard.true_name} drains one item of {target.title}'s."
        t.say(text, rule=hazard.rule, about=target, to=GM_ONLY)
