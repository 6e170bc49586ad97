"""A character as a generator prints it, or as a player types it."""

import re

from vtt.readers.characters import character_from
from vtt.readers.findings import MOST_FINDINGS, Character
from vtt.readers.markup import body_of
from vtt.readers.monsters.saves import CLASS
from vtt.readers.text import unmarked

_SCORE = re.compile(
    r"\b(str|int|wis|dex|con|cha)(?:ength|elligence|dom|terity|stitution|risma)?\b[ \t:=|]{1,6}(\d\d?)\b"
    r"(?: ?\([+-]?\d\)| [+-]\d\b)?",
    re.I,
)
_FIGURES = {
    "name": r"^(?:character )?name: ?([^,;|\n\t]+?)(?=  |[,;|\t]|$)",
    "class": r"(?<!armor )(?<!armour )\bclass: ?([a-z][a-z -]{0,30}?[a-z])(?=  | level|[^a-z -]| [\d(]|$)",
    "level": r"\b(\d\d?)(?:st|nd|rd|th)[ -]level\b|\b(?:level|lvl):? ?(\d\d?)\b",
    "hp": r"\b(?:hp|hit points):? ?(\d+(?:/\d+)?)\b(?!d)|\b(\d+) ?hp\b",
    "ac": r"\b(?:ac|armou?r class):? ?(-?\d\d?)\b(?: ?\[\d+\])?",
    "xp": r"\b(?:xp|experience):? ?(\d[\d,]*)",
    "gold": r"\b(?:gold|gp|money): ?(\d[\d,]*)(?: ?gp)?",
    "alignment": r"\b(?:alignment:? ?)?(lawful|neutral|chaotic)\b",
}
_LISTS = re.compile(
    r"^(?:#+ )?(?:(equipment|gear|inventory|items|weapons?|armou?r)|(spells?(?: known)?|spell ?book))(?::[ \t]*|\n)"
    r"(.*(?:\n(?![^\n]{0,30}:|#).+)*)",
    re.I | re.M,
)
# Only the GM's creatures have morale.
_MORALE = re.compile(r"\b(?:ML|morale)\W{1,4}\d", re.I)


def read_characters(text: str) -> list[Character]:
    """None unless every part of the text is a character, with six abilities and a class."""
    count = sum(found[1].lower() == "str" for found in _SCORE.finditer(text))
    if not 1 <= count <= MOST_FINDINGS + 1 or _MORALE.search(text):
        return []
    text = "\n".join(unmarked(line.strip()) for line in body_of(text).split("\n"))
    cuts = (r"(?im)^(?=name:)", r"(?m)^(?=#{1,2} )", r"(?m)^[-=_]{3,}$", r"\n\n\n", r"\n\n", r"\n")
    ways = ([part for part in re.split(cut, text) if part.strip()] for cut in cuts)
    parts = [text] if count == 1 else next((each for each in ways if len(each) == count), [])
    sheets = [_fields(part) for part in parts]
    return [character_from(each) for each in sheets] if all(sheets) else []


def _fields(text: str) -> dict[str, str]:
    """What is read is taken out of the text, and the rest is the notes."""
    fields = {found[1].lower(): found[2] for found in _SCORE.finditer(text)}
    if len(fields) < 6:
        return {}
    text = _SCORE.sub("", text)
    for gear, _, entries in _LISTS.findall(text):
        field = "gear" if gear else "spells"
        listed = entries.strip().rstrip(".").replace("\n", ", ")
        fields[field] = ", ".join(filter(None, [fields.get(field), listed]))
    text = _LISTS.sub("", text)
    for field, pattern in _FIGURES.items():
        if field == "class" and not re.search(pattern, text, re.I | re.M):
            pattern = rf"\b({CLASS})\b"
        if found := re.search(pattern, text, re.I | re.M):
            fields[field] = next(filter(None, found.groups()))
            level = re.match(r" (\d\d?)\b", text[found.end() :]) if field == "class" else None
            text = f"{text[: found.start()]}\t{'level' * bool(level)}{text[found.end() :]}"
    if "class" not in fields:
        return {}
    first, _, rest = text.strip("\n").partition("\n")
    if "name" not in fields and (name := re.match(r"[# ]*([^\W\d][^\d\t,:(]{0,58}?)(?: the| -)? *(?:[\t,(]|$)", first)):
        fields["name"], text = name[1], f"{first[name.end() :]}\n{rest}"
    lines = (" ".join(line.split()).strip(",;|/ ") for line in text.split("\n"))
    return fields | {"notes": "\n".join(line for line in lines if re.search(r"\w", line))}
