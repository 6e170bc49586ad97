"""Numbers and dice as books print them."""

import re

from rules.dice.notation import plain_dice
from rules.refusal import Refusal

# In "1d4 + 5% chance" and "1d4 + 1d4/round", what follows the plus is not part of the dice.
_PLUS = r"(?: ?[+-] ?\d{1,3}(?![\d%]| ?%|d\d|-\d|/r| (?:per|level|point|turn|round)))?"
DICE = rf"(?:\d{{0,3}}d(?:\d{{1,3}}|%)|\d{{1,3}}-\d{{1,3}}(?!\d)){_PLUS}"
_WHOLE = re.compile(r"(\d{1,3}(?:[,. ']\d{3}){1,2}|\d{1,8})(?:[.,]00?)?(?![.,]?\d)")


def dice(text: str) -> str | None:
    try:
        return plain_dice(text.lower().replace(" ", ""))
    except Refusal:
        return None


def whole(text: str) -> tuple[int | None, str]:
    """The number that opens a text, however its thousands are parted, and what is left."""
    found = _WHOLE.match(text)
    return (int(re.sub(r"\D", "", found[1])), text[found.end() :]) if found else (None, text)
