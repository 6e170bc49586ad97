"""An item losing its magic, in part or altogether."""

import re

from rules.gear.catalogue import key_called
from rules.gear.wares import ware_of
from rules.state.book import Book
from rules.state.items import Item


def _one_less(name: str, bonus: int) -> str:
    return re.sub(rf"\s*\+\s*{bonus}\b", f" +{bonus - 1}" * (bonus > 1), name, count=1).strip()


def lose_a_plus(item: Item) -> None:
    """With its last goes all of its magic. What players believe of an unknown item stays as it was."""
    truth = item.truth
    assert truth
    truth.name = _one_less(item.true_name, truth.bonus)
    if truth.identified:
        item.name = _one_less(item.name, truth.bonus)
    truth.bonus, truth.key = truth.bonus - 1, key_called(truth.name) or truth.key
    if not truth.bonus:
        item.glows &= not truth.identified
        item.truth = None


def disenchant(book: Book, item: Item) -> None:
    if item.truth and item.truth.identified and item.name == item.true_name:
        item.name = ware_of(book, item).name if item.ware else f"{item.name} (drained)"
    if item.writing and item.ware != "spellbook":
        item.writing.spells = []
    item.truth, item.glows = None, False
