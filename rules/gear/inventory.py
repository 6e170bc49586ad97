"""Wearing, giving and writing things in."""

from typing import Annotated

from msgspec import Meta

from rules.gear.arms import in_hand, worn
from rules.gear.curses import check_may_part, holds_fast, sticks
from rules.gear.lists import LONGEST_NAME
from rules.gear.names import ARMS, bonus_in, is_ring, meaning, no_effect
from rules.gear.packs import (
    add_coins,
    check_coins,
    coins_text,
    find_item,
    new_item,
    stow,
    take,
    worth,
)
from rules.gear.wares import ware, ware_of
from rules.gear.written import Haul, is_inert, know_bonus, know_name, read_haul
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.state.creature import Creature
from rules.state.items import Item, Pack, Ware
from rules.table.command import Amount, Command, Count, Id
from rules.table.table import Table
from rules.table.wording import listed

STASH, NO_WARE, NAMES = "stash", "none", "item-names"
MOST_RINGS = 2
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


def remark_on(t: Table, haul: Haul, owner: Creature | None = None) -> None:
    """Say what was not understood, so that nobody goes into a fight in armour that does nothing."""
    if inert := [item for item in haul.items if is_inert(t.book, item)]:
        t.say(no_effect(t.book, [item.known_name for item in inert]), kind="edit", rule=NAMES, about=owner)
    for remark in filter(None, haul.remarks):
        t.say(remark, kind="edit", rule="identify", to=GM_ONLY)


def check_may_wear(t: Table, creature: Creature, item: Item) -> None:
    kind = ware_of(t.book, item)
    if kind.kind in ("armour", "shield"):
        t.require(t.system.may_use(t.book, creature, kind), "classes", f"{creature.title} may not wear that.")
    elif is_ring(item.name) and t.book.choice("game") == "bx":
        # By its look, as counting only the magical ones would tell which they are.
        rings = sum(each.equipped and is_ring(each.name) for each in creature.pack.items)
        t.require(rings < MOST_RINGS, "magic-items", f"{creature.title} already wears a ring on each hand.")


def in_the_way(t: Table, creature: Creature, item: Item) -> list[Item]:
    """What must be put away to wear or wield it."""
    kind = ware_of(t.book, item)
    if kind.kind in ("armour", "shield"):
        return [old[0]] if (old := worn(t.book, creature.pack, kind.kind)) else []
    held = in_hand(t.book, creature.pack) if kind.kind == "weapon" else []
    two_handed = any("two_handed" in each.qualities for each in (kind, *(each for _, each in held)))
    return [other for other, _ in (held if two_handed else held[1:])]


def equip(t: Table, creature: Creature, item: Item) -> None:
    check_may_wear(t, creature, item)
    for other in in_the_way(t, creature, item):
        other.equipped = False
    item.equipped = True


def put_on_if_free(t: Table, creature: Creature, item: Item) -> None:
    kind = ware_of(t.book, item)
    if kind.kind == "weapon" and not in_hand(t.book, creature.pack):
        item.equipped = True
    elif kind.kind in ("armour", "shield") and not worn(t.book, creature.pack, kind.kind):
        item.equipped = t.system.may_use(t.book, creature, kind)


def acquire(t: Table, creature: Creature, kind: Ware, bundles: int = 1) -> None:
    put_on_if_free(t, creature, stow(t, creature.pack, new_item(t, kind, bundles * kind.bundle)))


class AddItem(Command):
    """Write items or coins into a pack, or into the stash, without paying: "3 torches, healing potion"."""

    for_players = True
    holder: Id
    name: Annotated[str, Meta(min_length=1, max_length=2_000)]
    count: Count = 1
    weight: Weight | None = None

    def run(self, t: Table) -> None:
        pack, creature = holder(t, self.holder)
        haul = read_haul(t, self.name, count=self.count)
        added = [amount_of(item) for item in haul.items] + [coins_text(haul.coins)] * bool(haul.coins)
        if not added:
            raise Refusal("That comes to nothing. Write an item, such as 3 torches.")
        _note(t, creature, f"added {listed(added)}")
        t.entries[-1].working += haul.working
        add_coins(pack, haul.coins)
        for item in haul.items:
            item.weight = item.weight if self.weight is None else self.weight
            stow(t, pack, item)
        remark_on(t, haul, creature)


