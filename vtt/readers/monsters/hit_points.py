"""A list of hit points, in which some may be repeated: 5 (x2), 4 or 2x5, 4."""

import re

_MOST = 100
_ONE = r"(\d{1,4})(?: ?\([x×] ?(\d\d?)\)| ?[x×@] ?(\d{1,3}))?(?![\dd-])"
_LIST = re.compile(rf"{_ONE}(?:(?:[,;/ ] ?| and |, and ){_ONE})*(?: ?hp\b)?(?: each| ea\b)?", re.I)


def hit_points_in(text: str, count: int | None) -> tuple[list[int], str] | None:
    """And the rest of the text. 2x7 is two with 7, unless only the other way gives `count` of them."""
    if not (found := _LIST.match(text)):
        return None
    times_first: list[int] = []
    times_last: list[int] = []
    for first, times, second in re.findall(_ONE, found[0], re.I):
        times_first += [int(second)] * int(first) if second else [int(first)] * int(times or 1)
        times_last += [int(first)] * int(second or times or 1)
    points = times_last if len(times_last) == count != len(times_first) else times_first
    return (points, text[found.end() :]) if all(points) and 0 < len(points) <= _MOST else None
