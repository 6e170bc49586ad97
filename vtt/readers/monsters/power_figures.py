"""Fitting a common power to the figures in a monster's text. What the text does not say stays as it was."""

import re
from collections.abc import Callable
from typing import Any, Literal

from msgspec.structs import replace

from rules.state.effects import Damage, Drain, Effect, Envenom, Heal, Impose, Power, Ruling, Surprise
from vtt.readers.numbers import dice

Fit = Callable[[Power, str], Power]
ELEMENTS = {
    "fire": r"\bfire|\bflam|\bfiery",
    "cold": r"\bcold|\bfrost|\bice\b|\bicy\b",
    "lightning": r"lightning|electric",
    "acid": r"\bacid",
    "gas": r"\bgas\b|chlorine",
}
_DICE = r"(?<![\w.])[1-9]\d?(?:d[1-9]\d?(?:\+\d\b)?|-[1-9]\d?)(?![\d%'])"
_AMOUNT = rf"{_DICE}|(?<![\w.-])[1-9]\d?"
_LENGTH = rf"({_AMOUNT}) (round|minute|turn|hour|day)s?\b"
_A_ROUND = r"(?: ?/ ?| (?:per|each|every|a) )(?:round|rd)\b"
_NUMBERS = {"once": "1", "one": "1", "twice": "2", "two": "2", "thrice": "3", "three": "3", "four": "4", "five": "5"}
_NUMBERS |= {"six": "6", "ten": "10"}
_SHAPES: dict[str, Literal["cone", "line"]] = {"cone": "cone", "line": "line", "cloud": "line"}
_FEET = r"(\d{1,3}) ?(?:'|ft\.?|-?f[eo]{2}t)"
# What a poison may do short of killing: the condition's key or name, and what that bars.
_LESSER = {
    r"\b(?:a?sleep|slumber)": Impose("asleep"),
    r"paraly": Impose("paralysed"),
    r"unconscious": Impose("unconscious"),
    r"\bblind": Impose("blind"),
    r"\bstun": Impose("stunned"),
    r"\b(?:sick|ill\b|nause)": Impose(name="Sick", bars=("attack", "cast")),
}


def in_figures(text: str) -> str:
    return re.sub(rf"\b(?:{'|'.join(_NUMBERS)})\b", lambda word: _NUMBERS[word[0]], text)


def _first(pattern: str, text: str) -> str:
    found = re.search(pattern, text)
    return next(filter(None, found.groups()), "") if found else ""


def _dice(pattern: str, text: str) -> str:
    printed = _first(pattern, text)
    return (dice(printed) or "") if printed and _is_small(printed) else ""


def _is_small(printed: str) -> bool:
    count, _, sides = printed.partition("+")[0].partition("d")
    return not sides or int(count) * int(sides) <= 900


def _length(before: str, text: str) -> str:
    found = re.search(before + _LENGTH, text)
    number = dice(found[1]) if found and _is_small(found[1]) else None
    return f"{number} {found[2]}{'s' * (number != '1')}" if found and number else ""


def _given(**figures: object) -> dict[str, Any]:
    return {name: figure for name, figure in figures.items() if figure}


def _changed(power: Power, kind: type[Effect], **figures: object) -> Power:
    effects = (replace(each, **_given(**figures)) if isinstance(each, kind) else each for each in power.effects)
    return replace(power, effects=tuple(effects))


def _save_modifier(text: str) -> int:
    return int(_first(r"sav(?:e|ing)[^.;]{0,40}?(?<![\w])([+-][1-6])\b(?! (?:penalty )?to.(?:hit|att))", text) or 0)


def as_it_is(power: Power, text: str) -> Power:
    return power


def saved_against(power: Power, text: str) -> Power:
    save = _first(r"sav(?:e|ing throw) (?:vs\.?|versus|against) (poison|death|paralysis|breath|spell|wand)", text)
    power = replace(power, **_given(save=save + "s" * (save in ("spell", "wand"))))
    return replace(power, **_given(save_modifier=_save_modifier(text), duration=_length(r"(?:for |\()", text)))


