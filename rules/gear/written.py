"""Items and coins from what someone wrote: on a sheet, as loot, or in a file."""

import re
from collections import Counter
from typing import NamedTuple

from rules.gear import names
from rules.gear.catalogue import magic_kinds, read_name, without_charges
from rules.gear.lists import Thing, read_list
from rules.gear.packs import check_coins
from rules.gear.wares import ware, ware_of
from rules.refusal import Refusal
from rules.state.book import Book
from rules.state.items import Item, Truth, Ware, Writing
from rules.state.library import MagicItem
from rules.table.table import Table
from rules.table.wording import listed

MOST_OF_A_KIND, MOST_COINS = 9_999, 100_000_000
_BEFORE_SPELLS = (r":", r"\(", r"\b(?:containing|holding|with|of)\b")
_BESIDE_A_SPELL = re.compile(r"(?i)\(.*|\)|\.$|\b(?:the|spells?|scrolls?|arcane|cleric(?:al)?|magic.user|mu)\b")


class Haul(NamedTuple):
    items: list[Item]
    coins: dict[str, int]
    packed: set[str]  # the ids of items that are not to be put on
    working: list[str]
    remarks: list[str]  # for the GM alone


def read_haul(t: Table, text: str, *, found: bool = False, count: int = 1) -> Haul:
    """What is `found` shows only its face, and never merges. `count` is for things that give no number."""
    haul, coins = Haul([], {}, set(), [], []), Counter[str]()
    t.effort.spend(5 * len(text))
    for thing in read_list(t.book, text, lambda line: _in_library(t, line)):
        number = number_of(t, thing, haul.working) if thing.count else count
        if thing.coin:
            coins[thing.coin] += number
        elif number:
            item = _item(t, thing, found, haul.remarks)
            item.count = number
            haul.items.append(item)
            haul.packed.update([item.id] * thing.packed)
    check_coins(t, coins)
    return haul._replace(coins=dict(+coins))


def number_of(t: Table, thing: Thing, working: list[str], *, secret: bool = False) -> int:
    if thing.count.isdecimal():
        number = int(thing.count)
    else:
        roll = t.roll(thing.count, secret=secret)
        number = max(0, roll.total)
        working.append(f"{thing.name}: {roll}")
    if number > (most := MOST_COINS if thing.coin else MOST_OF_A_KIND):
        raise Refusal(f"“{thing.name[:30]}”: the count may be up to {most:,}.")
    return number


def _item(t: Table, thing: Thing, found: bool, remarks: list[str]) -> Item:
    face, truth = thing.name, thing.truth
    if not t.actor.gm and truth:  # A player has no secret from the table.
        face, truth = f"{face} ({truth})"[:200], ""
    if own := _in_library(t, truth or face):
        return own_item(t, own, face if truth else "")
    item = _as_seen(t, face, found or bool(truth))
    if truth:
        true_name, _, note = (part.strip() for part in truth.partition(":"))
        item.truth = Truth(true_name, cursed="cursed" in truth.lower(), note=note[:200])
        strange = read_truth(t, item, truth)
        if not item.truth.key:
            item.truth.magic = _is_magical(t.book, item, truth)
        remarks.append(_remark(t.book, item, strange))
        return item
    if know_name(t.book, item):
        return item
    if strange := _inscribe(t, item, face):
        remarks.append(f"{item.name} is yours to rule on: this campaign has no spell called {listed(strange)}.")
    if item.writing:
        item.apart, item.writing.opened = True, not found
        if found and not strange:  # The list waits for Read Magic.
            item.name = item.name.partition(":")[0]
    know_bonus(item)
    return item


def _in_library(t: Table, name: str) -> MagicItem | None:
    """A player who guesses a true name learns nothing by it."""
    own = [each for each in t.game.library.values() if isinstance(each, MagicItem)] if t.actor.gm else []
    words = names.words_of(name)
    namesakes = (each for each in own if names.words_of(each.name) == words and "=" not in name)
    signed = (each for each in namesakes if names.bonus_in(each.name) == names.bonus_in(name))
    return max(signed, key=lambda each: each.id, default=None)


def _as_seen(t: Table, face: str, found: bool) -> Item:
    meant = names.meaning(t.book, face)
    item = Item(t.token(), face[:1].upper() + face[1:])
    if kind := meant.ware or (names.guise(t.book, face) if found else None):
        item.ware, item.weight = kind.key, kind.weight
        # Supplies take the shop's name, so as to join their like. A halberd stays a halberd.
        if meant.exact and (_is_supply(kind) or names.is_spelling_of(face, kind.name)):
            item.name = kind.name
    # Everything found is kept apart, so that what merges and what does not tells nothing.
    item.apart = item.found = found
    return item


def _is_supply(kind: Ware) -> bool:
    return kind.bundle > 1 or kind.kind == "potion" or "used_up" in kind.qualities


def know_bonus(item: Item) -> None:
    """A bonus in the name that everyone sees is no secret."""
    if bonus := names.bonus_in(item.name):
        item.truth = Truth(item.name, bonus, "cursed" in item.name.lower(), identified=True)
        item.apart = item.glows = True


def know_name(book: Book, item: Item) -> bool:
    """One of the catalogue's names, where everyone sees it, is no secret. Answers whether it was one."""
    key = read_name(item.name).key
    if key not in magic_kinds(book) or key == item.ware:
        return False
    item.truth = Truth(item.name, names.bonus_in(item.name), identified=True)
    recognise(book, item, item.name)
    item.name, item.ware, item.apart, item.glows = item.truth.name, item.true_ware, True, item.truth.magic
    return True


