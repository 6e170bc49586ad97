"""Treasure, and the true face of an item."""

import re
from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta

from rules.gear.inventory import amount_of, holder, written_in
from rules.gear.packs import add_coins, check_coins, coins_text, find_item, stow
from rules.gear.wares import ware, ware_named
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.state.items import Item, Truth, Writing
from rules.state.library import MagicItem
from rules.table.command import Bonus, Command, Id, Prose, Words
from rules.table.table import Table
from rules.table.wording import listed

RULE = "identify"
_COINS = re.compile(r"(\d[\d,]{0,10})\s*([a-z]p)", re.I)
_BONUS = re.compile(r"(?<!\w)[+−-]\d\b")
_AFTERTHOUGHT = re.compile(r"\s(?:of|in|with)\s|[,(]", re.I)
_POTION_OR_SCROLL = re.compile(r"\b(?:potion|scroll)\b", re.I)
_ALIKE = dict.fromkeys(("vial", "phial", "flask", "bottle", "elixir", "philtre", "draught"), "potion")
_ALIKE |= dict.fromkeys(("vellum", "parchment", "papyrus", "page"), "scroll")


def _looks_like(t: Table, name: str) -> str:
    """A "notched sword" works as a sword, a "scroll of runes" as a scroll, and a "potion of healing" heals."""
    head, *rest = _AFTERTHOUGHT.split(_BONUS.sub("", name), maxsplit=1)
    words = " ".join([*rest, head]).split()
    tails = (" ".join(words[start:]) for start in range(len(words)))
    alike = _ALIKE.get(words[-1].lower().removesuffix("s"), "") if words else ""
    return next((kind.key for tail in tails if (kind := ware_named(t.book, tail))), alike)


def _truth_in(name: str) -> Truth:
    bonus = _BONUS.search(name)
    return Truth(name[:60], int(bonus[0].replace("−", "-")) if bonus else 0, "cursed" in name.lower())


def _as_seen(t: Table, face: str) -> Item:
    item = written_in(t, face)
    if not item.ware and (kind := ware(t.book, _looks_like(t, item.name))):
        item.ware, item.weight = kind.key, kind.weight
    # Everything found is kept apart, so that what merges and what does not tells nothing.
    item.apart = item.found = True
    return item


def own_item(t: Table, own: MagicItem, face: str = "") -> Item:
    t.relied_on.add(f"library/{own.id}")
    item = _as_seen(t, face or own.face)
    item.truth = Truth(own.name, own.bonus, own.cursed, note=own.note)
    if kind := ware(t.book, own.ware):
        # One potion looks like another, but anyone can tell a sword from a spear.
        item.ware, item.weight = "potion" if kind.kind == "potion" else kind.key, kind.weight
    if item.ware == "potion":
        item.truth.ware = own.ware or _looks_like(t, own.name)
    if own.text:
        item.writing = Writing(own.text, own.language or "Common")
    return item


def _found_item(t: Table, line: str, own: Mapping[str, MagicItem]) -> Item:
    """ "Ash wand = Wand of fear: 12 charges" gives the public face, the true one, and a note or a scroll's spells."""
    face, _, truth = (part.strip() for part in line.partition("="))
    if not face:
        raise Refusal("Write what an item looks like before the = that gives its true name.")
    if prepared := own.get((truth or face).casefold()):
        return own_item(t, prepared, face if truth else "")
    item = _as_seen(t, face)
    if truth:
        true_name, _, note = (part.strip() for part in truth.partition(":"))
        item.truth = _truth_in(true_name)
        if item.ware == "potion":
            item.truth.ware = _looks_like(t, true_name)
        named = note or true_name.partition(" of ")[2]
        if item.ware == "scroll" and (spells := t.system.scroll_spells(t.book, true_name, named)):
            item.writing = Writing(spells=spells)
        else:
            item.truth.note = note[:200]
    elif _BONUS.search(face):
        item.truth = _truth_in(item.name)
        identify(item)
    return item


def find_loot(t: Table, text: str, coins: Mapping[str, int] | None = None) -> None:
    """Into the stash: an item or some coins on each line."""
    purse, items = dict(coins or {}), []
    own = {each.name.casefold(): each for _, each in sorted(t.game.library.items()) if isinstance(each, MagicItem)}
    for line in filter(None, map(str.strip, text.splitlines())):
        if (money := _COINS.fullmatch(line)) and money[2].lower() in t.system.coins:
            purse[money[2].lower()] = purse.get(money[2].lower(), 0) + int(money[1].replace(",", ""))
        else:
            items.append(_found_item(t, line, own))
    check_coins(t, purse)
    found = [coins_text(purse)] * any(purse.values()) + [amount_of(item) for item in items]
    if found:
        t.say(f"Into the stash: {listed(found)}.", story=True)
    add_coins(t.game.stash, purse)
    for item in items:
        stow(t, t.game.stash, item)
        if why := _why_inert(item):
            t.say(f"{item.name} is yours to rule on: {why}.", kind="edit", rule=RULE, to=GM_ONLY)


def _why_inert(item: Item) -> str:
    """For what is meant as a potion or a scroll, and will not work as one."""
    meant = _POTION_OR_SCROLL.search(item.truth.name) if item.truth else None
    if meant and item.ware != meant[0].lower():
        return f"nothing in its name tells players that it is a {meant[0].lower()}"
    return "it names no spell of this campaign's" * bool(meant and item.ware == "scroll" and not item.writing)


def identify(item: Item) -> None:
    if item.truth:
        item.truth.identified, item.glows, item.ware = True, item.truth.magic, item.true_ware


class GiveLoot(Command):
    """Put treasure in the stash. A line is coins ("50 gp"), an item, or "public face = true name: note".

    The true name of one of the library's items gives that item.
    """

    loot: Prose

    def run(self, t: Table) -> None:
        if not self.loot:
            raise Refusal("Write what is found, an item or some coins on each line.")
        find_loot(t, self.loot)


class SetTruth(Command):
    """Say what an item really is, and what is written on it. With nothing given, it is just what it seems."""

    holder: Id
    item: Id
    name: Annotated[str, Meta(max_length=60)] = ""
    bonus: Bonus = 0
    cursed: bool = False
    magic: bool = False
    note: Words = ""
    works_as: Id = ""
    text: Prose = ""
    language: Words = ""

    def run(self, t: Table) -> None:
        item = find_item(holder(t, self.holder)[0], self.item)
        if self.works_as and not ware(t.book, self.works_as):
            raise Refusal("There is no such ware for it to work as.")
        identified = bool(item.truth and item.truth.identified)
        truth = Truth(self.name, self.bonus, self.cursed, self.magic or bool(self.bonus), self.note, self.works_as)
        item.truth = None if truth == Truth(magic=False) else truth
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
