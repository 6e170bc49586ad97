"""What a valuable is truly worth, and what the party takes it to be worth. Both are of one, in copper."""

from collections.abc import Iterator, Mapping

from rules.gear.packs import coins_text, in_coins
from rules.gear.wares import ware_of
from rules.gear.written_prices import value_in
from rules.state.book import Book
from rules.state.game import Game
from rules.state.items import Item, Pack, Worth
from rules.table.system import System


def _told(item: Item, rates: Mapping[str, int]) -> Worth | None:
    return value_in(f"{item.truth.name}: {item.truth.note}", item.count, rates) if item.truth else None


def true_worth(item: Item, rates: Mapping[str, int]) -> Worth:
    """A secret. 0 for what has been given none, such as ordinary gear."""
    figures = (item.worth, _told(item, rates), value_in(item.name, item.count, rates))
    return next((each for each in figures if each is not None), 0)


def known_worth(item: Item, rates: Mapping[str, int]) -> Worth | None:
    """It may be a guess. None until the party has any idea."""
    told = _told(item, rates) if item.truth and item.truth.identified else None
    figures = (item.appraised, told, value_in(item.name, item.count, rates))
    return next((each for each in figures if each is not None), None)


def in_all(each: Worth, count: int) -> int:
    """In whole copper. Parts are rounded down, so that they never fetch more than the whole."""
    return int(round(each * count, 3))


def looks_valuable(book: Book, item: Item, rates: Mapping[str, int]) -> bool:
    """By what players can see of it."""
    is_strange = item.found and not item.ware
    return is_strange or ware_of(book, item).kind == "treasure" or known_worth(item, rates) is not None


def held_by_party(game: Game) -> Iterator[Item]:
    return (item for pack in game.party_packs() for item in pack.items)


def uncounted_in(pack: Pack, rates: Mapping[str, int]) -> int:
    return pack.sold + sum(_due(item, rates) for item in pack.items if item.found)


def _due(item: Item, rates: Mapping[str, int]) -> int:
    """Magic earns no XP."""
    is_new = item.found and not item.counted and not (item.truth and item.truth.magic)
    return in_all(true_worth(item, rates), item.count) * is_new


def note_sale(game: Game, item: Item, rates: Mapping[str, int]) -> None:
    """Keep the XP that a valuable has still to earn. The coin that it fetches is no new treasure."""
    game.stash.sold += _due(item, rates)


def count_valuables(game: Game) -> None:
    """They have earned their XP."""
    game.stash.sold = 0
    for item in held_by_party(game):
        item.counted = item.found


def money(system: System, copper: int) -> str:
    return coins_text(in_coins(copper, system.coins, system.price_coin))


def known_words(system: System, item: Item) -> str:
    """What the party takes all of them to be worth."""
    known = known_worth(item, system.coins)
    return "" if known is None else "about " * item.guessed + money(system, in_all(known, item.count))
