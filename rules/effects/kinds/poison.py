from rules.effects.registry import Landing, effect_rule
from rules.health.poison import Poison
from rules.state.book import Book
from rules.state.effects import Envenom
from rules.table.table import Table
from rules.table.wording import signed


def _words(book: Book, effect: Envenom) -> str:
    modifier = f", saved against at {signed(effect.modifier)}" * bool(effect.modifier)
    return "lethal poison" + f" after {effect.onset}" * bool(effect.onset) + modifier


@effect_rule(Envenom, _words)
def poison(t: Table, landing: Landing, effect: Envenom) -> None:
    """The campaign's poison rule calls for its own saves."""
    target = landing.target
    dose = Poison([target.id], effect.swallowed, effect.modifier, effect.onset, hidden=landing.secret)
    dose.afflict(t, target, effect.save or "poison")
