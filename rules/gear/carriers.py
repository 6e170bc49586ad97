"""Beasts, vehicles and boats: their kinds, and those that the party has."""

from functools import cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.data_files import load
from rules.refusal import Refusal
from rules.state.game import Game
from rules.state.haul import Carrier
from rules.table.table import Table

MOST_CARRIERS = 60


class CarrierKind(Struct, frozen=True):
    key: str
    name: str
    sort: Literal["beast", "vehicle", "boat"]
    price: int  # in copper, like a ware's
    speed: int  # feet in a round
    loads: tuple[int, ...]  # a beast's at full and at half speed; a vehicle's with one team and with two
    pull: int = 0  # what a beast gives, or a vehicle needs. A mule is 1
    seats: int = 0
    delves: bool = False


@cache
def carrier_kinds() -> dict[str, CarrierKind]:
    return {each.key: each for each in load("gear/carriers.toml", list[CarrierKind])}


def kind_of(carrier: Carrier) -> CarrierKind:
    return carrier_kinds()[carrier.kind]


def carriers(game: Game) -> list[Carrier]:
    return sorted(game.carriers.values(), key=lambda each: (each.order, each.id))


def is_along(game: Game, carrier: Carrier) -> bool:
    return not carrier.waits and (not game.crawl.depth or kind_of(carrier).delves)


def beasts(game: Game) -> list[Carrier]:
    """Those that are not stabled, and so are the party's to feed."""
    return [each for each in carriers(game) if kind_of(each).sort == "beast" and not each.waits]


def carrier_named(t: Table, key: str) -> Carrier:
    if key not in t.game.carriers:
        raise Refusal("The party no longer has that.")
    t.relied_on.add(f"carriers/{key}")
    return t.game.carriers[key]


def check_may_gain(t: Table, kind: str, count: int = 1) -> None:
    if kind not in carrier_kinds():
        raise Refusal(f"The kinds are {', '.join(carrier_kinds())}.")
    if len(t.game.carriers) + count > MOST_CARRIERS:
        raise Refusal(f"A party may have {MOST_CARRIERS} beasts, vehicles and boats.")


def gain_carrier(t: Table, kind: str, name: str = "") -> Carrier:
    """It joins the party, unpaid for and unannounced. A boat starts moored."""
    check_may_gain(t, kind)
    figures, others = carrier_kinds()[kind], t.game.carriers.values()
    plain = name.strip() or figures.name
    names = (plain, *(f"{plain} {number}" for number in range(2, MOST_CARRIERS + 2)))
    name = next(each for each in names if all(other.name != each for other in others))
    order = max((each.order for each in others), default=0) + 1
    carrier = Carrier(t.token(), kind, name, order, waits=figures.sort == "boat")
    t.game.carriers[carrier.id] = carrier
    return carrier


def part_with(t: Table, carrier: Carrier) -> None:
    """What it bore stays in the stash. The others may lose a team-mate, so the load is shared out afresh."""
    t.game.carriers = {key: replace(each, stood="") for key, each in t.game.carriers.items() if key != carrier.id}
