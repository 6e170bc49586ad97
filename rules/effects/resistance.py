"""What immunities, resistances and weaknesses make of something that arrives with some tags."""

from collections.abc import Sequence, Set

from rules.effects.lasting import lasting, matches
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.effects import Resist

HARM = "harm"
# A blow so monstrous that it gets through whatever magic does.
MIGHTY = "mighty"


def _ways(book: Book, creature: Creature, tags: Set[str]) -> set[str]:
    if creature.is_plain:
        return set()
    tags = tags if "magic" in tags else {*tags, "normal"}
    found = lasting(book, creature, Resist)
    piercing = {*tags, "magic"} if MIGHTY in tags else tags
    return {effect.how for effect, _ in found if matches(effect.to, tags) and not matches(effect.unless, piercing)}


def needs_magic(book: Book, creature: Creature) -> bool:
    return any(HARM in effect.to and "magic" in effect.unless for effect, _ in lasting(book, creature, Resist))


def is_immune(book: Book, creature: Creature, tags: Set[str]) -> bool:
    return "immune" in _ways(book, creature, tags)


def mended_by_rest(book: Book, creature: Creature, amount: int, day: int) -> int:
    """An odd point that is halved comes back every other day. A tenth is one day in ten."""
    ways = _ways(book, creature, {"rest"})
    amount *= "tenth" not in ways or day % 10 == 0
    return 0 if "immune" in ways else (amount + day % 2) // 2 if "half" in ways else amount


def damage_taken(book: Book, creature: Creature, amount: int, tags: Set[str], faces: Sequence[int] = ()) -> int:
    """Like resistances do not add up. No die does less than 1."""
    ways = _ways(book, creature, {*tags, HARM})
    if "immune" in ways:
        return 0
    if "fatal" in ways:
        return max(amount, creature.hp)
    amount += len(faces) * ("more_a_die" in ways) - sum(face > 1 for face in faces) * ("less_a_die" in ways)
    amount *= 1 + ("double" in ways)
    amount //= 10 if "tenth" in ways else 1
    return max(1, amount // 2 if "half" in ways else amount)
