from rules.effects.regeneration import can_regain
from rules.effects.registry import Landing, effect_rule
from rules.effects.resistance import is_immune
from rules.health.damage import heal, heal_by_magic
from rules.state.book import Book
from rules.state.effects import Heal
from rules.table.table import Table


def _words(book: Book, effect: Heal) -> str:
    limits = [f"from {effect.after} rounds after a wound"] * bool(effect.after)
    limits += [f"not {' or '.join(effect.unless)} damage"] * bool(effect.unless)
    return f"heals {effect.dice}" + f" ({'; '.join(limits)})" * bool(limits)


@effect_rule(Heal, _words)
def healing(t: Table, landing: Landing, effect: Heal) -> None:
    hazard, target = landing.hazard, landing.target
    if not hazard.recurs:
        if is_immune(t.book, target, {"healing", *hazard.tags}):
            t.say(f"{target.title}'s wounds do not close.", rule=hazard.rule, about=target)
        else:
            heal_by_magic(t, landing.source or target, target, effect.dice, hazard.rule)
    elif room := can_regain(t, target, effect):
        gained = heal(t, target, min(room, t.roll(effect.dice, secret=hazard.unknown).total))
        text = f"{target.title} regains {gained} HP." if target.is_character else f"{target.title}'s wounds knit."
        line = t.say(text, kind="heal", rule=hazard.rule, about=target, secret=[f"{hazard.true_name}: {gained} HP"])
        line.hp_change = gained if target.is_character else None
