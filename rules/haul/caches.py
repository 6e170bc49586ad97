"""Leaving things from the stash behind, and finding them again."""

from typing import Annotated

from msgspec import Meta

from rules.gear.inventory import amount_of
from rules.gear.loads import bearers, is_hauling, room_at, weight_of
from rules.gear.packs import add_coins, check_coins, coins_text, find_item, stow, take, worth
from rules.gear.values import known_worth
from rules.gear.wares import ware_of
from rules.haul.surroundings import believed_spot, spot_name, true_spot
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.state.game import Game
from rules.state.haul import Cache
from rules.state.items import Item, Pack
from rules.table.command import Amount, Command, Id
from rules.table.system import System
from rules.table.table import Table
from rules.table.wording import counted, listed

RULE = "caches"
MOST_CACHES, _MOST_NAMED = 50, 12
_PRECIOUS = float("inf")


def contents(pack: Pack) -> str:
    named = [coins_text(pack.coins)] * bool(pack.coins) + [amount_of(each) for each in pack.items[:_MOST_NAMED]]
    more = len(pack.items) - _MOST_NAMED
    return listed(named + [counted(more, "other thing")] * (more > 0))


def _density(game: Game, system: System, item: Item) -> float:
    """Copper for each coin of weight, as far as the party knows. What it cannot price, it keeps to the last."""
    known, ware = known_worth(item, system.coins), ware_of(game.book, item)
    if known is not None:
        return known / item.weight
    if ware.price is None or item.glows or item.ware == "fodder":
        return _PRECIOUS
    return ware.price * system.coins[system.price_coin] / 100 / ware.bundle / item.weight


