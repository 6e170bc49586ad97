"""Paying and being paid, to the copper, from a purse, the stash or an account at the bank."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from rules.gear.inventory import STASH, holder
from rules.gear.packs import add_coins, in_coins, note_spending, pay, price_text, worth
from rules.refusal import Refusal
from rules.settlements import settlement_here
from rules.state.game import Game
from rules.state.items import Pack
from rules.state.settlements import BankAccount, Settlement
from rules.table.table import Table

RULE = "settlements"
MOST_COPPER = 100_000_000
_COINS = re.compile(r"(\d{1,3}(?:,\d{3})+|\d{1,9}) *([a-z]*)[ ,]*")


class Funds(NamedTuple):
    """The purse, and what it lacks from the account, where there is a bank."""

    holder: str  # a character, or "stash"
    banked: bool = False  # the account alone
    in_hand: bool = False  # the purse alone


def require_settlement(t: Table) -> Settlement:
    """Where the GM overrules, the usual terms of a town hold."""
    here = settlement_here(t.game)
    t.require(here, RULE, "The party is not in a settlement.")
    t.require(not t.game.fight, RULE, "Nobody does business during a fight.")
    t.relied_on.update(("visit", f"settlements/{here.id}") if here else ())
    return here or Settlement(id="", name="This place")


def require_bank(t: Table) -> Settlement:
    here = require_settlement(t)
    t.require(here.bank, "banking", f"{here.name} has no bank.")
    return here


def balance(game: Game, owner: str) -> int:
    return game.accounts[owner].copper if owner in game.accounts else 0


def owner_name(t: Table, owner: str) -> str:
    return "The party" if owner == STASH else t.creature(owner).title


def read_sum(t: Table, text: str) -> int | None:
    """The copper in "1 gp, 5 sp". A bare number is of the everyday coin, and a blank is no sum at all."""
    text, rates, usual = text.strip().lower(), t.system.coins, t.system.price_coin
    if text in ("", "nothing"):
        return 0 if text else None
    parts = [(int(number.replace(",", "")), coin or usual) for number, coin in _COINS.findall(text)]
    bare = len(parts) > 1 and not all(coin for _, coin in _COINS.findall(text))
    if bare or _COINS.sub("", text) or any(coin not in rates for _, coin in parts):
        raise Refusal(f"Write a sum such as “2 {usual}, 5 cp”. The coins are {', '.join(rates)}.")
    if (copper := sum(number * rates[coin] for number, coin in parts)) > MOST_COPPER:
        raise Refusal(f"A sum is {price_text(t, MOST_COPPER)} at most.")
    return copper


def at_hand(game: Game, owner: str) -> int:
    """What can be drawn from an account where the party is."""
    here = settlement_here(game) if balance(game, owner) and not game.fight else None
    return balance(game, owner) if here and here.bank else 0


def _means(t: Table, funds: Funds) -> tuple[int, int]:
    """What can be had from the purse, and from the account."""
    pack = holder(t, funds.holder, controlled=False)[0]
    if funds.banked:
        return 0, balance(t.game, funds.holder)
    return worth(pack.coins, t.system.coins), 0 if funds.in_hand else at_hand(t.game, funds.holder)


def held(t: Table, funds: Funds) -> int:
    return sum(_means(t, funds))


def check_can_pay(t: Table, funds: Funds, copper: int, rule: str) -> None:
    holder(t, funds.holder)
    if funds.banked:
        require_bank(t)
    purse, account = _means(t, funds)
    name = "the stash" if funds.holder == STASH else owner_name(t, funds.holder)
    where = " in the bank" if funds.banked else " with what is in the bank" * bool(account)
    reason = f"That costs {price_text(t, copper)}, and {name} has {price_text(t, purse + account)}{where}."
    t.require(purse + account >= copper, rule, reason)


def set_balance(game: Game, owner: str, copper: int) -> None:
    game.accounts[owner] = BankAccount(copper)
    if not copper:
        del game.accounts[owner]


def pay_from(t: Table, funds: Funds, copper: int, rule: str) -> int:
    """Gives what was paid, which is less only where the GM has overruled an empty purse."""
    check_can_pay(t, funds, copper, rule)
    (purse, account), (pack, owner) = _means(t, funds), holder(t, funds.holder)
    in_coin = min(copper, purse)
    drawn = min(copper - in_coin, account)
    pay(t, pack, in_coin, rule)
    if drawn:
        set_balance(t.game, funds.holder, account - drawn)
    if drawn and not funds.banked:
        text = f"{owner_name(t, funds.holder)} draws {price_text(t, drawn)} from the bank."
        t.say(text, rule="banking", about=owner, working=[f"In the account: {price_text(t, account - drawn)}"])
    return in_coin + drawn


def pay_into(t: Table, funds: Funds, copper: int) -> None:
    """It is no new treasure."""
    pack, creature = holder(t, funds.holder, controlled=False)
    if funds.banked:
        set_balance(t.game, funds.holder, balance(t.game, funds.holder) + copper)
    else:
        add_coins(pack, in_coins(copper, t.system.coins, t.system.price_coin))
        pack.counted += 0 if creature else copper


def swap_coins(t: Table, pack: Pack, given: Mapping[str, int], got: Mapping[str, int]) -> None:
    add_coins(pack, {coin: -number for coin, number in given.items()})
    add_coins(pack, got)
    note_spending(t, pack, worth(given, t.system.coins) - worth(got, t.system.coins))
