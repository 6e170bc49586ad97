"""Refusing powers that could not be played, when they are written rather than in mid-fight."""

from collections.abc import Iterable

from rules.dice import parse
from rules.refusal import Refusal
from rules.state.effects import Divide, Effect, Power, Summon
from rules.table.durations import is_duration
from rules.table.table import Table

MOST = 999


def tags_in(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(text.lower().replace(",", " ").split()))


def _check_dice(dice: str, *words: str) -> None:
    if dice and dice not in words and parse(dice).term.bounds()[1] > MOST:
        raise Refusal(f"Keep “{dice}” under {MOST + 1:,}.")


def _check_length(text: str) -> None:
    if text and not is_duration(text):
        raise Refusal(f"“{text}” is not a length of time. Try “3 rounds” or “2d4 turns”.")


def _check_save(t: Table, save: str) -> None:
    if save and save not in t.system.saves:
        raise Refusal(f"The saves are: {', '.join(t.system.saves)}.")


def check_effects(t: Table, effects: Iterable[Effect]) -> None:
    """By the names of their fields, so that a new kind is covered."""
    for effect in effects:
        _check_save(t, effect.save)
        if getattr(effect, "dice", None) == "":
            raise Refusal("Give its dice, such as 1d6.")
        _check_dice(getattr(effect, "dice", ""), *["hp"] * hasattr(effect, "per_level"))
        _check_dice(getattr(effect, "extra_damage", ""))
        for length in ("onset", "duration", "weak_for"):
            _check_length(getattr(effect, length, ""))
        if isinstance(effect, Summon):
            _check_dice(effect.count or "none", "level")
        if isinstance(effect, Divide):
            _check_dice(effect.damage or "0")
            _check_dice(effect.count or "0")


def check_powers(t: Table, powers: Iterable[Power]) -> None:
    for power in powers:
        _check_save(t, power.save)
        _check_length(power.duration)
        _check_dice(power.targets.most, "level")
        _check_dice(power.targets.hit_dice, "level")
        check_effects(t, power.effects)


def check_told_apart(powers: Iterable[Power]) -> None:
    """One that is used by choice is chosen by its name."""
    names = [power.name.casefold() for power in powers if power.trigger == "use"]
    if len(names) > 1 and len(set(names) - {""}) < len(names):
        raise Refusal("Give each of its uses a name of its own, so that one can be chosen.")
