"""What a reader may know of the town. It is worked out when the drawer is fetched."""

from msgspec import Struct

from rules.engine import system_of
from rules.gear.funds import balance
from rules.gear.inventory import STASH, amount_of
from rules.gear.local_prices import local_book
from rules.settlements import settlement_here
from rules.state.book import Book
from rules.state.game import Game
from rules.state.library import RandomTable
from rules.state.settlements import Rumour, Settlement
from rules.table.table import Person
from rules.town.prices import every_settlement
from rules.town.selling import expected_price


class Lot(Struct):
    id: str
    name: str
    count: int
    copper: int | None
    guessed: bool


class Customer(Struct):
    id: str
    name: str
    coins: dict[str, int]
    banked: int
    lots: list[Lot]


class TownView(Struct):
    here: Settlement | None
    customers: list[Customer]
    nights: dict[str, int]  # paid for, by name
    rumours: list[tuple[str, str, int, Rumour]]  # who heard it, their name and its number
    # The GM's.
    elsewhere: list[tuple[str, str]]
    tables: list[tuple[str, str]]
    settlements: list[Settlement] = []  # the party's first


def priced_book(game: Game, reader: Person) -> Book:
    return local_book(game)


def town_view(game: Game, reader: Person) -> TownView:
    here, rates, today = settlement_here(game), system_of(game.book).coins, game.clock.day
    seen = [each for each in game.roster() if each.is_character and not each.buried and (reader.gm or not each.hidden)]
    purses = [(each.id, each.title, each.pack) for each in seen if reader.controls(game, each)]
    customers = []
    for key, name, pack in (*purses, (STASH, "The stash", game.stash)):
        lots = [
            Lot(it.id, amount_of(it), it.count, expected_price(game.book, here, it, it.count, rates), it.guessed)
            for it in pack.items
            if here
        ]
        customers.append(Customer(key, name, dict(pack.coins), balance(game, key), lots))
    nights = {
        each.title: stay.last - today + 1
        for each in seen
        if (stay := game.lodgings.get(each.id)) and here and stay.settlement == here.id and stay.last >= today
    }
    rumours = [
        (each.id, each.title, number, rumour)
        for each in seen
        if each.id in game.hearsay
        for number, rumour in enumerate(game.hearsay[each.id].rumours)
        if rumour.shared or reader.controls(game, each)
    ]
    view = TownView(here, customers, nights, sorted(rumours, key=lambda each: (-each[3].day, -each[2])), [], [])
    if reader.gm:
        view.settlements = sorted(every_settlement(game).values(), key=lambda it: (it != here, it.name, it.id))
        view.elsewhere = sorted(((it.id, it.name) for it in view.settlements if "-" not in it.id), key=lambda it: it[1])
        tables = [(each.id, each.name) for each in game.library.values() if isinstance(each, RandomTable)]
        view.tables = sorted(tables, key=lambda each: ("rumo" not in each[1].casefold(), each[1]))[:50]
    return view
