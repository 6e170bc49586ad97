"""What the GM has written so far, in plain words, or what is wrong with it."""

import re
from typing import Any

import msgspec
from msgspec import Struct

from rules.effects.describing import power_words
from rules.effects.vetting import check_powers
from rules.refusal import Refusal
from rules.state.effects import Damage, Effect, Heal, Power
from rules.table.table import Table


class Preview(Struct, omit_defaults=True):
    words: str = ""
    fault: str = ""
    advice: str = ""


def preview(t: Table, written: Any) -> Preview:
    try:
        power = msgspec.convert(written, Power)
        check_powers(t, [power])
    except msgspec.ValidationError as error:
        return Preview(fault=_plainly(str(error)))
    except Refusal as refusal:
        return Preview(fault=refusal.message)
    return Preview(power_words(t.book, power) if power.effects else "", advice=_advice(power))


def _plainly(error: str) -> str:
    if found := re.fullmatch(r"Expected `array` of length <= (\d+).*", error):
        return f"A list here holds up to {found[1]} things."
    if found := re.fullmatch(r"Expected `str` of length <= (\d+).*", error):
        return f"Keep that to {found[1]} characters."
    return "One of its boxes holds something that it cannot take."


def _advice(power: Power) -> str:
    """For what can be saved, but is unlikely to be what was meant."""
    if not power.effects:
        return "Add an effect to say what it does."
    if power.trigger == "always" and any(_is_instant(effect) for effect in power.effects):
        return "Damage or healing that is always there must come each round. Change its “When”."
    if not power.save and any(effect.on_save in ("half", "only") for effect in power.effects):
        return "An effect depends on a save, but none is chosen."
    return ""


def _is_instant(effect: Effect) -> bool:
    return isinstance(effect, Damage | Heal) and not effect.lasts