def cheapest(game: Game, system: System, weight: int) -> tuple[dict[str, int], list[tuple[Item, int]]]:
    """The coins and items of the stash that make up that weight at the least loss."""
    stash, coins, items = game.stash, {}, []
    lots: list[tuple[float, str | Item]] = [(system.coins[coin], coin) for coin in stash.coins]
    lots += [(_density(game, system, each), each) for each in stash.items if each.weight]
    for _, lot in sorted(lots, key=lambda pair: pair[0]):
        if weight <= 0:
            break
        if isinstance(lot, str):
            coins[lot] = min(weight, stash.coins[lot])
            weight -= coins[lot]
        else:
            count = min(lot.count, -(-weight // lot.weight))
            items.append((lot, count))
            weight -= count * lot.weight
    return coins, items


def take_out(t: Table, coins: dict[str, int], items: list[tuple[Item, int]]) -> Pack:
    """New treasure goes first. Coin that has earned its XP is still known for that when it comes back."""
    stash = t.game.stash
    pack = Pack([take(t, stash, item, count) for item, count in items])
    add_coins(pack, coins)
    add_coins(stash, {coin: -count for coin, count in coins.items()})
    pack.counted = max(0, stash.counted - worth(stash.coins, t.system.coins))
    stash.counted -= pack.counted
    return pack


def lift(t: Table, weight: int) -> Pack:
    return take_out(t, *cheapest(t.game, t.system, weight))


def excess_at(game: Game, system: System, speed: int) -> int:
    """The weight that must go for the rest to be borne at that many feet in a round."""
    if not is_hauling(game.book):
        return 0
    everyone = bearers(game, system)
    along = {each.id for each in everyone}
    outside = sum(each.hauls for each in game.carriers.values() if each.id not in along)
    return max(0, weight_of(game.stash) - outside - room_at(game, everyone, speed))


def hide_away(t: Table, pack: Pack, name: str = "", *, lost: bool = False) -> Cache:
    """Past the limit, the oldest that is lost for good makes room."""
    game = t.game
    if len(game.caches) >= MOST_CACHES and (written_off := [each for each in game.caches.values() if each.lost]):
        del game.caches[min(written_off, key=lambda each: (each.day, each.id)).id]
    name = name.strip() or spot_name(game)
    where = game.crawl.place, true_spot(game), believed_spot(game)
    cache = Cache(t.token(), name, game.clock.day, pack, *where, lost=lost)
    game.caches[cache.id] = cache
    return cache


class LeaveLoad(Command):
    """Cache `items` and `coins` from the stash here, or the cheapest part of it that allows a `speed` in a round."""

    for_players = True
    items: Annotated[list[Id], Meta(max_length=400)] = []
    coins: dict[str, Amount] = {}
    speed: Annotated[int, Meta(ge=1, le=1_000)] | None = None
    name: Annotated[str, Meta(max_length=60)] = ""

    def check_allowed(self, t: Table) -> None:
        if sum(not each.lost for each in t.game.caches.values()) >= MOST_CACHES:
            raise Refusal(f"A party may have {MOST_CACHES} caches. Fetch one, or have the GM forget one.", rule=RULE)
        if self.speed and not excess_at(t.game, t.system, self.speed):
            raise Refusal("Nothing need be left for that pace.", rule=RULE)

    def run(self, t: Table) -> None:
        stash = t.game.stash
        check_coins(t, self.coins)
        if any(count > stash.coins.get(coin, 0) for coin, count in self.coins.items()):
            raise Refusal(f"The stash holds only {coins_text(stash.coins)}.")
        if self.speed and (self.items or any(self.coins.values())):
            raise Refusal("Choose things to leave or a pace to keep, but not both.")
        items = [find_item(stash, key) for key in dict.fromkeys(self.items)]
        if self.speed:
            pack = lift(t, excess_at(t.game, t.system, self.speed))
        else:
            pack = take_out(t, self.coins, [(each, each.count) for each in items])
        if not (pack.items or pack.coins):
            raise Refusal("Choose something to leave.")
        cache = hide_away(t, pack, self.name)
        t.say(f"The party leaves {contents(pack)} behind.", rule=RULE, working=[cache.name], story=True)


class _OnCache(Command):
    cache: Id

    def check_allowed(self, t: Table) -> None:
        if self.cache not in t.game.caches:
            raise Refusal("That cache is no longer there.")


def _is_found_here(game: Game, cache: Cache) -> bool:
    """Never by chance, or looking for it in every hex would tell a party that it is lost."""
    is_expected = game.journey.knows_lost or believed_spot(game) in (cache.spot, cache.believed)
    return is_expected and cache.spot == true_spot(game)


class FetchCache(_OnCache):
    """Look for a cache, and put it back in the stash. `anywhere`, the GM gives it back wherever the party is."""

    for_players = True
    anywhere: bool = False

    def check_allowed(self, t: Table) -> None:
        super().check_allowed(t)
        cache = t.game.caches[self.cache]
        if self.anywhere:
            t.require(t.actor.gm, RULE, "Only the GM can give a cache back.")
            return
        t.require(not cache.lost, RULE, "That was carried off.")
        t.require(not t.game.fight, RULE, "There is no time for that in a fight.")
        t.require(cache.place in ("", t.game.crawl.place), RULE, "The party must go back to where it was left.")

    def run(self, t: Table) -> None:
        game, cache = t.game, t.game.caches[self.cache]
        is_elsewhere = not cache.place and not _is_found_here(game, cache)
        if (cache.gone or is_elsewhere) and not (self.anywhere or t.overrule):
            why = "The party is in the wrong place" if is_elsewhere else "It has been taken"
            t.say(f"The party looks for its cache, and finds nothing: {cache.name}.", rule=RULE, secret=[why])
            return
        t.say(f"Back into the stash: {contents(cache.pack)}.", rule=RULE, working=[cache.name], story=True)
        add_coins(game.stash, cache.pack.coins)
        game.stash.counted += cache.pack.counted
        for item in cache.pack.items:
            stow(t, game.stash, item)
        del game.caches[cache.id]


class RobCache(_OnCache):
    """Say in secret whether someone has taken a cache. The party finds out when it comes back."""

    gone: bool = True

    def run(self, t: Table) -> None:
        cache = t.game.caches[self.cache]
        cache.gone = self.gone
        t.say(f"{cache.name}: the cache is {'taken' if self.gone else 'safe'}.", kind="edit", rule=RULE, to=GM_ONLY)


class ForgetCache(_OnCache):
    """Strike a cache off the list, with all that is in it."""

    def run(self, t: Table) -> None:
        cache = t.game.caches.pop(self.cache)
        t.say(f"Given up for lost: {contents(cache.pack)}.", kind="edit", rule=RULE, working=[cache.name])