class EditItem(Command):
    """Change an item's name, count or weight, or the `ware` that it works as ("none" for nothing).

    A count of 0 drops it.
    """

    for_players = True
    holder: Id
    item: Id
    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)] | None = None
    count: Annotated[int, Meta(ge=0, le=9_999)] | None = None
    weight: Weight | None = None
    ware: Id = ""

    def check_allowed(self, t: Table) -> None:
        pack, creature = holder(t, self.holder)
        check_may_part(t, creature, self.put_away(find_item(pack, self.item)))

    def put_away(self, item: Item) -> list[Item]:
        return [item] * (self.count == 0 or self.ware not in ("", item.ware or NO_WARE))

    def run(self, t: Table) -> None:
        pack, creature = holder(t, self.holder)
        item = find_item(pack, self.item)
        if holds_fast(t, creature, self.put_away(item)):
            return
        was, worked_as = amount_of(item), item.ware
        if self.count == 0:
            pack.items.remove(item)
            _note(t, creature, f"dropped {was}")
            return
        renamed = bool(self.name and self.name != item.known_name)
        if renamed:
            self.rename(t, creature, item)
        if self.ware:
            if self.ware != NO_WARE and not ware(t.book, self.ware):
                raise Refusal("There is no such ware for it to work as.")
            t.require(t.actor.gm or not (item.found and worked_as), NAMES, "The GM says what a find works as.")
            _work_as(t, creature, item, ware(t.book, self.ware))
        item.count = self.count or item.count
        item.weight = item.weight if self.weight is None else self.weight
        now = f", working as {ware_of(t.book, item).name.lower() if item.ware else 'nothing'}"
        change = " → ".join(dict.fromkeys((was, amount_of(item))))
        _note(t, creature, f"{change}{now * (item.ware != worked_as)}, weighing {item.weight} each")
        if renamed or (item.ware != worked_as and not (item.truth and item.truth.identified)):
            self.take_bonus(t, creature, item)

    def rename(self, t: Table, creature: Creature | None, item: Item) -> None:
        """A sword called Wolfsbane is still a sword, and one called Mace is a mace."""
        item.name, item.apart = self.name or item.name, True
        if item.truth and item.truth.identified:
            item.truth.name = item.name
        meant, old = meaning(t.book, item.name), ware(t.book, item.ware)
        if (
            meant.ware
            and not sticks(t.book, item)
            and (not old or (meant.exact and meant.ware.kind == old.kind and not item.found))
        ):
            _work_as(t, creature, item, meant.ware)

    def take_bonus(self, t: Table, creature: Creature | None, item: Item) -> None:
        if t.actor.gm and not item.truth and know_name(t.book, item):
            return
        bonus = bonus_in(item.known_name)
        if bonus and item.truth and item.truth.identified:
            item.truth.bonus = bonus
        elif bonus and t.actor.gm and not item.truth:
            know_bonus(item)
        elif bonus:  # The same with a secret as without one, or a new name would test for it.
            t.say(
                f"{item.name}: a new name gives no bonus. The GM can set it.", kind="edit", rule=NAMES, about=creature
            )


def _work_as(t: Table, creature: Creature | None, item: Item, kind: Ware | None) -> None:
    if item.ware == (kind.key if kind else ""):
        return
    item.ware, item.weight, item.apart = kind.key if kind else "", kind.weight if kind else 0, True
    if item.truth and item.truth.identified:
        item.truth.ware = ""
    if kind and kind.kind in ARMS:
        item.equipped = False
        if creature:
            put_on_if_free(t, creature, item)


class Equip(Command):
    """Wear or wield an item, or put it away."""

    for_players = True
    creature: Id
    item: Id
    on: bool = True

    def check_allowed(self, t: Table) -> None:
        creature = t.controlled(self.creature)
        item = find_item(creature.pack, self.item)
        if self.on and not item.equipped:
            check_may_wear(t, creature, item)
        check_may_part(t, creature, self.put_away(t, creature, item))

    def put_away(self, t: Table, creature: Creature, item: Item) -> list[Item]:
        return [] if item.equipped == self.on else in_the_way(t, creature, item) if self.on else [item]

    def run(self, t: Table) -> None:
        creature = t.controlled(self.creature)
        item = find_item(creature.pack, self.item)
        if item.equipped == self.on or holds_fast(t, creature, self.put_away(t, creature, item)):
            return
        if self.on:
            equip(t, creature, item)
        else:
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

    def check_allowed(self, t: Table) -> None:
        pack, giver = holder(t, self.holder)
        check_may_part(t, giver, [item for item in pack.items if item.id == self.item])

    def run(self, t: Table) -> None:
        (source, giver), (target, taker) = holder(t, self.holder), holder(t, self.to, controlled=False)
        if source is target:
            raise Refusal("Choose someone else to give it to.")
        check_coins(t, self.coins)
        given = []
        if self.item:
            item = find_item(source, self.item)
            if holds_fast(t, giver, [item]):
                return
            item = take(t, source, item, self.count or item.count)
            given.append(amount_of(item))
            stow(t, target, item)
        if any(self.coins.values()):
            if any(number > source.coins.get(coin, 0) for coin, number in self.coins.items()):
                raise Refusal(f"There is only {coins_text(source.coins)} to give.")
            add_coins(source, {coin: -number for coin, number in self.coins.items()})
            add_coins(target, self.coins)
            if not (giver and taker):
                t.game.stash.counted += worth(self.coins, t.system.coins) * (1 if giver else -1)
            given.append(coins_text(self.coins))
        if not given:
            raise Refusal("Choose an item or some coins.")
        names = [each.title if each else "the stash" for each in (giver, taker)]
        t.say(f"From {names[0]} to {names[1]}: {' and '.join(given)}.", kind="edit", about=giver or taker)


class SetCoins(Command):
    """Write in how many of some coins a purse holds. With `was`, only if it still holds that many."""

    for_players = True
    holder: Id
    coins: dict[str, Amount]
    was: dict[str, Amount] = {}

    def run(self, t: Table) -> None:
        pack, creature = holder(t, self.holder)
        check_coins(t, self.coins)
        for coin, number in self.coins.items():
            if (held := pack.coins.get(coin, 0)) not in (number, self.was.get(coin, held)):
                raise Refusal(f"The purse changed to {held:,} {coin} while you were typing. Choose which to keep.")
        for coin, number in self.coins.items():
            if number != (was := pack.coins.get(coin, 0)):
                add_coins(pack, {coin: number - was})
                _note(t, creature, f"{coin} {was:,} → {number:,}")
        pack.counted = min(pack.counted, worth(pack.coins, t.system.coins))
