from rules.effects.registry import passive_rule
from rules.state.book import Book
from rules.state.effects import Resist
from rules.table.wording import listed

_HOW = {
    "immune": "immune to",
    "half": "half damage from",
    "tenth": "a tenth of the effect from",
    "less_a_die": "1 less a die from",
    "more_a_die": "1 more a die from",
    "double": "double damage from",
    "fatal": "felled by any wound from",
}


def _words(book: Book, effect: Resist) -> str:
    if effect.to == ("harm",) and effect.unless and effect.how == "immune":
        return f"harmed only by {' or '.join(effect.unless)}"
    things = listed("everything" if each == "harm" else each for each in effect.to)
    return f"{_HOW[effect.how]} {things}" + f", unless {' or '.join(effect.unless)}".replace("with:", "a ") * bool(
        effect.unless
    )


passive_rule(Resist, _words)
