"""The crawl: light, pace, the place that the party is in, and what waits on the GM."""

from bisect import bisect

from msgspec import Struct

from rules.camp.rest import TakeBreather
from rules.engine import system_of
from rules.exploration import ladder
from rules.exploration.adventures import in_order
from rules.exploration.crawling import SEARCH_WAITS, TurnTo, feet_per_turn, must_walk_out, speed_of, why_still
from rules.exploration.light import FLAMES, lights
from rules.exploration.places import ShowFeature
from rules.exploration.searching import SOUGHT, AskSearch, ReleaseSearch
from rules.exploration.wandering import MeetWanderers
from rules.exploration.whereabouts import company, features_here, here, map_underfoot, marching_order
from rules.gear.loads import why_stuck
from rules.maps.forgetting import why_not_forgotten
from rules.prep.rolling import BringOnDrawn
from rules.state.adventures import Adventure
from rules.state.book import Book
from rules.state.charts import Chart
from rules.state.clock import TURN
from rules.state.crawl import Draw, Feature, Light, Place
from rules.state.creature import Creature
from rules.state.game import Game
from rules.state.library import Library, RandomTable
from rules.state.wilds import Provisions, Wilds
from rules.table.barred import Barred
from rules.table.command import Offer
from rules.table.durations import span
from rules.table.wording import counted
from rules.visibility.alerts import Alert
from rules.visibility.doors_and_traps import Fitting, fittings_here, trap_alerts
from rules.visibility.memo import Memo
from rules.visibility.rows import profile
from rules.visibility.sightings import sighting_alerts

MOST_DESTINATIONS = 40
UNNAMED = "Where you are"


class LightView(Struct):
    id: str
    name: str
    bearer: str
    bearer_name: str
    lit: bool
    left: str
    low: bool


class Marcher(Struct):
    id: str
    name: str
    flames: list[str]  # what they could light


class Straggler(Struct):
    """Someone who is on the map, away from the party's place."""

    id: str
    turn_to: Offer


class Destinations(Struct):
    label: str
    places: list[Place]


class CrawlView(Struct, kw_only=True):
    underground: bool
    pace: str
    feet_per_turn: int
    held_up: str  # who keeps that at 0
    feet: int
    order: list[Marcher]
    lights: list[LightView]
    place: str = ""
    aloud: str = ""
    picture: str = ""
    found: list[str] = []
    fittings: list[Fitting] = []
    searches: list[Offer] = []
    on_map: bool = False
    present: list[str] = []
    elsewhere: list[Straggler] = []
    provisions: Provisions  # so that the travel drawer is fetched again when they change
    # The GM's.
    wilds: Wilds | None = None
    depth: int = 0
    wandering_chance: int = 0
    here: Place | None = None
    places: list[Place] = []
    adventures: dict[str, Adventure] = {}
    destinations: list[Destinations] = []  # the nearest
    more_destinations: int = 0
    no_destinations: list[str] = []  # the places that cannot be gone to
    on_maps: list[str] = []  # the places that are drawn somewhere
    may_leave: bool = False
    may_not_go: Barred | None = None
    may_not_forget: dict[str, Barred] = {}  # by place
    lurking: str = ""  # the monsters here
    tables: list[tuple[str, str]] = []  # each one's id and name
    wandering_table: str = ""


def _on_maps(charts: dict[str, Chart]) -> list[str]:
    return sorted({key for each in charts.values() for key in (*each.rooms, *each.pins, each.passages)})


