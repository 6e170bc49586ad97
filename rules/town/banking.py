"""The money-changer and the bank."""

from collections.abc import Mapping

from rules.gear.funds import (
    Funds,
    balance,
    check_can_pay,
    held,
    owner_name,
    pay_from,
    pay_into,
    require_bank,
    require_settlement,
    set_balance,
    swap_coins,
)
from rules.gear.inventory import holder
from rules.gear.packs import check_coins, coins_text, in_coins, price_text, worth
from rules.refusal import Refusal
from rules.table.command import Amount, Command, Id
from rules.table.table import Table

RULE = "banking"


def changed(coins: Mapping[str, int], into: str, fee: int, rates: Mapping[str, int]) -> tuple[dict[str, int], int]:
    """The purse afterwards, and the fee in copper. What will not make a whole coin comes back as small change."""
    copper = worth(coins, rates) - coins.get(into, 0) * rates[into]
    charge = copper * fee // 100
    whole, odd = divmod(copper - charge, rates[into])
    after = {into: coins.get(into, 0) + whole} | in_coins(odd, rates, into)
    return {coin: number for coin, number in after.items() if number}, charge


class ChangeCoins(Command):
    """Change all of a purse's other coins `into` one kind."""

    for_players = True
    holder: Id
    into: Id

    def check_allowed(self, t: Table) -> None:
        pack, _ = holder(t, self.holder)
        require_settlement(t)
        check_coins(t, {self.into: 0})
        if changed(pack.coins, self.into, 0, t.system.coins)[0] == pack.coins:
            raise Refusal(f"There is nothing to change into {self.into}.", rule=RULE)

    def run(self, t: Table) -> None:
        pack, creature = holder(t, self.holder)
        before = dict(pack.coins)
        after, fee = changed(before, self.into, require_settlement(t).changing_fee, t.system.coins)
        swap_coins(t, pack, before, after)
        text = f"{owner_name(t, self.holder)} changes {coins_text(before)} for {coins_text(after)}."
        t.say(text, rule=RULE, about=creature, working=[f"Fee: {price_text(t, fee)}"] * bool(fee))


class _AtTheBank(Command):
    for_players = True
    holder: Id
    coins: dict[str, Amount] = {}

    def copper(self, t: Table, source: Funds) -> int:
        check_coins(t, self.coins)
        return worth(self.coins, t.system.coins) if self.coins else held(t, source)

    def check_source(self, t: Table, source: Funds) -> None:
        holder(t, self.holder)
        require_bank(t)
        if not (held(t, source) and self.copper(t, source)):
            raise Refusal(f"There is nothing to {'withdraw' if source.banked else 'deposit'}.", rule=RULE)
        check_can_pay(t, source, self.copper(t, source), RULE)

    def tell(self, t: Table, verb: str, copper: int, fee: int = 0) -> None:
        working = [f"Fee: {price_text(t, fee)}"] * bool(fee)
        working.append(f"In the account: {price_text(t, balance(t.game, self.holder))}")
        text = f"{owner_name(t, self.holder)} {verb} {price_text(t, copper)}."
        t.say(text, rule=RULE, about=holder(t, self.holder)[1], working=working)


class Deposit(_AtTheBank):
    """Bank the worth of `coins` from a purse or the stash, or with none given, all of it."""

    def check_allowed(self, t: Table) -> None:
        self.check_source(t, Funds(self.holder, in_hand=True))

    def run(self, t: Table) -> None:
        purse = Funds(self.holder, in_hand=True)
        paid = pay_from(t, purse, self.copper(t, purse), RULE)
        fee = paid * require_bank(t).deposit_fee // 100
        pay_into(t, Funds(self.holder, banked=True), paid - fee)
        self.tell(t, "banks", paid, fee)


class Withdraw(_AtTheBank):
    """Take the worth of `coins` out of an account, or with none given, all of it."""

    def check_allowed(self, t: Table) -> None:
        self.check_source(t, Funds(self.holder, banked=True))

    def run(self, t: Table) -> None:
        account = Funds(self.holder, banked=True)
        paid = pay_from(t, account, self.copper(t, account), RULE)
        pay_into(t, Funds(self.holder), paid)
        self.tell(t, "withdraws", paid)


class SetBalance(_AtTheBank):
    """Write in what an account holds: the worth of `coins`."""

    for_players = False

    def run(self, t: Table) -> None:
        holder(t, self.holder)
        check_coins(t, self.coins)
        set_balance(t.game, self.holder, copper := worth(self.coins, t.system.coins))
        t.say(f"{owner_name(t, self.holder)} now has {price_text(t, copper)} in the bank.", kind="edit", rule=RULE)
