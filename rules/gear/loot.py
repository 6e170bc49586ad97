"""Treasure, and the true face of an item."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta

from rules.gear.enchantments import WORN
from rules.gear.inventory import amount_of, holder, remark_on
from rules.gear.packs import add_coins, check_coins, coins_text, find_item, stow, stow_regardless
from rules.gear.pricing import price_find
from rules.gear.wares import ware
from rules.gear.written import read_haul, read_truth
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.state.items import Item, Truth, Writing
from rules.table.command import Bonus, Command, Id, Prose, Words
from rules.table.table import Table
from rules.table.wording import listed

RULE = "identify"


def find_loot(t: Table, text: str, coins: Mapping[str, int] | None = None, *, regardless: bool = False) -> None:
    """Into the stash."""
    check_coins(t, coins or {})
    haul = read_haul(t, text, found=True)
    for item in haul.items:
        price_find(t, item)
    purse = Counter(coins) + Counter(haul.coins)
    found = [coins_text(purse)] * any(purse.values()) + [amount_of(item) for item in haul.items]
    if found:
        t.say(f"Into the stash: {listed(found)}.", working=haul.working, story=True)
    add_coins(t.game.stash, purse)
    for item in haul.items:
        (stow_regardless if regardless else stow)(t, t.game.stash, item)
    remark_on(t, haul)


def identify(item: Item) -> None:
    if item.truth:
        item.truth.identified, item.glows, item.ware = True, item.truth.magic, item.true_ware


class GiveLoot(Command):
    """Put treasure in the stash. A line lists coins ("2d10 gp") and items, or is "public face = true name: note".

    The true name of one of the library's items gives that item.
    """

    loot: Prose

    def run(self, t: Table) -> None:
        if not self.loot:
            raise Refusal("Write what is found, an item or some coins on each line.")
        find_loot(t, self.loot)


class SetTruth(Command):
    """Say what an item really is, and what is written on it. With nothing given, it is just what it seems.

    One of the book's names gives it that item's powers. `renew` restores the uses that it has spent.
    """

    holder: Id
    item: Id
    name: Words = ""
    bonus: Bonus = 0
    cursed: bool = False
    magic: bool = False
    note: Words = ""
    works_as: Id = ""
    text: Prose = ""
    language: Words = ""
    charges: Annotated[int, Meta(ge=0, le=999)] | None = None
    renew: bool = False

    def run(self, t: Table) -> None:
        item = find_item(holder(t, self.holder)[0], self.item)
        if self.works_as and not ware(t.book, self.works_as):
            raise Refusal("There is no such ware for it to work as.")
        identified = bool(item.truth and item.truth.identified)
        was = item.truth or Truth()
        truth = Truth(self.name, self.bonus, self.cursed, self.magic or bool(self.bonus), self.note, self.works_as)
        if self.name or self.magic:
            truth.powers, truth.users = was.powers * (self.name == was.name or not was.key), was.users
            truth.key, truth.charges = (was.key, was.charges) if self.name == was.name or not was.key else ("", None)
        truth.bound = was.bound and self.cursed
        item.truth = None if truth == Truth(magic=False) else truth
        if item.truth and self.name != was.name:
            read_truth(t, item, self.name)
            item.truth.magic |= bool(item.truth.bonus)
        if item.truth and self.charges not in (None, was.charges):
            item.truth.charges = self.charges
        if self.renew:
            item.used = {name: use for name, use in item.used.items() if name == WORN}
        if identified:
            identify(item)
        if self.text or item.writing:
            item.writing = item.writing or Writing()
            item.writing.text, item.writing.language = self.text, self.language or "Common"
        if identified:
            t.say(f"{item.known_name} is changed.", kind="edit", rule=RULE)
        else:
            t.say(f"The truth of {item.name} is noted.", kind="edit", rule=RULE, to=GM_ONLY)


class Identify(Command):
    """Tell the players what an item really is."""

    holder: Id
    item: Id

    def run(self, t: Table) -> None:
        item = find_item(holder(t, self.holder)[0], self.item)
        if not item.truth or item.truth.identified:
            raise Refusal("There is nothing more to know of it.")
        identify(item)
        t.say(f"{item.name} is identified: {item.known_name}.", rule=RULE, story=True)
