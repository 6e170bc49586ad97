"""Cursed items, which cannot be put down.

Players learn of a curse by trying. That try is no refusal, which would leave no trace: it fails where all can see.
"""

from collections.abc import Collection, Iterable

from rules.gear.names import ARMS
from rules.gear.wares import ware_of
from rules.log import GM_ONLY
from rules.state.book import Book
from rules.state.creature import Creature
from rules.state.items import Item
from rules.table.table import Table

RULE = "cursed-items"


def sticks(book: Book, item: Item) -> bool:
    """Arms take hold once they are fought with, and anything else once it is worn."""
    truth = item.truth
    if not (item.equipped and truth and truth.cursed):
        return False
    return truth.bound or truth.identified or ware_of(book, item).kind not in ARMS


def is_known_to_stick(book: Book, item: Item) -> bool:
    return sticks(book, item) and (item.clings or bool(item.truth and item.truth.identified))


def passes_for_plus_one(book: Book, item: Item) -> bool:
    """Cursed armour fools every test until it has been in a fight."""
    return bool(item.truth and item.truth.cursed and not item.truth.bound) and ware_of(book, item).kind in (
        "armour",
        "shield",
    )


def _stuck(t: Table, bearer: Creature | None, items: Iterable[Item]) -> list[Item]:
    return [item for item in items if sticks(t.book, item)] if bearer and not bearer.is_dead else []


def check_may_part(t: Table, bearer: Creature | None, items: Iterable[Item]) -> None:
    """It goes by what players know, even for the GM, since every seat is shown the same card."""
    for item in _stuck(t, bearer, items):
        known = is_known_to_stick(t.book, item)
        t.require(not known, RULE, f"{item.known_name} is cursed, and will not be put away.")


def holds_fast(t: Table, bearer: Creature | None, items: Iterable[Item]) -> bool:
    """Whether a curse that players did not know of shows itself, and stops what they were doing."""
    unknown = [item for item in _stuck(t, bearer, items) if not is_known_to_stick(t.book, item)]
    if not bearer or not unknown or t.overrule:
        return False
    unknown[0].clings = True
    t.say(f"{bearer.title} cannot part with {unknown[0].name.lower()}: it is cursed.", rule=RULE, about=bearer)
    return True


def take_hold(t: Table, bearer: Creature, used: Collection[str]) -> None:
    """In a fight: the armour that is worn, and the weapons that are `used`, by their ids."""
    for item in bearer.pack.items:
        truth = item.truth
        waiting = truth and truth.cursed and item.equipped and not sticks(t.book, item)
        if truth and waiting and (item.id in used or ware_of(t.book, item).kind != "weapon"):
            truth.bound = True
            t.say(f"The curse takes hold of {bearer.title}: {item.true_name}.", rule=RULE, about=bearer, to=GM_ONLY)


def free_from_curse(t: Table, bearer: Creature) -> None:
    """One item, and a known one first. It is still cursed for whoever takes it up again."""
    stuck = sorted(_stuck(t, bearer, bearer.pack.items), key=lambda item: not is_known_to_stick(t.book, item))
    for item in stuck[:1]:
        assert item.truth
        item.equipped = item.truth.bound = False
        t.say(f"{bearer.title} is free of {item.known_name.lower()}.", rule=RULE, about=bearer)
