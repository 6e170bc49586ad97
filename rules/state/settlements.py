"""Settlements, and what the party has in them. Money is in copper, and rates are per cent."""

from msgspec import Struct

from rules.state.regions import SettlementSymbol


class Settlement(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Players learn its terms while the party is there."""

    id: str
    name: str
    size: SettlementSymbol = "town"
    prices: int = 100  # of the usual ones
    gear_rate: int = 50  # what is paid for gear, of its price here
    treasure_rate: int = 100  # and for a valuable, of its worth
    changing_fee: int = 0
    bank: bool = True
    deposit_fee: int = 0
    temple: int = 9  # its priest's level, or 0
    own_prices: dict[str, int | None] = {}  # by a key such as "ware:torch". None for what cannot be had


class Visit(Struct, frozen=True):
    """Where the GM has said that the party is."""

    settlement: str
    yards_gone: int  # the journey's, so that it is over once the party moves on
    spot: str


class BankAccount(Struct, frozen=True):
    copper: int


class Lodging(Struct, frozen=True):
    """Bed and board that is paid for."""

    settlement: str
    room: str
    first: int  # days
    last: int


class Rumour(Struct, frozen=True, omit_defaults=True):
    text: str
    day: int
    where: str
    shared: bool = False


class Hearsay(Struct, frozen=True):
    """What one character has heard, the latest last."""

    rumours: tuple[Rumour, ...] = ()
