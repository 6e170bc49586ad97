"""Putting things into a pack and taking them out."""

from collections.abc import Mapping
from copy import deepcopy

from msgspec.structs import replace

from rules.gear.wares import ware_of
from rules.gear.written_prices import is_for_each, value_in
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.state.items import Item, Pack, Ware
from rules.table.table import Table
from rules.table.wording import figure

MOST_ITEMS = 200
# What play itself puts in a pack goes in past that, so that a full one holds nothing up.
MOST_OVERFULL = 400


class Full(Refusal):
    pass


def new_item(t: Table, ware: Ware, count: int = 1) -> Item:
    return Item(t.token(), ware.name, ware.key, count, weight=ware.weight)


def _stacks(t: Table, item: Item) -> bool:
    """Hand weapons and armour are each their own line, so that each can be in hand or not."""
    ware = ware_of(t.book, item)
    single = ware.kind in ("armour", "shield") or (ware.kind == "weapon" and "melee" in ware.qualities)
    return not single


def _looks_plain(item: Item) -> bool:
    known = (item.truth and item.truth.identified) or (item.writing and item.writing.opened)
    return not (item.apart or item.glows or known)


def _merge(t: Table, stack: Item, item: Item) -> Item:
    if (stack.truth, stack.writing) != (item.truth, item.writing):
        stack.truth, stack.writing = stack.truth or item.truth, stack.writing or item.writing
        text = f"{stack.name}: {stack.count} and {item.count} are now one line, and share its secret."
        t.say(text, kind="edit", to=GM_ONLY)
    stack.count += item.count
    return stack


def stow(t: Table, pack: Pack, item: Item, *, overfill: bool = False) -> Item:
    """What merges goes by what players know, or merging would tell of a secret."""
    if item.ware and _stacks(t, item) and _looks_plain(item):
        for other in pack.items:
            if (other.ware, other.name) == (item.ware, item.name) and _looks_plain(other):
                return _merge(t, other, item)
    if len(pack.items) >= (MOST_OVERFULL if overfill else MOST_ITEMS):
        what = "The stash" if pack is t.game.stash else "A pack"
        raise Full(f"{what} holds {MOST_ITEMS} lines. Drop something first.")
    if any(other.id == item.id for other in pack.items):
        item.id = t.token()
    pack.items.append(item)
    return item


def stow_regardless(t: Table, pack: Pack, item: Item) -> None:
    """For what comes of something that must go on, such as the end of a fight. The log keeps what cannot fit."""
    try:
        stow(t, pack, item, overfill=True)
    except Full:
        truth = [": ".join(filter(None, (item.truth.name, item.truth.note)))] if item.truth else []
        t.say(f"Left behind for lack of room: {item.known_name} ×{item.count}.", kind="edit", secret=truth)


def labels(pack: Pack) -> dict[str, str]:
    """By id. Namesakes are numbered unless players know them to be alike, since one may be a magic one."""
    names = {item.id: item.known_name for item in pack.items}
    if len(set(names.values())) == len(names):
        return names
    kinds: dict[str, list[str]] = {}
    numbers = {}
    for item in pack.items:
        kind, namesakes = item.ware if _looks_plain(item) else item.id, kinds.setdefault(item.known_name, [])
        namesakes += [kind] * (kind not in namesakes)
        numbers[item.id] = namesakes.index(kind) + 1
    return {item.id: item.known_name + f" #{numbers[item.id]}" * (numbers[item.id] > 1) for item in pack.items}


def find_item(pack: Pack, item_id: str) -> Item:
    for item in pack.items:
        if item.id == item_id:
            return item
    raise Refusal("That item is no longer there.")


def _fix_worth(t: Table, item: Item) -> None:
    """Each part of "4 garnets (300 gp in all)" keeps that name, and must not be worth the whole sum."""
    if not is_for_each(item.name):
        each = value_in(item.name, item.count, t.system.coins)
        item.appraised = each if item.appraised is None else item.appraised
        item.worth = each if item.worth is None and not item.truth else item.worth


def take(t: Table, pack: Pack, item: Item, count: int = 1) -> Item:
    if count > item.count:
        raise Refusal(f"There are only {item.count} of those.")
    if count == item.count:
        pack.items.remove(item)
        return replace(item, equipped=False)
    _fix_worth(t, item)
    item.count -= count
    return replace(deepcopy(item), id=t.token(), count=count, equipped=False)


def worth(coins: Mapping[str, int], rates: Mapping[str, int]) -> int:
    return sum(number * rates[coin] for coin, number in coins.items())


def in_coins(copper: int, rates: Mapping[str, int], largest: str) -> dict[str, int]:
    """Change, in the everyday coins up to `largest`."""
    coins = {}
    for coin in ("gp", "sp", "cp"):
        if rates[coin] <= rates[largest]:
            coins[coin], copper = divmod(copper, rates[coin])
    return {coin: number for coin, number in coins.items() if number}


def coins_text(coins: Mapping[str, int]) -> str:
    return ", ".join(f"{figure(number)} {coin}" for coin, number in coins.items() if number) or "nothing"


def price_text(t: Table, copper: int) -> str:
    return coins_text(in_coins(copper, t.system.coins, t.system.price_coin))


def add_coins(pack: Pack, coins: Mapping[str, int]) -> None:
    total = {coin: pack.coins.get(coin, 0) + coins.get(coin, 0) for coin in {**pack.coins, **coins}}
    pack.coins = {coin: number for coin, number in total.items() if number}


def _count_out(coins: Mapping[str, int], copper: int, rates: Mapping[str, int]) -> tuple[dict[str, int], int]:
    """The coins that come nearest without passing it, and what is still owed."""
    paid = {}
    for coin in sorted(coins, key=lambda coin: -rates[coin]):
        paid[coin] = min(coins[coin], copper // rates[coin])
        copper -= paid[coin] * rates[coin]
    return paid, copper


def check_affords(t: Table, pack: Pack, copper: int, rule: str = "shopping") -> None:
    held = worth(pack.coins, t.system.coins)
    t.require(held >= copper, rule, f"That costs {price_text(t, copper)}, and the purse holds {price_text(t, held)}.")


def note_spending(t: Table, pack: Pack, copper: int) -> None:
    """Old coin leaves the stash first. New treasure that is spent from it still earns its XP."""
    if pack is t.game.stash:
        old = min(copper, max(0, pack.counted))
        pack.counted -= old
        pack.sold += copper - old


def pay(t: Table, pack: Pack, copper: int, rule: str = "shopping") -> int:
    """Pay exactly if the purse can, in everyday coin first. Otherwise break the smallest coin that will do.

    Gives what was paid, which is less only where the GM has overruled an empty purse.
    """
    rates, usual = t.system.coins, t.system.price_coin
    check_affords(t, pack, copper, rule)
    owed = min(copper, worth(pack.coins, rates))
    everyday = {coin: number for coin, number in pack.coins.items() if rates[coin] <= rates[usual]}
    paid, short = _count_out(everyday, owed, rates)
    if short:
        paid, short = _count_out(pack.coins, owed, rates)
    add_coins(pack, {coin: -number for coin, number in paid.items()})
    if short:
        broken = min(pack.coins, key=lambda coin: rates[coin])
        add_coins(pack, {broken: -1})
        add_coins(pack, in_coins(rates[broken] - short, rates, usual))
    note_spending(t, pack, owed)
    return owed


def check_coins(t: Table, coins: Mapping[str, int]) -> None:
    if coins.keys() - t.system.coins.keys():
        raise Refusal(f"The coins are {', '.join(t.system.coins)}.")
