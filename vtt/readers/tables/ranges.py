"""The numbers that open a row: 3, 01-05, 96-00, 2 or less, 12+, 25%."""

import re

from rules.state.library import Row

_NUMBER = r"\d{1,4}"
_RANGE = (
    rf"(?:(?P<under><=?|≤|up to )|(?P<over>>=?|≥))? ?(?P<low>-?{_NUMBER})(?:\.0(?!\d))?"
    rf"(?:(?: ?(?:-{{1,2}}|to|\.\.|\+(?=\d+[:.)] )) ?(?P<high>{_NUMBER})(?!d\d))"
    r"|(?P<less> or (?:less|lower|under|below)|-(?=\t|$))"
    rf"|(?P<more> ?\+| or (?:more|higher|over|above)| and up)|(?P<chance> ?%))?"
)
_ROW = re.compile(rf"\(?{_RANGE}(?:[.):\]]{{1,2}}(?!\d)|-(?= )|(?=\s|$))\s*(?:[-:=] )?(?P<text>.*)", re.I)
DIE = re.compile(r"(?<![\w-])\d{0,2}d(?:\d{1,4}|%)(?: ?\+ ?\d?d\d{1,3}|[+-]\d\d?)?(?![\w%])", re.I)


def row_of(line: str) -> Row | None:
    found = _ROW.fullmatch(line)
    if not found:
        return None
    text, low = " ".join(found["text"].split()), _face(found["low"])
    if found["chance"]:
        return Row(None, None, text, chance=low) if 1 <= low <= 100 else None
    if found["under"] or found["less"]:
        return Row(None, low - (found["under"] == "<"), text)
    if found["over"] or found["more"]:
        return Row(low + (found["over"] == ">"), None, text)
    high = _face(found["high"]) if found["high"] else low
    if found["low"] == "00" and high < low:
        low = 0
    return Row(low, 10 if high == 0 < low < 10 else high, text)


def is_range(cell: str) -> bool:
    return bool((row := row_of(cell)) and not row.text)


def _face(digits: str) -> int:
    """Percentile dice show their highest roll as noughts."""
    return {"00": 100, "000": 1000}.get(digits) or int(digits)
