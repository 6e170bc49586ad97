"""The GM says where the party is, and what is charged there."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.gear.carriers import carrier_kinds
from rules.gear.funds import RULE, read_sum
from rules.gear.packs import check_coins, price_text, worth
from rules.gear.wares import wares
from rules.log import EVERYONE, GM_ONLY
from rules.refusal import Refusal
from rules.settlements import HOME, USUAL, off_the_map, settlement_here, settlement_on, spot_key, usual_settlement
from rules.state.book import Book
from rules.state.game import Game
from rules.state.regions import SettlementSymbol
from rules.state.settlements import Settlement, Visit
from rules.table.command import Amount, Command, Id, Name, Words
from rules.table.system import System
from rules.table.table import Table
from rules.town.applicants import FEES
from rules.town.services import temple_spells
from rules.town.upkeep import ROOMS

MOST_SETTLEMENTS = 500
Rate = Annotated[int, Meta(ge=0, le=100)]


def price_list(system: System, book: Book) -> dict[str, tuple[str, int | None]]:
    """All that can be priced, with its name and its usual price."""
    return {
        **{f"ware:{each.key}": (each.name, each.price) for each in wares(book)},
        **{f"carrier:{key}": (each.name, each.price) for key, each in carrier_kinds().items()},
        **{f"room:{key}": (f"{key.capitalize()} lodging", price) for key, price in ROOMS.items()},
        **{f"spell:{key}": (each.power.name, each.price) for key, each in temple_spells(system, book).items()},
        **{f"hiring:{key}": each for key, each in FEES.items()},
    }


def every_settlement(game: Game) -> dict[str, Settlement]:
    """For the GM: those on no map, and those on each map as it truly lies."""
    # The key of one on a map joins its region and its hex with a dash.
    found = {key: each for key, each in ({HOME: USUAL["town"]} | game.settlements).items() if "-" not in key}
    for region in game.regions.values():
        mapped = (settlement_on(game, region.id, at, land) for at, land in region.hexes.items() if land.symbol)
        found |= {each.id: each for each in mapped if each}
    here = settlement_here(game)
    return found | ({here.id: here} if here else {})


def settlement_to_edit(t: Table, key: str) -> Settlement:
    if not (found := every_settlement(t.game).get(key) if key else settlement_here(t.game)):
        raise Refusal("There is no such settlement." if key else "The party is not in a settlement.", rule=RULE)
    return found


def _tell_of(t: Table, settlement: Settlement, text: str) -> None:
    """Players may never have heard of one where they are not."""
    here = settlement_here(t.game)
    t.say(text, kind="edit", rule=RULE, to=EVERYONE if here and here.id == settlement.id else GM_ONLY)


def store_settlement(t: Table, settlement: Settlement) -> None:
    if settlement.id not in t.game.settlements and len(t.game.settlements) >= MOST_SETTLEMENTS:
        raise Refusal(f"A campaign holds {MOST_SETTLEMENTS} settlements.")
    t.game.settlements[settlement.id] = settlement


class AddSettlement(Command):
    """Make a settlement that is on no map, for the party to come to later."""

    name: Name
    size: SettlementSymbol = "town"

    def run(self, t: Table) -> None:
        store_settlement(t, made := usual_settlement(t.token(secret=True), self.name, self.size))
        _tell_of(t, made, f"A new settlement: {made.name}.")


class VisitSettlement(Command):
    """Put the party in a `settlement` that is on no map, or in a new one with a `name`, until it travels on."""

    settlement: Id = ""
    name: Name | None = None
    size: SettlementSymbol = "town"

    def run(self, t: Table) -> None:
        if self.name:
            store_settlement(t, usual_settlement(key := t.token(), self.name, self.size))
        if not (there := off_the_map(t.game, key if self.name else self.settlement)):
            raise Refusal("Choose a settlement, or name a new one.")
        if t.game.crawl.depth:
            raise Refusal("The party is underground. Bring it out first.", rule=RULE)
        journey = t.game.journey
        t.game.visit = Visit(there.id, journey.yards_gone, spot_key(journey.region, journey.at))
        t.say(f"The party is in {there.name}.", rule=RULE, story=True)


class EditSettlement(Command):
    """Change the terms of a `settlement`, or of the party's. All but the `temple`'s level are per cent."""

    settlement: Id = ""
    name: Name | None = None
    prices: Annotated[int, Meta(ge=1, le=10_000)] | None = None
    gear_rate: Rate | None = None
    treasure_rate: Rate | None = None
    changing_fee: Rate | None = None
    deposit_fee: Rate | None = None
    bank: bool | None = None
    temple: Annotated[int, Meta(ge=0, le=36)] | None = None

    def run(self, t: Table) -> None:
        names = ("name", "prices", "gear_rate", "treasure_rate", "changing_fee", "deposit_fee", "bank", "temple")
        given = self.given(*names)
        store_settlement(t, here := replace(settlement_to_edit(t, self.settlement), **given))
        _tell_of(t, here, f"The terms in {here.name} are changed.")


class SetPrice(Command):
    """Price one thing, such as "ware:torch", in a `settlement` or where the party is.

    It costs the worth of `coins`, or a `price` such as "5 sp". With neither, it follows the rest.
    """

    thing: Id
    coins: dict[str, Amount] = {}
    sold_out: bool = False
    price: Words = ""
    settlement: Id = ""

    def run(self, t: Table) -> None:
        here, things = settlement_to_edit(t, self.settlement), price_list(t.system, t.book)
        if self.thing not in things:
            raise Refusal("There is no such thing to price.")
        check_coins(t, self.coins)
        own, words = {key: price for key, price in here.own_prices.items() if key != self.thing}, "as usual"
        copper = worth(self.coins, t.system.coins) if self.coins else read_sum(t, self.price)
        if self.sold_out:
            own[self.thing], words = None, "not to be had"
        elif copper is not None:
            own[self.thing], words = copper, price_text(t, copper)
        store_settlement(t, replace(here, own_prices=own))
        _tell_of(t, here, f"{things[self.thing][0]} in {here.name}: {words}.")
