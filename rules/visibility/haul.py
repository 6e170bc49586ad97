"""The party's load, its beasts, its caches and its valuables."""

from msgspec import Struct

from rules.engine import system_of
from rules.gear.carriers import carriers, is_along, kind_of
from rules.gear.inventory import STASH, amount_of
from rules.gear.loads import Bearer, bag_room, bearers, is_hauling, party_pace, unborne, weight_of
from rules.gear.values import in_all, known_words, looks_valuable, money, true_worth
from rules.haul.caches import cheapest, contents, excess_at
from rules.state.game import Game
from rules.state.haul import Carrier
from rules.state.items import Item, Pack
from rules.table.system import System
from rules.table.table import Person


class Share(Struct, frozen=True):
    id: str
    name: str
    hauls: int
    most: int
    speed: str
    doing: str
    is_slowest: bool
    limit: int | None = None


class Stabled(Struct, frozen=True):
    carrier: Carrier
    kind: str
    sort: str
    doing: str


class Lightening(Struct, frozen=True):
    speed: int
    miles: int
    leaves: str


class CacheView(Struct, frozen=True):
    id: str
    name: str
    day: int
    contents: str
    lost: bool
    gone: bool  # for the GM


class Valuable(Struct, frozen=True):
    holder: str
    holder_name: str
    id: str
    name: str
    known: str
    true: str  # for the GM


class HaulView(Struct, kw_only=True):
    is_on: bool
    weight: int
    unborne: int
    bag_room: int
    pace: str
    can_move: bool
    shares: list[Share]
    carriers: list[Stabled]
    lightenings: list[Lightening]
    caches: list[CacheView]
    valuables: list[Valuable]


def _valuables(game: Game, system: System, gm: bool) -> list[Valuable]:
    holders = [(STASH, "", game.stash), *((each.id, each.title, each.pack) for each in game.party())]
    return [
        Valuable(
            key,
            name,
            item.id,
            amount_of(item),
            known_words(system, item),
            money(system, in_all(true_worth(item, system.coins), item.count)) if gm else "",
        )
        for key, name, pack in holders
        for item in pack.items
        if looks_valuable(game.book, item, system.coins)
    ]


def lightenings(game: Game, system: System, everyone: list[Bearer], pace: int) -> list[Lightening]:
    """Each better pace that leaving something would give, the least loss first."""
    best = min((each.steps[0].speed for each in everyone if each.sets_pace and each.steps), default=0)
    found: dict[int, Lightening] = {}
    for speed in sorted({step.speed for each in everyone for step in each.steps if pace < step.speed <= best}):
        if weight := excess_at(game, system, speed):
            coins, items = cheapest(game, system, weight)
            pack = Pack([Item(each.id, each.known_name, count=count) for each, count in items], coins)
            found[weight] = Lightening(speed, speed * 3 // 5, contents(pack))
    return list(found.values())


def _stabled(game: Game, carrier: Carrier, doing: dict[str, str]) -> Stabled:
    kind = kind_of(carrier)
    away = "waits behind" if carrier.waits else "waits outside"
    return Stabled(carrier, kind.name, kind.sort, doing[carrier.id] if is_along(game, carrier) else away)


def haul_view(game: Game, reader: Person) -> HaulView:
    system = system_of(game.book)
    everyone, pace = bearers(game, system), party_pace(game, system)
    shares = [
        Share(
            each.id,
            each.name,
            each.hauls,
            each.room_at(0),
            f"{each.speed * 3} ft" if each.sets_pace else "",
            each.doing,
            each.name in pace.set_by,
            game.creatures[each.id].hauls_most if each.is_person else None,
        )
        for each in everyone
    ]
    outside = (each for each in carriers(game) if each.hauls and is_hauling(game.book) and not is_along(game, each))
    shares += [Share(each.id, each.name, each.hauls, each.hauls, "", "waits outside", False) for each in outside]
    doing = {each.id: each.doing for each in everyone}
    return HaulView(
        is_on=is_hauling(game.book),
        weight=weight_of(game.stash),
        unborne=unborne(game),
        bag_room=bag_room(game),
        pace=pace.words,
        can_move=bool(pace.feet),
        shares=shares,
        carriers=[_stabled(game, each, doing) for each in carriers(game)],
        lightenings=lightenings(game, system, everyone, pace.feet)[:3],
        caches=[
            CacheView(each.id, each.name, each.day, contents(each.pack), each.lost, each.gone and reader.gm)
            for each in sorted(game.caches.values(), key=lambda each: (-each.day, each.name, each.id))
        ],
        valuables=_valuables(game, system, reader.gm),
    )
