"""What immunities, resistances and weaknesses make of something that arrives with some tags."""

from collections.abc import Sequence, Set

from rules.effects.lasting import lasting, matches
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.effects import Resist

HARM = "harm"


def _ways(book: Book, creature: Creature, tags: Set[str]) -> set[str]:
    tags = tags if "magic" in tags else {*tags, "normal"}
    found = lasting(book, creature, Resist)
    return {effect.how for effect, _ in found if matches(effect.to, tags) and not matches(effect.unless, tags)}


def is_immune(book: Book, creature: Creature, tags: Set[str]) -> bool:
    return "immune" in _ways(book, creature, tags)


def mended_by_rest(book: Book, creature: Creature, amount: int, day: int) -> int:
    """An odd point that is halved comes back every other day."""
    ways = _ways(book, creature, {"rest"})
    return 0 if "immune" in ways else (amount + day % 2) // 2 if "half" in ways else amount


def damage_taken(book: Book, creature: Creature, amount: int, tags: Set[str], faces: Sequence[int] = ()) -> int:
    """Like resistances do not add up. No die does less than 1."""
    ways = _ways(book, creature, {*tags, HARM})
    if "immune" in ways:
        return 0
    amount += len(faces) * ("more_a_die" in ways) - sum(face > 1 for face in faces) * ("less_a_die" in ways)
    amount *= 1 + ("double" in ways)
    return max(1, amount // 2 if "half" in ways else amount)
