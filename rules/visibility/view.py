from collections.abc import Sequence
from copy import copy
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from rules.combat.turns import is_conscious
from rules.engine import system_of
from rules.looks.appearance import Looks
from rules.state.book import Book
from rules.state.bx import Rolled
from rules.state.clock import Clock
from rules.state.creature import PARTY, Aim, Creature, Turn
from rules.state.encounters import Encounter
from rules.state.fight import Morale
from rules.state.game import Game, in_order
from rules.state.journal import Journal
from rules.state.journey import Journey
from rules.state.orders import Stop
from rules.table.command import Offer
from rules.table.system import Chip
from rules.table.table import Person
from rules.visibility import cards, progress, rows, sheets
from rules.visibility.ahead import Ahead, ahead, must_wait, order_rescues
from rules.visibility.alerts import Alert, alerts
from rules.visibility.cards import Card, Pick
from rules.visibility.charts import Listed, MapView, map_list, map_view
from rules.visibility.checker import Checker
from rules.visibility.crawl import CrawlView, crawl_alerts, crawl_view
from rules.visibility.haul_alerts import chase_alerts, load_alerts
from rules.visibility.journey import Outdoors, on_the_road, outdoors
from rules.visibility.library import LibraryView, library_view
from rules.visibility.memo import Memo
from rules.visibility.nearness import tell_nearness
from rules.visibility.orders import OrdersView, orders_view, stops_view
from rules.visibility.regions import RegionView, region_view
from rules.visibility.rows import Row
from rules.visibility.sheets import PackView, SheetView
from rules.visibility.wanted import WaitedOn, Wanted, waits, wanted_of

_IDLE, _UNAIMED = Turn(), Aim()
_USED = attrgetter("used")


class Side(Struct):
    name: str
    rows: list[Row]
    hidden: bool = False
    morale_token: str = ""


class View(Struct, kw_only=True):
    gm: bool
    book: Book
    clock: progress.ClockView
    fight: progress.FightView | None
    sides: list[Side]  # the party first
    targets: list[Pick]
    chips: list[Chip]
    sheets: dict[str, SheetView]
    owners: dict[str, str]
    stash: PackView
    crawl: CrawlView
    journey: Journey
    camp: Struct  # the game's own part
    map: MapView | None
    region: RegionView | None
    outdoors: Outdoors
    journal: Journal
    # What follows differs from seat to seat.
    mine: list[str] = []  # a player's own characters come before their retainers
    alerts: list[Alert] = []
    cards: dict[str, Card] = {}
    notes: dict[str, str] = {}
    orders: dict[str, OrdersView] = {}
    ahead: dict[str, Ahead] = {}  # for a player's creatures that must wait for their turn
    rolled: Rolled | None = None
    library: LibraryView | None = None
    wanted: list[Wanted] = []
    waits: list[WaitedOn] = []  # what each player owes
    waiting_on: list[str] = []  # their seats
    # And this is the GM's.
    maps: list[Listed] = []
    encounters: dict[str, Encounter] = {}
    bands: list[Card] = []
    next_step: Offer | None = None
    stops: list[Stop] = []
    aftermath: progress.Aftermath | None = None

    def row(self, creature_id: str) -> Row | None:
        return next((row for side in self.sides for row in side.rows if row.id == creature_id), None)


def view_for(game: Game, reader: Person, memo: Memo | None = None, people: Sequence[Person] = ()) -> View:
    """With `people`, a character whose player has left is not waited on."""
    memo = memo or Memo()
    shared = memo.once(_shared, game, reader.gm)
    played = [each for each in memo(in_order, game.creatures) if reader.controls(game, each) and each.is_present]
    own_alerts = alerts(game, reader, memo) if memo(_anything_amiss, game) else []
    own_alerts += chase_alerts(game, reader)
    checker, searches = Checker.of(game, reader, memo), [copy(each) for each in shared.crawl.searches]
    checker.bar([*_offers_of(own_alerts), *searches])
    owed = waits(game, reader, own_alerts, people, memo)
    own = [each for each in played if game.owners.get(each.id) == reader.seat]
    view = replace(
        shared,
        mine=[each.id for each in sorted(own, key=lambda each: bool(each.employer))],
        crawl=replace(shared.crawl, searches=searches) if searches else shared.crawl,
        alerts=own_alerts + shared.alerts,
        cards=_cards(game, played, shared.targets, memo),
        notes={key: game.notes.get(key, "") for key, seat in shared.owners.items() if reader.gm or seat == reader.seat},
        orders=orders_view(game, reader),
        rolled=game.rolled.get(reader.seat),
        library=library_view(game, reader, memo),
        waits=owed,
        waiting_on=list(dict.fromkeys(each.seat for each in owed)),
    )
    if game.fight and not reader.gm:
        waiting = [each for each in played if each.id in view.cards and must_wait(view.cards[each.id])]
        view.ahead = {each.id: _ahead(game, each, memo) for each in waiting if is_conscious(each)}
        order_rescues(checker, own_alerts, list(view.ahead), named=len(played) > 1)
    if view.map and view.alerts:
        tell_nearness(game, view.map, view.alerts)
    if reader.gm:
        view.maps, view.stops = map_list(game), stops_view(game)
        view.bands, view.encounters = _bands(game, view.cards), game.encounters
        view.next_step = on_the_road(game, progress.next_step(game))
        view.aftermath = progress.aftermath(game, memo, checker)
        checker.bar([view.next_step])
    view.wanted = wanted_of(game, reader, own_alerts, owed, view.stops)
    return view


def _offers_of(alerts: list[Alert]) -> list[Offer]:
    return [offer for alert in alerts for offer in (*alert.offers, *alert.rescues, *alert.rulings)]


