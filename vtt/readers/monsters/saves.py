"""A monster's saving throws: five figures, one, or a class and level."""

import re

from rules.bx.tables import BASE_CLASSES
from rules.state.bx import Saves

CLASS = r"fighter|fighting[- ]man|cleric|magic[- ]?user|mage|thief|dwarf|elf|halfling"
_CLASSES = {"f": "fighter", "c": "cleric", "m": "magic_user", "t": "thief", "d": "dwarf", "e": "elf", "h": "halfling"}
_AS_CLASS = re.compile(
    rf"(?:as )?({CLASS}|ftr|m-?u|cl|th|dw|[fcmtdeh])[:.]? ?(\d\d?)\b(?![ ,/]+[a-z]+:? ?\d+[ ,/]+[a-z])", re.I
)
_NORMAL_HUMAN = re.compile(r"N[MH]\b|normal (?:hu)?man|F?0\b|0[ -]level\w*(?: human)?", re.I)
_FIVE = re.compile(r"\[?" + r"[ ,;/]+".join([r"([a-z][a-z/ ]{0,30}?)?[:.]? ?([12]?\d)(?!\d)"] * 5) + r"\]?", re.I)
# In the order of B/X. Dolmenwood has doom, ray, hold, blast and spell.
_NAMES = (
    r"death|doom|poison|ppd|^d$",
    r"wand|^r(?:sw|ays?)?$|^w$",
    r"paral|petri|stone|hold|^(?:h|pp?)$",
    r"breath|blast|^bw?$",
    r"spell|^sp?$",
)


def five_saves(text: str) -> tuple[Saves, str] | None:
    """And the rest of the text. Named ones may come in any order."""
    if not (found := _FIVE.match(text)):
        return None
    names, figures = found.groups("")[::2], [max(1, int(each)) for each in found.groups()[1::2]]
    places = [
        next((at for at, words in enumerate(_NAMES) if re.search(words, name.strip(), re.I)), -1) for name in names
    ]
    if any(names) and sorted(places) != list(range(5)):
        return None
    death, wands, paralysis, breath, spells = (figures[places.index(at)] for at in range(5)) if any(names) else figures
    return (death, wands, paralysis, breath, spells), re.sub(r"^,? ?\(\w{1,3}\)\]?", "", text[found.end() :])


def class_saves(text: str) -> tuple[Saves, str] | None:
    if found := _NORMAL_HUMAN.match(text):
        return (14, 15, 16, 17, 18), text[found.end() :]
    if found := _AS_CLASS.match(text):
        return BASE_CLASSES[_CLASSES[found[1][0].lower()]].at(int(found[2])).saves, text[found.end() :]
    return None