def recognise(book: Book, item: Item, written: str) -> bool:
    """Make it the catalogue's item of that name, if there is one, with any charges that the words give."""
    assert item.truth
    truth, (key, charges) = item.truth, read_name(written)
    if not (kind := magic_kinds(book).get(key)) or key == item.true_ware:
        return False
    truth.key, truth.magic, truth.cursed = key, kind.magic, truth.cursed or kind.cursed
    truth.bonus = truth.bonus or kind.bonus
    if kind.ware and kind.ware != item.ware and not truth.ware and ware_of(book, item).kind not in names.ARMS:
        truth.ware = kind.ware
    if charges is not None:
        truth.charges, truth.name, truth.note = charges, without_charges(truth.name), without_charges(truth.note)
    return True


def own_item(t: Table, own: MagicItem, face: str = "") -> Item:
    t.relied_on.add(f"library/{own.id}")
    item = _as_seen(t, face or own.face, True)
    item.truth = Truth(own.name, own.bonus, own.cursed, note=own.note, powers=own.powers, users=own.users)
    if own.charges:
        item.truth.charges = t.roll(own.charges, secret=True).total
    if kind := ware(t.book, own.ware):
        # One potion looks like another, but anyone can tell a sword from a spear.
        item.ware, item.weight = "potion" if kind.kind == "potion" else kind.key, kind.weight
        item.truth.ware = own.ware
    if own.text:
        item.writing = Writing(own.text, own.language or "Common")
    read_truth(t, item, own.name)
    return item


def read_truth(t: Table, item: Item, true_name: str) -> list[str]:
    """Fill in what a true name says and the truth does not yet. Gives the spells in it that nobody knows."""
    assert item.truth
    meant, seen = names.meaning(t.book, true_name.partition(":")[0]), ware_of(t.book, item)
    item.truth.bonus = item.truth.bonus or meant.bonus
    # A notched sword stays a sword, though its true name be Wolfsbane.
    if meant.ware and not item.truth.ware and meant.ware.key != item.ware and seen.kind not in names.ARMS:
        item.truth.ware = meant.ware.key
    if recognise(t.book, item, f"{true_name}: {item.truth.note}"):
        return []
    strange = _inscribe(t, item, true_name)
    if item.writing and item.writing.spells and not strange and true_name.endswith(f": {item.truth.note}"):
        item.truth.note = ""
    return strange


def _inscribe(t: Table, item: Item, name: str) -> list[str]:
    """Write into a scroll or a book the spells that its name lists, and give those that this campaign lacks."""
    is_book = item.true_ware == "spellbook" or names.is_book(name)
    if not (is_book or item.true_ware == "scroll") or (item.writing and item.writing.spells):
        return []
    divine = bool(re.search(r"(?i)\b(?:cleric|divine)", name))
    lists = [after for each in _BEFORE_SPELLS for after in re.split(each, name, maxsplit=1, flags=re.I)[1:]]
    for listing in lists if is_book else [*lists, name]:
        spells = {each: key for piece in listing.split(",") for each, key in _spells_in(t, piece, divine).items()}
        if known := [key for key in spells.values() if key]:
            item.writing = item.writing or Writing()
            item.writing.spells = list(dict.fromkeys(known))
            return [each for each, key in spells.items() if not key]
    return []


def _spells_in(t: Table, piece: str, divine: bool) -> dict[str, str]:
    """By name as written. An "and" may be within a name, as in Purify Food and Water, or between two."""

    def key(name: str) -> str:
        plain = _BESIDE_A_SPELL.sub("", name)
        return t.system.spell_called(t.book, name, divine) or t.system.spell_called(t.book, plain, divine)

    piece = piece.strip().removeprefix("and ")
    parts = [piece] if key(piece) else re.split(r" (?:and|&) ", piece)
    return {each.strip(" ()."): key(each) for each in parts if each.strip(" ().")}


def _is_magical(book: Book, item: Item, truth: str) -> bool:
    is_named_arm = ware_of(book, item).kind in names.ARMS and not names.meaning(book, truth).ware
    holds_spells = bool(item.writing and item.writing.spells)
    return holds_spells or names.is_magical(book, truth) or (is_named_arm and not names.has_value(truth))


def _remark(book: Book, item: Item, strange: list[str]) -> str:
    """How a true name was taken, where that may not be what the GM meant."""
    assert item.truth
    seen, meant = ware_of(book, item), ware(book, item.true_ware)
    if strange:
        why = f"this campaign has no spell called {listed(strange)}"
    elif meant and (meant.kind not in (seen.kind, "treasure", "gear") or meant.key == "scroll" != seen.key):
        what = "potion" if meant.kind == "potion" else meant.name.lower()
        why = f"nothing in its name tells players that it is a {what}, so it works as one only once identified"
    elif item.true_ware == "scroll" and "scroll" in item.truth.name.lower() and not (item.writing or item.truth.key):
        why = "it names no spell of this campaign's"
    elif item.truth.key and item.truth.magic:
        return ""
    elif item.truth.bonus and not item.true_ware and not names.is_charm(book, item.truth.name):
        why = "its bonus has no effect until you say what it works as"
    else:
        return f"{item.name} is taken as not magical: {item.truth.name}." * (not item.truth.magic)
    return f"{item.name} is yours to rule on: {why}."


def is_inert(book: Book, item: Item) -> bool:
    """Whether it is known to do nothing. A strange find may be anything, so this goes only by what players know."""
    if item.ware or (item.writing and item.writing.opened):
        return False
    if item.truth and item.truth.identified and (item.truth.key or item.truth.powers):
        return False
    if item.truth and item.truth.identified and item.truth.bonus:
        return not names.is_charm(book, item.known_name)
    return not item.found or names.nearest(book, item.known_name) is not None
