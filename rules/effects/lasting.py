"""The powers and effects that a creature has now, from its nature, its conditions and its gear."""

from collections.abc import Callable, Collection, Iterable, Iterator, Set
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from rules.gear.enchantments import powers_in_use
from rules.gear.wares import ware_of
from rules.state.afflictions import Hazard
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.effects import Damage, Effect, Modify, Power, Trigger
from rules.state.items import Item
from rules.table.system import Blow, Modifier, Weapon

E = TypeVar("E", bound=Effect)
PLAIN_TO_SEE = {"melee", "missile", "fire", "cold", "lightning", "acid", "poison", "breath", "spells", "wands"}


class Origin(NamedTuple):
    """Where a power or an effect comes from."""

    label: str
    secret: bool  # players do not know of it
    item: Item | None = None
    wielded: bool = False  # a weapon's, so it tells only on that weapon's blows


def matches(wanted: Iterable[str], tags: Set[str]) -> bool:
    return any(tags >= set(each.split()) for each in wanted)


def alignment_of(creature: Creature) -> str:
    """None for a monster that may have any of several."""
    possible = getattr(creature.sheet, "alignments", ())
    return getattr(creature.sheet, "alignment", None) or "".join(possible) * (len(possible) == 1)


def means(attacks: Iterable[str]) -> set[str]:
    """An attack's name among a blow's tags, marked so that calling a sword "silver" does not make it so."""
    return {f"with:{word}" for attack in attacks for word in attack.lower().split()}


def powers_of(
    book: Book, creature: Creature, trigger: Trigger, using: Collection[str] = ()
) -> Iterator[tuple[Power, Origin]]:
    """Its own, and those of what it wears or holds, or is `using` for a blow, by their ids."""
    for power in creature.sheet.powers:
        if power.trigger == trigger:
            yield power, Origin(power.name.lower(), not creature.is_character)
    for item in creature.pack.items:
        if not (item.truth or item.id in using):
            continue
        for power in ware_of(book, item).powers if item.id in using else ():
            if power.trigger == trigger:
                yield power, Origin(power.name.lower(), False, item, True)
        if (item.equipped or item.id in using) and item.truth:
            for power in powers_in_use(book, item):
                if power.trigger == trigger:
                    yield power, origin_of(book, item)


def origin_of(book: Book, item: Item) -> Origin:
    unknown = bool(item.truth and not item.truth.identified)
    kind = ware_of(book, item)
    return Origin(item.true_name, unknown, item, bool(kind.damage) or kind.kind == "ammunition")


def lasting(book: Book, creature: Creature, kind: type[E], using: Collection[str] = ()) -> Iterator[tuple[E, Origin]]:
    for condition in creature.conditions:
        for effect in condition.effects:
            if isinstance(effect, kind):
                weapon = Item(condition.weapon, "") if condition.weapon else None
                yield effect, Origin(condition.name.lower(), condition.hidden, weapon, bool(weapon))
    for power, origin in powers_of(book, creature, "always", using):
        for effect in power.effects:
            if isinstance(effect, kind):
                yield effect, origin


def in_play(
    book: Book, creature: Creature, against: Set[str] = frozenset(), blow: Blow | None = None
) -> list[tuple[Modify, Origin]]:
    """The modifiers that count `against` something with those tags, and on that `blow`."""
    if not blow and creature.is_plain:
        return []
    using = (blow.item, blow.ammunition) if blow else ()
    against = {*against, "own_alignment"} if alignment_of(creature) in against else against
    return [
        (effect, origin)
        for effect, origin in lasting(book, creature, Modify, using)
        if (not effect.against or matches(effect.against, against))
        and not matches(effect.unless, against)
        and (not effect.attacks or not against.isdisjoint(means(effect.attacks)))
        and (blow is None or not (origin.wielded and origin.item) or origin.item.id in using)
    ]


def terms(found: Iterable[tuple[Modify, Origin]], figure: Callable[[Modify], int]) -> list[Modifier]:
    """As lines of a roll's working. One that depends on the foe's kind would tell that kind, so it is secret."""
    return [
        Modifier(origin.label, figure(effect), origin.secret or not {*effect.against, *effect.unless} <= PLAIN_TO_SEE)
        for effect, origin in found
        if figure(effect)
    ]


def granted(book: Book, creature: Creature, *, openly: bool = False) -> set[str]:
    found = lasting(book, creature, Modify)
    return {tag for effect, origin in found if not (openly and origin.secret) for tag in effect.grants}


def speed(book: Book, creature: Creature, feet: int) -> int:
    """Feet in a round. Players see how far a character may go, so only what they know of counts."""
    found = [effect for effect, origin in in_play(book, creature) if not (origin.secret and creature.is_character)]
    feet = max([feet, *(effect.move for effect in found)])
    # Two kinds of haste are no faster than one.
    paces = [effect.speed for effect in found]
    for pace in (max([100, *paces]), *(each for each in paces if each < 100)):
        feet = feet * pace // 100
    return feet if creature.can("move") else 0


def infravision(book: Book, creature: Creature, feet: int) -> int:
    return max([feet, *(effect.infravision for effect, origin in in_play(book, creature) if not origin.secret)])


def save_modifiers(book: Book, creature: Creature, hazard: Hazard) -> list[Modifier]:
    types = (effect.type for effect in hazard.effects if isinstance(effect, Damage))
    return terms(
        in_play(book, creature, {hazard.save, hazard.alignment, *hazard.tags, *types} - {""}),
        lambda effect: effect.saves,
    )


def hastened(book: Book, creature: Creature, weapons: list[Weapon]) -> list[Weapon]:
    found = (each for each, origin in in_play(book, creature) if not (origin.secret and creature.is_character))
    times = max((effect.attacks_times for effect in found), default=1)
    return weapons if times == 1 else [replace(each, blows=each.blows * times) for each in weapons]


def strength(book: Book, creature: Creature, score: int) -> int:
    return score + sum(effect.strength for effect, _ in lasting(book, creature, Modify))


def hampered(book: Book, creature: Creature, weapons: list[Weapon]) -> list[Weapon]:
    """Without the limbs that are busy holding someone or that wounds have cost it, and weapons that are stuck."""
    lost = [(effect, origin) for effect, origin in lasting(book, creature, Modify) if effect.loses or effect.hp_a_blow]
    if not lost:
        return weapons
    stuck = {origin.item.id for _, origin in lost if origin.item and origin.wielded}
    found = [effect for effect, origin in lost if not origin.wielded]
    maimed = max(((creature.max_hp - creature.hp) // each.hp_a_blow for each in found if each.hp_a_blow), default=0)
    left = []
    for weapon in (each for each in weapons if stuck.isdisjoint(blow.item for blow in each.blows)):
        blows = weapon.blows[: max(1, len(weapon.blows) - maimed)]
        for effect in found:
            if busy := next((blow for blow in blows if blow.name == effect.loses), None):
                blows.remove(busy)
        fewer = f"; {len(blows)} of {len(weapon.blows)} left" * (blows != weapon.blows)
        left += [replace(weapon, blows=blows, hint=weapon.hint + fewer)] * bool(blows)
    return left