def _light(game: Game, light: Light) -> LightView:
    seconds = light.left if light.until is None else light.until - game.clock.now
    left = counted(-(-seconds // TURN), "turn") if seconds > 0 else ""
    bearer = game.creatures[light.bearer].title
    return LightView(light.id, light.name, light.bearer, bearer, light.is_lit, left, 0 < seconds <= TURN)


def _marcher(creature: Creature) -> Marcher:
    flames = [name for name, (fuel, _) in FLAMES.items() if creature.pack.find(name) and creature.pack.find(fuel)]
    return Marcher(creature.id, creature.title, flames)


def _searches(game: Game, place: Place | None) -> list[Offer]:
    offers = []
    for kind, sought in SOUGHT.items():
        rung = ladder.next_rung(game.book, place.tries if place else {}, kind, game.clock.day)
        cost = "tried" if rung.barred else "up to " * bool(rung.unit) + span(game.book, rung.longest)
        offers.append(Offer("Listen" if kind == "noises" else sought.capitalize(), AskSearch(kind), cost))
    return offers


def monsters_of(book: Book, library: Library, place: Place | None) -> str:
    if not place or not place.monsters:
        return ""
    own = {band.monster: library[band.monster] for band in place.monsters if band.monster in library}
    bestiary = system_of(book).bestiary(own)
    return ", ".join(
        f"{bestiary[band.monster].name if band.monster in bestiary else 'A deleted monster'} ×{band.count}"
        for band in place.monsters
    )


def _destinations(places: list[Place], maps: dict[str, Chart], shown: str, barred: list[str]) -> list[Destinations]:
    """Grouped by what going there does to the map."""
    set_aside = set(barred)
    charts = sorted(maps.values(), key=lambda each: (each.id != shown, each.order))
    left = sorted((each for each in places if each.id not in set_aside), key=lambda each: each.order)
    groups = []
    for chart in charts if shown else ():
        label = "On this map" if chart.id == shown else f"On {chart.name}, which will be shown"
        drawn = chart.rooms.keys() | chart.pins.keys()
        groups.append(Destinations(label, [each for each in left if each.id in drawn]))
        left = [each for each in left if each.id not in drawn]
    groups.append(Destinations("Not drawn: the tokens stay where they are" if shown else "Places", left))
    return [each for each in groups if each.places]


def _nearest(groups: list[Destinations], place: Place | None) -> list[Destinations]:
    """The first groups first. Of one that does not fit, those that were prepared just before and after this place."""
    room, nearest = MOST_DESTINATIONS, []
    for group in groups:
        at = bisect(group.places, place.order if place else 0, key=lambda each: each.order)
        start = max(0, min(at - room // 2, len(group.places) - room))
        nearest.append(Destinations(group.label, group.places[start : start + room]))
        room -= len(nearest[-1].places)
    return [each for each in nearest if each.places]


def _tables(library: Library) -> list[tuple[str, str]]:
    tables = [(each.id, each.name) for each in library.values() if type(each) is RandomTable]
    return sorted(tables, key=lambda table: (table[1].casefold(), table[0]))


def _finds(places: dict[str, Place]) -> list[tuple[Place, Feature]]:
    found = [(place, each) for place in places.values() for each in place.features if each.state == "found"]
    return sorted(found, key=lambda pair: pair[0].order)


def _why_not_go(game: Game) -> Barred | None:
    if game.fight:
        return Barred("End the fight first.", "time")
    if game.crawl.depth and (why := why_stuck(game)):
        return Barred(why, "hauling", True)
    return Barred(SEARCH_WAITS, "searching") if game.search else None


def crawl_view(game: Game, gm: bool, memo: Memo) -> CrawlView:
    crawl, party, place = game.crawl, marching_order(game), here(game)
    slowest = min((speed_of(each, memo(profile, game.book, each).speed) for each in party), default=0)
    view = CrawlView(
        underground=bool(crawl.depth),
        pace=crawl.pace,
        feet_per_turn=feet_per_turn(game.book, crawl.pace, slowest),
        held_up=" ".join(filter(None, (why_still(each, memo(profile, game.book, each)) for each in party))),
        feet=crawl.feet,
        provisions=game.provisions,
        wilds=game.wilds if gm else None,
        order=[memo(_marcher, each) for each in party],
        lights=[_light(game, each) for each in lights(game)],
        searches=[] if game.search or game.fight or not party else _searches(game, place),
        on_map=map_underfoot(game) is not None,
        present=[each.id for each in company(game)],
    )
    away = (each for each in party if each.id not in view.present)
    view.elsewhere = [Straggler(each.id, Offer(f"Turn to {each.title}", TurnTo(each.id))) for each in away]
    if place:
        view.place, view.aloud, view.picture = place.known_as or UNNAMED, place.aloud, place.picture
        view.found = [each.text for _, each in features_here(game) if each.state == "shown"]
        view.fittings = fittings_here(game, gm)
    if gm:
        view.depth, view.wandering_chance, view.here = crawl.depth, game.watch.chance, place
        view.places, view.may_not_go = memo(in_order, game.places, game.adventures), _why_not_go(game)
        # A map's passages are no one place to go to.
        barred = [key for key in (crawl.place, *(each.passages for each in game.charts.values())) if key in game.places]
        view.no_destinations = memo.steady("no destinations", sorted(set(barred)))
        maps, shown = memo.steady("maps", game.charts), memo.steady("shown map", game.atlas.shown)
        view.destinations = _nearest(memo(_destinations, view.places, maps, shown, view.no_destinations), place)
        view.on_maps = memo(_on_maps, maps)
        view.more_destinations = max(0, len(game.places) - len(view.no_destinations) - MOST_DESTINATIONS)
        kept = {
            crawl.place,
            game.search.place if game.search else "",
            *(each.passages for each in game.charts.values()),
        }
        reasons = {key: why_not_forgotten(game, game.places[key]) for key in sorted(kept & game.places.keys())}
        view.may_not_forget = {key: Barred(reason) for key, reason in reasons.items() if reason}
        view.may_leave = place is not None and not must_walk_out(game)
        view.lurking, view.wandering_table = monsters_of(game.book, game.library, place), game.watch.table
        view.tables, view.adventures = memo(_tables, game.library), game.adventures
    return view


def crawl_alerts(game: Game, gm: bool, memo: Memo) -> list[Alert]:
    alerts = [_search(game, gm)] if game.search and not game.fight else []
    if not gm:
        return alerts
    alerts = trap_alerts(game) + sighting_alerts(game) + alerts
    for place, feature in memo(_finds, game.places):
        offers = [Offer("Tell the players", ShowFeature(place.id, feature.id))]
        rulings = [Offer("Keep it hidden", ShowFeature(place.id, feature.id, withhold=True))]
        alerts.append(_for_gm(feature.id, f"Found in {place.heading}", feature.text, "searching", offers, rulings))
    if game.watch.coming:
        alerts.append(_wanderers("wanderers", game.watch.coming, game.watch.token))
    alerts += [_wanderers(f"wanderers-{each.token}", each, each.token) for each in game.watch.behind]
    alerts += [_drawn(f"drawn-{each.token}", each) for each in game.watch.drawn_before]
    if game.watch.drawn and game.watch.drawn.bands:
        alerts.append(_drawn("drawn", game.watch.drawn))
    if game.crawl.rest_due and not game.fight:
        offers = [Offer("Rest 1 turn", TakeBreather(game.clock.token))]
        alerts.append(
            Alert(id="rest", kind="crawl", title="The hourly rest is due", text="", rule="time", offers=offers)
        )
    return alerts


def _for_gm(key: str, title: str, text: str, rule: str, offers: list[Offer], rulings: list[Offer]) -> Alert:
    return Alert(id=key, kind="crawl", title=title, text=text, rule=rule, gm_only=True, offers=offers, rulings=rulings)


def _wanderers(key: str, coming: Draw, token: str) -> Alert:
    if not coming.bands:
        offers = [Offer("Done", MeetWanderers(token, pass_by=True))]
        return _for_gm(key, "From the wandering table", coming.text, "wandering", offers, [])
    offers = [Offer("Meet them", MeetWanderers(token), "surprise, distance, reaction")]
    rulings = [Offer("Talk first", MeetWanderers(token, parley=True))]
    rulings.append(Offer("Stage them hidden", MeetWanderers(token, hidden=True)))
    rulings.append(Offer("They pass by", MeetWanderers(token, pass_by=True)))
    text = coming.text if coming.table else ""
    return _for_gm(key, f"Wandering: {coming.monsters}", text, "wandering", offers, rulings)


def _drawn(key: str, drawn: Draw) -> Alert:
    offers = [Offer("Bring them on", BringOnDrawn(drawn.token))]
    rulings = [Offer("Stage them hidden", BringOnDrawn(drawn.token, hidden=True))]
    rulings.append(Offer("Leave them out", BringOnDrawn(drawn.token, pass_by=True)))
    return _for_gm(key, f"Rolled: {drawn.monsters}", drawn.text, "tables", offers, rulings)


def _search(game: Game, gm: bool) -> Alert:
    search = game.search
    assert search
    title = search.label[0].upper() + search.label[1:]
    if not gm:
        text = f"It may take {span(game.book, search.longest)}. The GM has the result."
        return Alert(id="search", kind="crawl", title=title, text=text, rule=search.rule)
    outcome = "A find" if search.finds else "No find"
    truth = search.truth if search.truth.endswith((".", "!", "?")) else f"{search.truth}."
    text = f"{outcome}, after {span(game.book, search.seconds)}. The truth: {truth} Dice: {'; '.join(search.dice)}."
    offers = [Offer("Carry on searching" if search.spent else "Release the result", ReleaseSearch(search.token))]
    rulings = [Offer("They find nothing", ReleaseSearch(search.token, nothing=True))] * bool(search.finds)
    rulings.append(Offer("Call it off", ReleaseSearch(search.token, called_off=True)))
    return _for_gm("search", title, text, search.rule, offers, rulings)
