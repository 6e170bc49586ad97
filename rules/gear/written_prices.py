"""Reading a worth out of an item's name."""

import re
from collections.abc import Mapping

from rules.state.items import Worth

_METALS = r"copper|electrum|gold|platinum|silver"
_SUM = re.compile(
    r"[ ,:–—-]*\(?(?:(?:each |together )?(?:worth|valued?)(?: at| about)?:? )?(?:a total of )?"
    r"(?<![\w.,×*+-])(?P<sum>\d{1,3}(?:,\d{3}){1,2}|\d{1,8}) ?"
    rf"(?P<coin>[cegps]\.?p\b\.?|(?:{_METALS})(?: pieces?\b|(?=\)|$| each)))"
    r"(?: each| apiece| in all| in total| total| together| value)?\)?",
    re.I,
)
_OF_THEM_ALL = re.compile(r"total|in all|together", re.I)


def value_in(text: str, count: int, rates: Mapping[str, int]) -> Worth | None:
    """As in "Gem (50 gp)" or "idol worth 1,200 gp". It is for each one, unless the words say otherwise."""
    found = _SUM.search(text)
    if not found or (coin := found["coin"][0].lower() + "p") not in rates:
        return None
    copper = int(found["sum"].replace(",", "")) * rates[coin]
    if is_for_each(text):
        return copper
    return copper / count if copper % count else copper // count


def is_for_each(text: str) -> bool:
    found = _SUM.search(text)
    return not (found and _OF_THEM_ALL.search(found[0]))


def without_value(name: str) -> str:
    found = _SUM.search(name)
    if not found:
        return name
    opened, closed = "(" in found[0], ")" in found[0]
    between = " (" * (opened and not closed) + ")" * (closed and not opened)
    after = name[found.end() :].lstrip(" ,;") if between == " (" else name[found.end() :]
    rest = f"{name[: found.start()]}{between}{after}".strip()
    return rest[:1].upper() + rest[1:] or name
