"""The shop's prices where the party is."""

from msgspec.structs import replace

from rules.gear.wares import wares
from rules.settlements import price_in, settlement_here
from rules.state.book import Book
from rules.state.game import Game


def local_book(game: Game) -> Book:
    """The campaign's book, with each ware at its price here."""
    here, book = settlement_here(game), game.book
    if not here or (here.prices == 100 and not here.own_prices):
        return book
    priced = {each.key: replace(each, price=price_in(here, f"ware:{each.key}", each.price)) for each in wares(book)}
    return replace(book, wares=book.wares | priced)
