"""A power's figures in words, and how much of it the table plays."""

from collections.abc import Iterable
from typing import Literal

from rules.effects.catalogue import new_condition
from rules.effects.registry import RULES, effects_in
from rules.state.book import Book
from rules.state.effects import Concentrate, Effect, Impose, Power, Ruling, Targets
from rules.table.wording import listed, signed

Played = Literal["all", "part", "none"]
TRIGGERS = {
    "use": "When used",
    "always": "Always",
    "worn": "When put on",
    "hit": "On a hit",
    "kills": "When its hit kills",
    "struck": "When hit",
    "attacks": "After it attacks",
    "round": "Each round",
    "zero_hp": "At 0 HP",
    "arrives": "From the start",
    "met": "When met",
    "called": "When the GM says",
}
_WHEN = {"now": "", "each_round": " each round", "at_end": " when it ends"}
_ON_SAVE = {"none": "", "half": " (half on a save)", "full": " (even on a save)", "only": " (only on a save)"}


def effect_words(book: Book, effect: Effect) -> str:
    chance = f"{effect.chance}% chance of " * (effect.chance < 100)
    save = f" (save against {effect.save})" * bool(effect.save)
    save += f" (up to {_hit_dice(effect.most_hd)} HD)" * bool(effect.most_hd)
    return f"{chance}{RULES[type(effect)].words(book, effect)}{_WHEN[effect.when]}{save}{_ON_SAVE[effect.on_save]}"


def _hit_dice(rating: float) -> str:
    whole, plus = int(rating), round(rating % 1 * 10)
    return f"{whole}" if plus in (0, 8, 9) else f"{whole}+{plus}"


def _whom(targets: Targets) -> list[str]:
    wide = f", {targets.width} ft wide" * bool(targets.width)
    parts = {
        f"{targets.size} ft {'radius' if targets.shape == 'circle' else targets.shape}{wide}": targets.shape,
        f"range {targets.range} ft": targets.range,
        f"up to {targets.most} creatures": targets.most,
        "1 Hit Die a level" if targets.hit_dice == "level" else f"{targets.hit_dice} Hit Dice": targets.hit_dice,
        f"only {' or '.join(targets.only)}": targets.only,
        f"not {' or '.join(targets.never)}": targets.never,
        "under half HP": targets.below_half,
        f"at least {_hit_dice(targets.least_hd)} HD": targets.least_hd,
        f"at most {_hit_dice(targets.most_hd)} HD": targets.most_hd,
        f"or one alone of {_hit_dice(targets.lone_hd)} HD": targets.lone_hd,
    }
    return [words for words, holds in parts.items() if holds]


def power_words(book: Book, power: Power) -> str:
    """Such as "On a hit; save against paralysis; lasts 2d4 turns: Paralysed."."""
    modifier = f" at {signed(power.save_modifier)}" * bool(power.save_modifier)
    lone = f" ({signed(power.lone_save_modifier)} for a lone target)" * bool(power.lone_save_modifier)
    parts = {
        TRIGGERS[power.trigger] + f" with {' or '.join(power.attacks)}" * bool(power.attacks): power.trigger
        not in ("use", "always"),
        f"not {' or '.join(power.unless)}": power.unless,
        f"{power.hits} on one target": power.hits > 1,
        f"on a natural {power.natural} or more": power.natural,
        f"by {power.margin} or more": power.margin,
        f"{power.chance}% of the time": power.chance < 100,
        ", ".join(_whom(power.targets)): _whom(power.targets),
        f"save against {power.save}{modifier}{lone}{' if unwilling' * power.willing}": power.save,
        "takes no action": power.free,
        f"lasts {power.duration}": power.duration,
        f"{power.uses} in all" if power.per == "ever" else f"{power.uses} a {power.per}": power.uses,
    }
    terms = "; ".join(words for words, holds in parts.items() if holds)
    does = listed(filter(None, (effect_words(book, effect) for effect in power.effects)))
    text = ": ".join(filter(None, (terms, does))).rstrip(".")
    return text and f"{text[0].upper()}{text[1:]}."


def _changes_play(book: Book, effect: Effect) -> bool:
    """A label or a timer alone does not."""
    if isinstance(effect, Impose):
        condition = new_condition(book, effect.condition)
        return bool(effect.bars or condition.bars or condition.effects or {"subdued", "exhaustion"} & {*condition.tags})
    return not isinstance(effect, Ruling | Concentrate)


def played(book: Book, powers: Iterable[Power]) -> Played:
    effects = [effect for power in powers for effect in effects_in(book, power)]
    if not any(_changes_play(book, effect) for effect in effects):
        return "none"
    return "part" if any(isinstance(effect, Ruling) for effect in effects) else "all"
