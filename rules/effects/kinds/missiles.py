from msgspec.structs import replace

from rules.effects.registry import Landing, effect_rule, rolled
from rules.health.hazards import expose
from rules.state.book import Book
from rules.state.effects import Damage, Missiles
from rules.table.table import Table

MOST = 20


def _words(book: Book, effect: Missiles) -> str:
    return f"a missile of {effect.dice} damage, and {effect.more} more for every {effect.every} levels after the first"


@effect_rule(Missiles, _words, once=True)
def missiles(t: Table, landing: Landing, effect: Missiles) -> None:
    """The targets take them in turn. All are rolled first, as asking for more would tell that one still stands."""
    hazard = landing.hazard
    count = min(MOST, 1 + effect.more * ((hazard.level - 1) // effect.every))
    one = Damage(effect.dice, effect.type, effect.per_level, on_save=effect.on_save)
    for place, dart in enumerate([rolled(t, hazard, one) for _ in range(count)] if hazard.aimed else ()):
        expose(t, t.game.creatures[hazard.aimed[place % len(hazard.aimed)]], replace(hazard, effects=(dart,), aimed=()))
