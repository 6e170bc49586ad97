"""Giving a find its worth as it comes to light."""

import re

from rules.gear.values import true_worth
from rules.gear.written_prices import is_for_each, value_in, without_value
from rules.state.items import Item
from rules.table.table import Table

_DICE = re.compile(r"\b(\d{1,2}d[1-9]\d{0,2}(?:\+\d{1,3})?(?: ?[x×*] ?\d{1,4})?) ?([cegps]p)\b", re.I)
_SEVERAL = re.compile(r"\b(\d{1,6}(?:/\d{1,6}){1,9}) ?([cegps]p)\b", re.I)
# A gem's worth by the highest face of a d20 that gives it.
_GEMS = ((4, 10), (9, 50), (15, 100), (19, 500), (20, 1_000))


def _settled(t: Table, text: str, *, secret: bool) -> str:
    """With its dice rolled, and with "10/50 gp" as a sum."""
    text = _DICE.sub(lambda found: f"{t.roll(found[1], secret=secret).total} {found[2]}", text, count=1)
    return _SEVERAL.sub(lambda found: f"{sum(map(int, found[1].split('/')))} {found[2]} in all", text, count=1)


def _rolled(t: Table, item: Item) -> int:
    if item.ware == "jewellery":
        return t.roll("3d6", secret=True).total * 100
    face = t.roll("1d20", secret=True).total
    return next(price for highest, price in _GEMS if face <= highest)


def price_find(t: Table, item: Item) -> None:
    """Where worth is a secret, it leaves the name. A sum for several is fixed now, so that parting them keeps it."""
    rates, is_secret = t.system.coins, t.book.on("appraising")
    if item.truth and not item.truth.identified:
        told = _settled(t, f"{item.truth.name}: {item.truth.note}", secret=True)
        item.worth = value_in(told, item.count, rates)
    written = _settled(t, item.name, secret=is_secret)
    seeming = value_in(written, item.count, rates)
    if not is_secret:
        if seeming is not None and (written != item.name or not is_for_each(written)):
            item.appraised, item.worth = seeming, seeming if item.worth is None else item.worth
        return
    if seeming is not None:
        item.name, item.worth = without_value(written), seeming if item.worth is None else item.worth
    elif item.ware in ("gem", "jewellery") and not item.truth and not true_worth(item, rates):
        item.worth = _rolled(t, item) * rates[t.system.price_coin]
