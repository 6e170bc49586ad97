"""How each kind of effect is played and put into words."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from rules.state.afflictions import Condition, Hazard
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.effects import Effect, Power
from rules.table.table import Table

E = TypeVar("E", bound=Effect)


@dataclass(frozen=True, slots=True)
class Landing:
    """A hazard reaching one creature."""

    hazard: Hazard
    target: Creature
    source: Creature | None
    saved: bool = False
    secret: bool = False  # players are told neither of the save nor of the cause
    power: Power | None = None  # for effects that are played once


class EffectRule(NamedTuple):
    play: Callable[[Table, Landing, Any], None]
    words: Callable[[Book, Any], str]
    once: bool
    roll: Callable[[Table, Hazard, Any], Effect] | None
    check: Callable[[Table, Hazard, Any, list[Creature]], None] | None = None
    end: Callable[[Table, Creature, Condition], None] | None = None
    inside: Callable[[Book, Any], Sequence[Power]] | None = None


RULES: dict[type, EffectRule] = {}


def effect_rule(
    kind: type[E],
    words: Callable[[Book, E], str],
    *,
    once: bool = False,
    roll: Callable[[Table, Hazard, E], E] | None = None,
    check: Callable[[Table, Hazard, E, list[Creature]], None] | None = None,
    end: Callable[[Table, Creature, Condition], None] | None = None,
    inside: Callable[[Book, E], Sequence[Power]] | None = None,
) -> Callable[[Callable[[Table, Landing, E], None]], None]:
    """One that is played `once` lands on the user, not on each target. `roll` throws dice that all targets share.

    `check` refuses a choice beforehand. `end` runs when a condition that carries the effect is lifted. `inside` gives
    the powers that it sets off in turn.
    """

    def register(play: Callable[[Table, Landing, E], None]) -> None:
        RULES[kind] = EffectRule(play, words, once, roll, check, end, inside)

    return register


def passive_rule(kind: type[E], words: Callable[[Book, E], str]) -> None:
    """For a kind that is never played. Rules ask `lasting` for it."""
    RULES[kind] = EffectRule(lambda t, landing, effect: None, words, False, None)


def powers_in(book: Book, power: Power) -> Iterator[Power]:
    """Those of any spell that it casts."""
    for effect in power.effects:
        inside = RULES[type(effect)].inside
        yield from inside(book, effect) if inside else ()


def effects_in(book: Book, power: Power) -> Iterator[Effect]:
    """With those of any spell that it casts, in place of the casting."""
    for effect in power.effects:
        inside = RULES[type(effect)].inside
        yield from (each for inner in inside(book, effect) for each in inner.effects) if inside else (effect,)


def rolled(t: Table, hazard: Hazard, effect: Effect) -> Effect:
    roll = RULES[type(effect)].roll
    return roll(t, hazard, effect) if roll and not effect.lasts else effect


def happens(t: Table, chance: int) -> bool:
    return chance >= 100 or t.roll("1d100", secret=True).total <= chance


def applies(effect: Effect, saved: bool) -> bool:
    return effect.on_save != "none" if saved else effect.on_save != "only"


def land(t: Table, landing: Landing) -> None:
    """Play what happens at once. What lasts is carried by the condition among it."""
    was_dead = landing.target.is_dead
    for effect in landing.hazard.effects:
        if landing.target.is_dead and not was_dead:
            return
        if not effect.lasts and applies(effect, landing.saved) and happens(t, effect.chance):
            RULES[type(effect)].play(t, landing, effect)
