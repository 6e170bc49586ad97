from rules.effects.registry import passive_rule
from rules.state.book import Book
from rules.state.effects import Hurl


def _words(book: Book, effect: Hurl) -> str:
    return f"can be thrown {effect.feet} ft{' by a ' * bool(effect.by)}{' or '.join(effect.by)}, and comes back"


passive_rule(Hurl, _words)