def poison(power: Power, text: str) -> Power:
    if not any(isinstance(each, Envenom) for each in power.effects):
        return power
    outcome = _first(r"(?:poison|venom|sav(?:e|ing))[^.;)]{0,40}? or (?!be poisoned|by weapon)([^.;)]{3,80})", text)
    if re.search(
        r"(?<!vs )(?<!vs\. )(?<!versus )\bdeath\b(?! ray)|\bdie\b(?! roll)|\bdies\b|kill|fatal|deadly|lethal", text
    ):
        return _changed(power, Envenom, onset=_length(r"(?:in|within|after) ", text), modifier=_save_modifier(text))
    effect: Effect | None = next((each for words, each in _LESSER.items() if re.search(words, text)), None)
    if not effect and (hurt := _dice(rf"({_DICE})(?! (?:round|turn|hour|day))", outcome)):
        effect = Damage(hurt)
    if not effect and not outcome:
        return _changed(power, Envenom, modifier=_save_modifier(text))
    lesser = replace(power, save="poison", tags=("poison",), effects=(effect or Ruling(text=outcome.capitalize()),))
    return saved_against(lesser, text)


def drain(power: Power, text: str) -> Power:
    amount = _first(r"\b([1-4]) (?:\w+ ){0,2}levels?\b", text) or "2" * ("double" in text)
    return _changed(power, Drain, amount=int(amount or 0))


def regeneration(power: Power, text: str) -> Power:
    points = _dice(rf"({_AMOUNT}) ?(?:hp|hit points?|points?)|({_AMOUNT}){_A_ROUND}", text)
    after = int(_first(r"\b([1-9]) rounds? after", text) or 0)
    unless = tuple(each for each in ("fire", "acid") if re.search(rf"\b{each}\b", text))
    return _changed(power, Heal, dice=points, after=after, unless=unless)


def each_round(power: Power, text: str) -> Power:
    return _changed(power, Damage, dice=_dice(rf"({_DICE})(?: [a-z]+){{0,5}}?{_A_ROUND}|({_DICE}) automatic", text))


def hug(power: Power, text: str) -> Power:
    return _changed(power, Damage, dice=_dice(rf"hug[^.;]{{0,40}}?({_DICE})|({_DICE}) hug", text))


def swallow(power: Power, text: str) -> Power:
    natural = _first(r"(?:natural|roll of|on an?) (1[5-9]|20)\b", text)
    margin = _first(r"\b([2-9]) or more", text)
    return replace(each_round(power, text), **_given(natural=int(natural or 0), margin=int(margin or 0)))


def surprise(power: Power, text: str) -> Power:
    return _changed(power, Surprise, surprises=int(_first(r"\b1-([2-5])\b|\b([2-5])[- ]in[- ]6", text) or 0))


def disease(power: Power, text: str) -> Power:
    one_in = int(_first(r"\b1[- ]in[- ]([1-9]\d?)\b", text) or 0)
    chance = int(_first(r"\b([1-9]\d?) ?%", text) or 0) or (one_in and max(1, 100 // one_in))
    return replace(power, **_given(chance=chance))


def breath(power: Power, text: str) -> Power:
    uses = int(_first(r"\b([1-9])(?: times| ?[x×])?(?: (?:a|per|each) | ?/ ?)day", text) or 0)
    power = replace(power, **_given(uses=uses))
    hurt = _dice(rf"(?<!\bon )({_DICE})(?! (?:round|turn|hour|day|time|on )|-in)", text)
    power = _changed(power, Damage, dice=hurt)
    if power.name != "Breath":  # the bestiary's own knows its element and its shape
        return power
    if re.search(r"petrif|to stone", text):
        return replace(power, name="Petrifying breath", text="", save="paralysis", effects=(Impose("petrified"),))
    found = {found.start(): name for name, words in ELEMENTS.items() if (found := re.search(words, text))}
    if element := found[min(found)] if found else "":
        power = replace(_changed(power, Damage, type=element), name=f"{element.capitalize()} breath")
    elif lesser := next((each for words, each in _LESSER.items() if re.search(words, text)), None):
        return saved_against(replace(power, text="", effects=(lesser,)), text)
    return replace(_shaped(power, text), text="")


def _shaped(power: Power, text: str) -> Power:
    # A general account of all three shapes says less than the monster's own line, which names one.
    own = [part for part in re.split(r"[.\n] ", text) if len(set(re.findall("|".join(_SHAPES), part))) == 1]
    for part in sorted(own, key=lambda part: not any(re.search(words, part) for words in ELEMENTS.values())):
        shape = _first(f"({'|'.join(_SHAPES)})", part)
        if size := int(_first(rf"{_FEET} long", part) or _first(rf"{_FEET}(?! wide)", part) or 0):
            width = int(_first(rf"{_FEET} wide", part) or 0) or {"cone": 30, "line": 5, "cloud": 40}[shape]
            return replace(power, targets=replace(power.targets, shape=_SHAPES[shape], size=size, width=width))
    return power