def _anything_amiss(game: Game) -> bool:
    asks = system_of(game.book).asks
    troubled = any(each.fall or each.readied or asks(game.book, each) for each in game.creatures.values())
    return bool(game.prompts or game.morale or troubled)


def _chips(book: Book) -> list[Chip]:
    return system_of(book).chips(book)


def _sides(
    book: Book, looks: Looks, roster: list[Creature], morale: dict[str, Morale], clock: Clock, gm: bool, memo: Memo
) -> tuple[list[Side], list[Pick]]:
    """And everyone who can be aimed at."""
    sides, seen = {PARTY: Side(PARTY, [])}, [each for each in roster if not each.buried and (gm or not each.hidden)]
    for creature in seen:
        now = clock.now if creature.conditions or creature.fall else 0
        row = memo(rows.row, book, looks, creature, memo(rows.profile, book, creature), gm, now)
        (sides.get(row.side) or sides.setdefault(row.side, Side(row.side, []))).rows.append(row)
    for side in sides.values() if gm else ():
        side.hidden = bool(side.rows) and all(row.hidden for row in side.rows)
        side.morale_token = morale[side.name].token if side.name in morale else ""
    picks = [Pick(each.id, each.title, each.side, each.fall is None, each.hidden) for each in seen if each.is_active]
    return list(sides.values()), memo.steady(f"targets {gm}", picks)


def _shared(game: Game, gm: bool, memo: Memo) -> View:
    book, unhurt = game.book, memo.once(_unhurt, game)
    roster = memo(in_order, game.creatures)
    sides, targets = memo.whole(_sides, book, game.looks, roster, game.morale, game.clock, gm)
    owners = {row.id: game.owners.get(row.id, "") for side in sides for row in side.rows if row.is_character}
    shared_alerts = crawl_alerts(game, gm, memo) + memo(load_alerts, game)
    if shared_alerts:
        Checker.of(game, Person("", "", gm), memo).bar(_offers_of(shared_alerts))
    return View(
        gm=gm,
        book=book,
        clock=progress.clock_view(game),
        fight=progress.fight_view(game),
        sides=sides,
        targets=targets,
        chips=memo(_chips, book),
        sheets=memo.whole(_sheets, book, unhurt.creatures, gm),
        owners=memo.steady(f"owners {gm}", owners),
        crawl=memo.whole(crawl_view, unhurt, gm),
        journey=game.journey,
        map=map_view(game, gm, memo),
        region=region_view(game, gm, memo),
        outdoors=outdoors(game),
        journal=game.journal,
        camp=memo(_camp, unhurt, gm),
        alerts=shared_alerts,
        stash=memo(sheets.pack_view, book, game.stash, gm),
    )


def _unhurt(game: Game, memo: Memo) -> Game:
    """The game without what most blows change. The views that are made from it outlast them."""
    return memo.steady("unhurt", replace(game, creatures=memo.whole(_all_at_ease, game.creatures)))


def _all_at_ease(creatures: dict[str, Creature], memo: Memo) -> dict[str, Creature]:
    return memo.steady("at ease", {key: memo.steady(key, memo(_at_ease, each)) for key, each in creatures.items()})


def _at_ease(creature: Creature) -> Creature:
    return replace(creature, hp=creature.max_hp, wounded=False, turn=_IDLE, aim=_UNAIMED)


def _sheets(book: Book, creatures: dict[str, Creature], gm: bool, memo: Memo) -> dict[str, SheetView]:
    def sheet(each: Creature) -> SheetView:
        numbers, pack = memo(sheets.numbers_of, book, each), memo(sheets.pack_view, book, each.pack, gm)
        return memo(sheets.sheet_view, book, each, numbers, pack)

    living = (each for each in in_order(creatures) if not each.buried)
    return {each.id: sheet(each) for each in living if gm or (each.is_character and not each.hidden)}


def _camp(game: Game, gm: bool) -> Struct:
    return system_of(game.book).camp(game, gm)


def _second_for(game: Game, creature: Creature) -> int:
    """The time, if its card rests on that."""
    return game.clock.now if creature.used or any(map(_USED, creature.pack.items)) else 0


def _ahead(game: Game, creature: Creature, memo: Memo) -> Ahead:
    """Made from what outlasts a blow."""
    return memo(ahead, game.book, memo.steady(creature.id, memo(_at_ease, creature)), _second_for(game, creature))


def _cards(game: Game, played: list[Creature], targets: list[Pick], memo: Memo) -> dict[str, Card]:
    seen = memo(_ids, targets)
    return {each.id: _card(game, each, seen, memo) for each in played if not each.is_dead or each.turn.last_blow}


def _ids(targets: list[Pick]) -> set[str]:
    return {pick.id for pick in targets}


def _card(game: Game, creature: Creature, seen: set[str], memo: Memo) -> Card:
    figures = memo(rows.profile, game.book, creature)
    card = memo(cards.card, game.book, creature, figures, game.fight, _second_for(game, creature))
    if not card.target or card.target in seen:
        return card
    lasting = {chip.key for chip in memo(_chips, game.book) if chip.lasting}
    return replace(card, target="", situation={key: value for key, value in card.situation.items() if key in lasting})


def _bands(game: Game, played: dict[str, Card]) -> list[Card]:
    alike: dict[tuple[object, ...], list[Card]] = {}
    for card in played.values():
        if not card.is_character and (card.weapons or card.powers):
            name = game.creatures[card.id].name
            alike.setdefault((name, card.side, card.hidden, *(each.name for each in card.weapons)), []).append(card)
    return [cards.band(group, str(likeness[0])) for likeness, group in alike.items()]
