"""What can be learned of an item: that it is magical, and what it is."""

from rules.gear.curses import passes_for_plus_one
from rules.gear.loot import identify
from rules.gear.wares import ware_of
from rules.state.items import Item
from rules.table.table import Table
from rules.table.wording import listed

RULE = "identify"


def is_known(item: Item, kind: str) -> bool:
    return bool(item.truth and item.truth.identified) or (kind == "magic" and item.glows)


def holds_secret(item: Item, kind: str) -> bool:
    if is_known(item, kind):
        return False
    if kind == "identity":
        return item.truth is not None
    return bool((item.truth and item.truth.magic) or (item.writing and item.writing.spells))


def tell_of_items(t: Table, kind: str, items: list[Item]) -> None:
    """A failure and a plain item read alike."""
    if not items:
        t.say("No magic comes to light." if kind == "magic" else "Nothing more is learned.", rule=RULE)
    elif kind == "magic":
        for item in items:
            item.glows = True
        t.say(f"Magical: {listed(item.name for item in items)}.", rule=RULE, story=True)
    else:
        for item in items:
            if passes_for_plus_one(t.book, item):
                was, item.name, item.glows = item.name, f"{ware_of(t.book, item).name} +1", True
                t.say(f"{was} is identified: {item.name}.", rule=RULE, story=True, secret=[f"Really: {item.true_name}"])
                continue
            identify(item)
            t.say(f"{item.name} is identified: {item.known_name}.", rule=RULE, story=True)
