"""Those who work for the party, those who would, and what is owed. Money is in copper."""

from typing import Literal

from msgspec import Struct

TradeKind = Literal["retainer", "mercenary", "specialist"]
Standard = Literal["none", "poor", "common", "fine", "lavish"]


class Trade(Struct, frozen=True, kw_only=True, omit_defaults=True):
    key: str
    name: str
    kind: TradeKind
    wage: int  # for a retainer's day, or anyone else's month
    share: int = 0  # per cent of a full share of treasure
    gear: tuple[str, ...] = ()
    morale: int = 8
    ac: int = 9  # a mercenary's, descending
    arms: tuple[str, ...] = ()  # and their weapons, as wares
    note: str = ""


class Hireling(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The terms of a retainer, whose id it shares, or of some mercenaries or specialists."""

    id: str
    name: str
    kind: TradeKind
    employer: str
    wage: int  # for each of them
    trade: str = ""
    count: int = 1
    wartime: bool = False
    charged_through: int = 0  # the last day whose wage has been paid or is in `owed`
    owed: int = 0
    left: bool = False  # kept only for what is still owed
    loyalty: int = 0  # added to what the employer inspires, or to morale
    quitting: bool = False
    fielded: tuple[str, ...] = ()  # the creatures that stand for mercenaries on the table


class Applicant(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    name: str
    trade: str
    wage: int
    share: int = 0
    count: int = 1
    hesitant: bool = False


class JobMarket(Struct, frozen=True, omit_defaults=True):
    """Who is looking for work in one settlement."""

    applicants: tuple[Applicant, ...] = ()
    asked_on: int = 0  # the day
    ill_will: int = 0


class Upkeep(Struct, frozen=True, omit_defaults=True):
    standard: Standard = "common"
    owed: int = 0
