"""What a monster's text says cannot hurt it."""

import re

from rules.effects.resistance import HARM
from rules.state.effects import Power, Resist
from vtt.readers.monsters.power_figures import ELEMENTS

_THREATS = ELEMENTS | {each: rf"\b{each}" for each in ("poison", "sleep", "charm", "hold", "disease", "fear")}
_THREATS |= {"paralysis": r"paraly", "poison": r"(?<!' )\bpoison"}
_CLAUSE = r"((?:e\.g\.|[^.;]){1,120})"
_IMMUNE = re.compile(
    rf"(?<!not )(?:immun(?:e|ity) (?:to|from)|un(?:harmed|affected) by|not (?:be )?(?:harmed|affected) by) "
    rf"{_CLAUSE}"
    r"|\b(\w+) immunity"
)
_HALF = re.compile(rf"(?:half|1/2) damage from {_CLAUSE}")
_HURT = r"(?:harm|hit|hurt|damag|injur|struck|wound)"
_ONLY = re.compile(
    rf"(?:only (?:be )?{_HURT}\w* (?:by|with)|{_HURT}\w* only (?:by|with)|by all attacks (?:except|but)) {_CLAUSE}"
    r"|((?:silver|magic|\+\d)[\w +]{0,30}?) (?:needed |required )?to (?:be )?hit\b(?! (?:and|roll|human))"
    r"|only ((?:silver|magic)[\w ]{0,30}?) (?:can )?(?:harm|hurt|hit)"
)
_MUNDANE = r"(?:mundane|normal|non-?magical) (?:weapon|damage|attack)"
_NO_MUNDANE = re.compile(rf"(?:immun\w+ to|unharmed by) {_MUNDANE}|{_MUNDANE}s? immunity")
_BUT = re.compile(r"\b(?:but|except|though|however|while|and (?:takes?|suffers?|can|ha(?:s|ve)|is|are))\b")


def without_defences(text: str) -> str:
    """So that "immune to poison" gives it none."""
    return _HALF.sub("", _IMMUNE.sub("", text))


def harmed_only_by(text: str) -> tuple[str, ...]:
    said = " ".join(part for found in _ONLY.findall(text) for part in found)
    means = {"silver": "silver", "magic": r"magic|enchant|\+\d.*weapon|spell"} | ELEMENTS
    found = [name for name, words in means.items() if re.search(words, said.replace("cold iron", ""))]
    return tuple(found or ["magic"] * bool(_NO_MUNDANE.search(text)))


def _threats(pattern: re.Pattern[str], text: str) -> list[str]:
    clauses = [_BUT.split("".join(filter(None, found.groups())))[0] for found in pattern.finditer(text)]
    found = [name for name, words in _THREATS.items() if any(re.search(words, each) for each in clauses)]
    return [f"normal {name}" if re.search(rf"(?:normal|non-?magical) {name}", text) else name for name in found]


def resistances(text: str, had: list[Power]) -> list[Power]:
    """Those that its other powers do not give already."""
    text = re.sub(r"for example[^.]*", "", text)
    effects = [each for power in had for each in power.effects if isinstance(each, Resist)]
    known = {word for each in effects for entry in each.to for word in entry.split() if word != HARM}
    immune, half = ([each for each in _threats(it, text) if each.split()[-1] not in known] for it in (_IMMUNE, _HALF))
    half = [each for each in half if each not in immune]
    return [
        Power(name=name, trigger="always", effects=(effect,))
        for name, effect in (
            ("Immunities", Resist(to=tuple(immune))),
            ("Resistance", Resist(to=tuple(half), how="half")),
        )
        if effect.to
    ]
