"""Dividing the stash's coin."""

from rules.combat.ending import pool_xp
from rules.gear.packs import add_coins, coins_text, worth
from rules.gear.values import count_valuables
from rules.refusal import Refusal
from rules.state.creature import Creature
from rules.state.items import Pack
from rules.table.command import Amount, Command, Ids
from rules.table.table import Table

DIVIDED = "The coin is divided."


def divide(stash: Pack, among: list[Creature]) -> dict[str, dict[str, int]]:
    """Even shares of each coin, or what was agreed for a retainer. The odd coins stay in the stash."""
    parts = {each.id: each.share if each.employer else 100 for each in among}
    whole = sum(parts.values()) or 1
    return {key: {coin: count * share // whole for coin, count in stash.coins.items()} for key, share in parts.items()}


class DivideCoins(Command):
    """Share out the stash's coins. Any `xp` for the treasure joins the pool, for the same characters."""

    among: Ids
    xp: Amount = 0

    def run(self, t: Table) -> None:
        among = [each for each in t.creatures(self.among) if each.is_character and not each.is_dead]
        if not among:
            raise Refusal("Choose who shares, among the living.")
        shares = divide(t.game.stash, among)
        any_coin = any(any(share.values()) for share in shares.values())
        if not self.xp and not any_coin:
            raise Refusal("There is too little in the stash to divide.")
        for character in among:
            add_coins(character.pack, shares[character.id])
            add_coins(t.game.stash, {coin: -count for coin, count in shares[character.id].items()})
        t.game.stash.counted = worth(t.game.stash.coins, t.system.coins)
        if any_coin:
            working = [f"{each.title} {coins_text(shares[each.id])}" for each in among]
            t.say(DIVIDED, rule="treasure", working=working, story=True)
        if self.xp:
            t.require(t.book.on("treasure-xp"), "xp-at-camp", "Treasure gives no XP in this campaign.")
            pool_xp(t, "Treasure", self.xp, among)
            count_valuables(t.game)
