"""Finding out what valuables are worth."""

from typing import Literal

from rules.gear.funds import Funds, check_can_pay, pay_from
from rules.gear.inventory import STASH, amount_of, holder
from rules.gear.packs import find_item, price_text
from rules.gear.values import in_all, known_worth, looks_valuable, true_worth
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.settlements import settlement_here
from rules.state.items import Item
from rules.table.command import Amount, Command, Id
from rules.table.table import Table

RULE = "appraising"
FEE = 2  # for each line, in the coin that prices are in
_KNOWING = {"dwarf", "thief"}


def fee(t: Table, lines: int) -> int:
    return FEE * lines * t.system.coins[t.system.price_coin]


def _guess(t: Table, item: Item) -> tuple[int, str]:
    """From half to one and a half times the truth, in two figures. A dwarf or a thief errs half as far."""
    step = 5 if any(_KNOWING & t.system.kinds(t.book, each) for each in t.game.party()) else 10
    roll, truth = t.roll("2d6", secret=True), true_worth(item, t.system.coins)
    percent = 100 + step * (roll.total - 7)
    guess = int(truth * percent // 100)
    working = f"{item.name}: {roll}, so {percent}% of {price_text(t, in_all(truth, item.count))}"
    return round(guess, 2 - len(str(guess))), working


class Appraise(Command):
    """Value an `item`, or all that a holder has: roughly by "eye", for a fee by a "jeweller", or as the "gm" tells."""

    for_players = True
    holder: Id = STASH
    item: Id = ""
    by: Literal["eye", "jeweller", "gm"] = "eye"

    def unvalued(self, t: Table) -> list[Item]:
        pack, rates = holder(t, self.holder)[0], t.system.coins
        items = [find_item(pack, self.item)] if self.item else pack.items
        open_to_doubt = (each for each in items if known_worth(each, rates) is None or each.guessed)
        valuables = [each for each in open_to_doubt if looks_valuable(t.book, each, rates)]
        return [each for each in valuables if not (each.guessed and self.by == "eye")]

    def check_allowed(self, t: Table) -> None:
        items, game = self.unvalued(t), t.game
        t.require(self.by != "gm" or t.actor.gm, RULE, "Only the GM can tell what it is worth.")
        if not items:
            raise Refusal("There is nothing more to learn that way.", rule=RULE)
        t.require(self.by == "gm" or not game.fight, RULE, "There is no time for that in a fight.")
        if self.by == "jeweller":
            t.require(settlement_here(game), RULE, "There is no jeweller here.")
            check_can_pay(t, Funds(self.holder), fee(t, len(items)), RULE)

    def run(self, t: Table) -> None:
        owner, items, secret = holder(t, self.holder)[1], self.unvalued(t), []
        for item in items:
            item.appraised, item.guessed, item.apart = true_worth(item, t.system.coins), self.by == "eye", True
            if item.guessed:
                item.appraised, how = _guess(t, item)
                secret.append(how)
        text = {"eye": "Appraised by eye", "jeweller": "Appraised by a jeweller", "gm": "Appraised"}[self.by]
        if self.by == "jeweller":
            pay_from(t, Funds(self.holder), fee(t, len(items)), RULE)
            text += f", for {price_text(t, fee(t, len(items)))}"
        total = price_text(t, sum(in_all(each.appraised or 0, each.count) for each in items))
        working = [f"{amount_of(each)}: {price_text(t, in_all(each.appraised or 0, each.count))}" for each in items]
        about = "about " * (self.by == "eye")
        t.say(f"{text}: {about}{total} in all.", rule=RULE, about=owner, working=working, secret=secret)


class SetWorth(Command):
    """Set in secret what one of an item is truly worth, in the coin that prices are in."""

    holder: Id
    item: Id
    worth: Amount

    def run(self, t: Table) -> None:
        item = find_item(holder(t, self.holder)[0], self.item)
        item.worth = copper = self.worth * t.system.coins[t.system.price_coin]
        t.say(f"{item.name} is truly worth {price_text(t, copper)}.", kind="edit", rule=RULE, to=GM_ONLY)
