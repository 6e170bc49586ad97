"""Buying, wearing, giving and writing things in."""

import re
from typing import Annotated

from msgspec import Meta

from rules.gear.arms import in_hand, worn
from rules.gear.packs import add_coins, check_coins, coins_text, find_item, new_item, pay, price_text, stow, take
from rules.gear.wares import ware, ware_named, ware_of, wares
from rules.refusal import Refusal
from rules.state.creature import Creature
from rules.state.items import Item, Pack, Ware
from rules.table.command import Amount, Command, Count, Id, Name
from rules.table.table import Table

STASH = "stash"
Weight = Annotated[int, Meta(ge=0, le=99_999)]


def holder(t: Table, holder_id: str, *, controlled: bool = True) -> tuple[Pack, Creature | None]:
    """A character's pack, or the party's stash, which is everyone's."""
    if holder_id == STASH:
        return t.game.stash, None
    creature = t.controlled(holder_id) if controlled else t.creature(holder_id)
    if not creature.is_character:
        raise Refusal("Only characters carry packs.")
    return creature.pack, creature


def _note(t: Table, creature: Creature | None, change: str) -> None:
    if creature:
        t.note_edit(creature, change)
    else:
        t.say(f"The stash: {change}.", kind="edit").speaker = t.actor.name


def amount_of(item: Item) -> str:
    return item.known_name if item.count == 1 else f"{item.known_name} ×{item.count}"


def written_in(t: Table, line: str, count: int = 1, weight: int | None = None) -> Item:
    """An item from its name. One that the shop knows works as that ware; "3 torches" gives its count."""
    if numbered := re.fullmatch(r"([1-9]\d{0,3})\s*[x×]?\s+(.+)", line):
        count, line = int(numbered[1]), numbered[2]
    kind = ware_named(t.book, line) or ware_named(t.book, line.removesuffix("es"))
    item = new_item(t, kind, count) if kind else Item(t.token(), line[:60], count=count)
    item.weight = item.weight if weight is None else weight
    return item


def equip(t: Table, creature: Creature, item: Item) -> None:
    kind = ware_of(t.book, item)
    if kind.kind in ("armour", "shield"):
        t.require(t.system.may_use(t.book, creature, kind), "classes", f"{creature.title} may not wear that.")
        if old := worn(t.book, creature.pack, kind.kind):
            old[0].equipped = False
    elif kind.kind == "weapon":
        held = in_hand(t.book, creature.pack)
        two_handed = any("two_handed" in each.qualities for each in (kind, *(each for _, each in held)))
        for other, _ in held if two_handed else held[1:]:
            other.equipped = False
    item.equipped = True


def acquire(t: Table, creature: Creature, kind: Ware, bundles: int = 1) -> Item:
    item = stow(t, creature.pack, new_item(t, kind, bundles * kind.bundle))
    if kind.kind == "weapon" and not in_hand(t.book, creature.pack):
        item.equipped = True
    elif kind.kind in ("armour", "shield") and not worn(t.book, creature.pack, kind.kind):
        item.equipped = t.system.may_use(t.book, creature, kind)
    return item


class Buy(Command):
    """Buy from the shop. New armour or a first weapon is put on at once."""

    for_players = True
    creature: Id
    ware: Id
    count: Annotated[int, Meta(ge=1, le=99)] = 1

    def run(self, t: Table) -> None:
        pack, creature = holder(t, self.creature)
        kind = ware(t.book, self.ware)
        if not kind or kind.price is None or kind not in wares(t.book) or not creature:
            raise Refusal("The shop does not sell that.")
        pay(t, pack, kind.price * self.count)
        acquire(t, creature, kind, self.count)
        number = self.count * kind.bundle
        what = kind.name if number == 1 else f"{kind.name} ×{number}"
        t.note_edit(creature, f"bought {what} for {price_text(t, kind.price * self.count)}")


class AddItem(Command):
    """Write an item into a pack, or into the stash, without paying."""

    for_players = True
    holder: Id
    name: Name
    count: Count = 1
    weight: Weight | None = None

    def run(self, t: Table) -> None:
        pack, creature = holder(t, self.holder)
        item = written_in(t, self.name, self.count, self.weight)
        _note(t, creature, f"added {amount_of(item)}")
        stow(t, pack, item)


class EditItem(Command):
    """Change an item's name, count or weight. A count of 0 drops it."""

    for_players = True
    holder: Id
    item: Id
    name: Name | None = None
    count: Annotated[int, Meta(ge=0, le=9_999)] | None = None
    weight: Weight | None = None

    def run(self, t: Table) -> None:
        pack, creature = holder(t, self.holder)
        item = find_item(pack, self.item)
        was = amount_of(item)
        if self.count == 0:
            pack.items.remove(item)
            _note(t, creature, f"dropped {was}")
            return
        if self.name and self.name != item.known_name:
            item.name, item.apart = self.name, True
            if item.truth and item.truth.identified:
                item.truth.name = self.name
        item.count = self.count or item.count
        item.weight = item.weight if self.weight is None else self.weight
        _note(t, creature, f"{was} → {amount_of(item)}, weighing {item.weight} each")


class Equip(Command):
    """Wear or wield an item, or put it away."""

    for_players = True
    creature: Id
    item: Id
    on: bool = True

    def run(self, t: Table) -> None:
        creature = t.controlled(self.creature)
        item = find_item(creature.pack, self.item)
        if item.equipped == self.on:
            return
        if self.on:
            equip(t, creature, item)
        else:
            cursed = item.truth and item.truth.cursed and item.truth.identified
            t.require(not cursed, "identify", f"{item.known_name} is cursed, and will not be put away.")
            item.equipped = False
        t.note_edit(creature, f"{'equipped' if self.on else 'put away'} {item.known_name}")


class Give(Command):
    """Hand an item or coins to another character or to "stash", or take them from it."""

    for_players = True
    holder: Id
    to: Id
    item: Id = ""
    count: Count | None = None
    coins: dict[str, Amount] = {}

    def run(self, t: Table) -> None:
        (source, giver), (target, taker) = holder(t, self.holder), holder(t, self.to, controlled=False)
        if source is target:
            raise Refusal("Choose someone else to give it to.")
        check_coins(t, self.coins)
        given = []
        if self.item:
            item = find_item(source, self.item)
            item = take(t, source, item, self.count or item.count)
            given.append(amount_of(item))
            stow(t, target, item)
        if any(self.coins.values()):
            if any(number > source.coins.get(coin, 0) for coin, number in self.coins.items()):
                raise Refusal(f"There is only {coins_text(source.coins)} to give.")
            add_coins(source, {coin: -number for coin, number in self.coins.items()})
            add_coins(target, self.coins)
            given.append(coins_text(self.coins))
        if not given:
            raise Refusal("Choose an item or some coins.")
        names = [each.title if each else "the stash" for each in (giver, taker)]
        t.say(f"From {names[0]} to {names[1]}: {' and '.join(given)}.", kind="edit", about=giver or taker)


class SetCoins(Command):
    """Write in how many of some coins a purse holds."""

    for_players = True
    holder: Id
    coins: dict[str, Amount]

    def run(self, t: Table) -> None:
        pack, creature = holder(t, self.holder)
        check_coins(t, self.coins)
        for coin, number in self.coins.items():
            if number != (was := pack.coins.get(coin, 0)):
                add_coins(pack, {coin: number - was})
                _note(t, creature, f"{coin} {was:,} → {number:,}")
