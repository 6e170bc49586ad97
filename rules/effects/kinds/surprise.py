from rules.effects.registry import passive_rule
from rules.state.book import Book
from rules.state.effects import Surprise
from rules.table.wording import listed, signed


def _words(book: Book, effect: Surprise) -> str:
    parts = {
        f"surprises {effect.surprises} times in 6": effect.surprises,
        f"is surprised {effect.surprised_on} in 6": effect.surprised_on,
        f"{signed(effect.initiative)} initiative": effect.initiative,
        f"always acts {effect.acts}": effect.acts,
    }
    return listed(words for words, holds in parts.items() if holds)


passive_rule(Surprise, _words)
