"""The figures that a terse stat line gives without labels: HD 3 AC 6 1d8 F3."""

import re

from vtt.readers.monsters.saves import CLASS
from vtt.readers.numbers import DICE

_FIGURE = r"\[?-?\d+(?:[+/-]\d+)?\**\]?(?:'|\")?(?: ?[(\[][^()\[\]]*[)\]])?"
_AFTER_FIGURES = re.compile(rf"{_FIGURE}(?:, {_FIGURE}(?=[,;]|$))*(?:[,;] ?| )", re.I)
_SAVES_AS = re.compile(r"(?:^|(?<= ))(?:[FCMTDEH]|MU)\d\d?(?=[,; ]|$)")
_LEVELLED = re.compile(
    rf"(?:({CLASS}) (\d\d?)|(?:level (\d\d?)|(\d\d?)(?:st|nd|rd|th)[ -]level) ({CLASS}))\b( ?\(\d+ ?hp\))?", re.I
)
_ATTACK = re.compile(rf"(?:\d\d? ?[x×]? )?(?:[^\W\d]+[ /]){{0,4}}\(?(?=\d*d\d|\d-\d){DICE}", re.I)
_NO_ATTACK = re.compile(r"\b(?:[pgesc]p|coins|gems|turns|rounds|days|appear\w*|per|on|in|lair)\b", re.I)
_HOSTS = ("ac", "aac", "hd", "hp", "thac0", "bonus", "move", "morale")


def with_labels(fields: dict[str, str]) -> dict[str, str]:
    """Whatever stands after a field's own figure moves to the field that it belongs to, if that is empty."""
    fields = dict(fields)
    for host in _HOSTS:
        if not (own := _AFTER_FIGURES.match(fields.get(host, ""))):
            continue
        rest = before = fields[host][own.end() :]
        if "hd" not in fields and (found := _LEVELLED.search(rest)):
            kind, level = found[1] or found[5], found[2] or found[3] or found[4]
            fields |= {"hd": level + (found[6] or ""), "class": f"{kind} {level}"}
            fields.setdefault("saves", f"{kind} {level}")
            rest = rest.replace(found[0], "", 1)
        if "saves" not in fields and (found := _SAVES_AS.search(rest)):
            fields["saves"], rest = found[0], rest[: found.start()] + rest[found.end() :]
        rest = rest.strip(",; ")
        if not fields.get("damage") and _ATTACK.match(rest) and not _NO_ATTACK.search(rest.partition("+")[0]):
            if not fields.get("attacks"):
                fields["attacks"], rest = rest, ""
            elif not re.search(DICE, fields["attacks"]):
                fields["damage"], rest = rest, ""
        if rest != before:
            fields[host] = f"{own[0]}{rest}".strip(",; ")
    return fields
