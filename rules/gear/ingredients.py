"""Finding in a pack what a recipe asks for by name."""

from collections import Counter
from collections.abc import Iterable

from rules.gear.lists import read_thing, split_list
from rules.gear.names import answers_to
from rules.gear.packs import check_coins
from rules.gear.written import number_of
from rules.refusal import Refusal
from rules.state.book import Book
from rules.state.items import Item, Pack
from rules.table.table import Table


def read_ingredients(t: Table, text: str) -> tuple[str, ...]:
    """Each as it is kept in a recipe. Dice are rolled once, here."""
    kept = []
    for written in split_list(t.book, text):
        thing = read_thing(written)
        check_coins(t, {thing.coin: 1} if thing.coin else {})
        number = number_of(t, thing, [], secret=True) if thing.count else 1
        kept.append(written if thing.count.isdecimal() or not thing.count else f"{number} {thing.name}")
    return tuple(kept)


def _asked(ingredient: str) -> tuple[str, int, str]:
    """Its name, number and coin. An old recipe may hold any text."""
    try:
        thing = read_thing(ingredient)
    except Refusal:
        return ingredient, 1, ""
    return thing.name, int(thing.count) if thing.count.isdecimal() else 1, thing.coin


def coins_in(ingredients: Iterable[str]) -> dict[str, int]:
    coins = Counter[str]()
    for _, number, coin in map(_asked, ingredients):
        coins.update({coin: number} if coin else {})
    return coins


def gather(book: Book, pack: Pack, ingredients: Iterable[str]) -> tuple[list[tuple[Item, int]], list[str]]:
    """How many to take from which lines, and what is lacking."""
    left = {item.id: item.count for item in pack.items}
    taken, lacking = [], []
    # The fuller name chooses first, so that "feather" leaves the roc's feather alone.
    for ingredient in sorted(ingredients, key=len, reverse=True):
        name, wanted, coin = _asked(ingredient)
        short = 0 if coin else wanted
        suited = (item for item in pack.items if answers_to(book, item.known_name, name))
        for item in sorted(suited, key=lambda item: len(item.known_name)):
            if number := min(short, left[item.id]):
                taken.append((item, number))
                left[item.id] -= number
                short -= number
        if short:
            lacking.append(ingredient if short == wanted else f"{short} more of the {ingredient}")
    return taken, lacking
