"""Paying and being paid, to the copper, from a purse, the stash or an account at the bank."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.gear.inventory import STASH, holder
from rules.gear.packs import add_coins, in_coins, note_spending, pay, price_text, worth
from rules.settlements import settlement_here
from rules.state.game import Game
from rules.state.items import Pack
from rules.state.settlements import BankAccount, Settlement
from rules.table.table import Table

RULE = "settlements"


class Funds(NamedTuple):
    holder: str  # a character, or "stash"
    banked: bool = False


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


def held(t: Table, funds: Funds) -> int:
    pack, _ = holder(t, funds.holder, controlled=False)
    return balance(t.game, funds.holder) if funds.banked else worth(pack.coins, t.system.coins)


def check_can_pay(t: Table, funds: Funds, copper: int, rule: str) -> None:
    holder(t, funds.holder)
    if funds.banked:
        require_bank(t)
    has, source = held(t, funds), "account" if funds.banked else "stash" if funds.holder == STASH else "purse"
    t.require(has >= copper, rule, f"That costs {price_text(t, copper)}, and the {source} holds {price_text(t, has)}.")


def set_balance(game: Game, owner: str, copper: int) -> None:
    game.accounts[owner] = BankAccount(copper)
    if not copper:
        del game.accounts[owner]


def pay_from(t: Table, funds: Funds, copper: int, rule: str) -> int:
    """Gives what was paid, which is less only where the GM has overruled an empty purse."""
    check_can_pay(t, funds, copper, rule)
    paid = min(copper, held(t, funds))
    if funds.banked:
        set_balance(t.game, funds.holder, balance(t.game, funds.holder) - paid)
    else:
        pack, _ = holder(t, funds.holder)
        pay(t, pack, paid, rule)
    return paid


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
