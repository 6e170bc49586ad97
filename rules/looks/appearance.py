"""How a creature looks. A monster's sheet is never read, so an alias or a disguise gives nothing away."""

from collections.abc import Mapping
from functools import lru_cache
from hashlib import sha256

from rules.looks.names import emblem_for, size_for
from rules.state.creature import Creature
from rules.state.looks import Look

Looks = Mapping[str, Look]
# The emblems that a weapon's name can suggest.
_ARMED = ("archer", "axe", "cleric", "fighter", "guard", "thief", "wizard")


@lru_cache(maxsize=1024)
def look_key(name: str) -> str:
    """A name may hold any character, and a stored thing's key may not."""
    return sha256(" ".join(name.casefold().split()).encode()).hexdigest()[:16]


def _shape_taken(creature: Creature) -> str:
    """As its condition tells everyone: "Polymorphed: wolf"."""
    changed = (each for each in creature.conditions if each.key == "polymorphed" and not each.hidden)
    return next((each.name.partition(": ")[2] for each in changed), "")


def seeming(creature: Creature) -> str:
    """The name that a monster's look goes by."""
    return _shape_taken(creature) or creature.name


def look_named(looks: Looks, name: str) -> Look:
    """With nothing left empty but, perhaps, the picture."""
    given = looks.get(look_key(name)) or Look(name)
    return Look(name, given.picture, given.emblem or emblem_for(name) or "stranger", given.size or size_for(name))


def _by_arms(creature: Creature) -> str:
    held_first = sorted(creature.pack.items, key=lambda item: not item.equipped)
    return next((emblem for item in held_first if (emblem := emblem_for(item.name)) in _ARMED), "person")


def look_of(looks: Looks, creature: Creature, summary: str = "") -> Look:
    """A character's emblem is for the class in their `summary`, or failing that, for their weapon."""
    if not creature.is_character or _shape_taken(creature):
        return look_named(looks, seeming(creature))
    return Look(creature.name, creature.portrait, emblem_for(summary) or _by_arms(creature), 1)


def size_of(looks: Looks, creature: Creature) -> int:
    return 1 if creature.is_character and not creature.conditions else look_of(looks, creature).size
