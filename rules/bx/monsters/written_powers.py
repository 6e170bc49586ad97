"""Powers from the words of a stat block: "bite (1d8 + poison)", "breath (3d6)", "hurt only by silver", "undead"."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.bx.tables.monster_powers import common_powers
from rules.effects.lasting import matches
from rules.effects.resistance import HARM
from rules.state.bx import NaturalAttack
from rules.state.effects import Damage, Drain, Power, Resist, Ruling, Targets

# An attack with one of these names is a power, since no d20 is rolled for it.
NEEDS_NO_ROLL = ("gaze", "breath", "song", "magic", "spell", "group spell", "lightning bolt", "swarm")
WEAPON_IMMUNITY = "Weapon immunity"
_ALSO = {"blood sucking": "blood drain", "bear hug": "hug", "swallow whole": "swallow", "level drain": "energy drain"}

Routines = tuple[tuple[NaturalAttack, ...], ...]


class WrittenAttack(NamedTuple):
    attack: NaturalAttack
    words: Sequence[str]  # what it does besides its damage


def _named(word: str, times: int = 1) -> Power:
    """Words that no common power has are left to the GM. Naming a drain twice drains twice as much."""
    power = common_powers().get(_ALSO.get(word, word))
    if not power:
        return Power(name=word[:60].capitalize(), trigger="hit", effects=(Ruling(),))
    effects = (replace(each, amount=min(times, 20)) if isinstance(each, Drain) else each for each in power.effects)
    return replace(power, effects=tuple(effects))


def _without_a_roll(attack: NaturalAttack, carried: list[Power]) -> Power:
    power = carried[0] if carried else Power()
    if attack.name.lower() == "breath" and not carried:
        power = common_powers()["breath"]
        if attack.damage:
            power = replace(power, text="", effects=(Damage(attack.damage, on_save="half"),))
    else:
        damage = (Damage(attack.damage, on_save="full"),) * bool(attack.damage)
        effects = (*damage, *(effect for each in carried for effect in each.effects))
        power = replace(power, targets=Targets(who="some"), effects=effects[:20] or (Ruling(),))
    tags = (*power.tags, attack.name.lower())
    return replace(power, name=attack.name.capitalize(), trigger="use", attacks=(), tags=tuple(dict.fromkeys(tags)))


def _find(powers: list[Power], name: str) -> int | None:
    return next((place for place, each in enumerate(powers) if name.lower() in each.name.lower()), None)


def _add(powers: list[Power], power: Power, attack: str = "") -> None:
    """One that it has by that name stands, and only spreads to the new attack."""
    place = _find(powers, power.name)
    if place is None:
        powers.append(replace(power, attacks=(attack,)) if attack and power.trigger == "hit" else power)
    elif (had := powers[place]).trigger == "hit" and had.attacks and attack:
        powers[place] = replace(had, attacks=tuple(dict.fromkeys((*had.attacks, attack)))[:20])


def from_attacks(
    written: Iterable[Iterable[WrittenAttack]], had: Iterable[Power]
) -> tuple[Routines, tuple[Power, ...]]:
    """The attacks that are rolled for, and the powers that it `had` with those that the words add."""
    lines = [list(each) for each in written]
    # A line's number is its `weapon`, whichever power had that before.
    numbers = {str(place) for place, line in enumerate(lines) if line}
    routines, powers = [], [replace(each, weapon="") if each.weapon in numbers else each for each in had]
    for place, routine in enumerate(lines):
        rolled, unrolled = [], []
        for attack, words in routine:
            carried = [_named(word, words.count(word)) for word in dict.fromkeys(words)]
            if attack.name.lower() in NEEDS_NO_ROLL:
                _add(powers, _without_a_roll(attack, carried))
                unrolled.append(_find(powers, attack.name))
                continue
            rolled.append(attack)
            for power in carried:
                # A charm that rides on a blow is not one that the monster chooses to use.
                rides = power.trigger == "use" and power.targets.who == "one"
                _add(powers, replace(power, trigger="hit") if rides else power, attack.name)
        routines += [tuple(rolled)] * bool(rolled)
        if not rolled and unrolled and (at := unrolled[0]) is not None:
            powers[at] = replace(powers[at], weapon=str(place))
    return tuple(routines), tuple(powers)


def following_renames(powers: tuple[Power, ...], old: Routines, new: Routines) -> tuple[Power, ...]:
    """A power that rode on the "sting" goes on riding on it when it is called "tail"."""
    was, now = (dict.fromkeys(each.name.lower() for routine in routines for each in routine) for routines in (old, new))
    gone, come = [name for name in was if name not in now], [name for name in now if name not in was]
    if len(gone) != len(come):
        return powers

    def renamed(names: tuple[str, ...]) -> tuple[str, ...]:
        more = (after for before, after in zip(gone, come, strict=True) if matches(names, set(before.split())))
        return tuple(dict.fromkeys((*(name for name in names if name not in gone), *more)))[:20]

    return tuple(replace(each, attacks=renamed(each.attacks)) if each.trigger == "hit" else each for each in powers)


def harmed_only_by(powers: Iterable[Power]) -> tuple[str, ...]:
    effects = (effect for power in powers if power.name == WEAPON_IMMUNITY for effect in power.effects)
    return next((effect.unless for effect in effects if isinstance(effect, Resist)), ())


def with_harmed_only_by(powers: tuple[Power, ...], words: tuple[str, ...]) -> tuple[Power, ...]:
    if words == harmed_only_by(powers):
        return powers
    unless = tuple(word[:60] for word in words[:20])
    immunity = Power(name=WEAPON_IMMUNITY, trigger="always", effects=(Resist(to=(HARM,), unless=unless),))
    return tuple(each for each in powers if each.name != WEAPON_IMMUNITY) + (immunity,) * bool(words)


def with_nature(powers: tuple[Power, ...], tags: Iterable[str], had: Iterable[str] = ()) -> tuple[Power, ...]:
    """The undead's immunities come and go with the tag."""
    undead = common_powers()["undead"]
    if "undead" in had and "undead" not in tags:
        return tuple(each for each in powers if each != undead)
    lacks = "undead" in tags and all(each.name != undead.name for each in powers)
    return powers + (undead,) * lacks
