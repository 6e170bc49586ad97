"""The day ahead of a travelling party. All but `Truth` is worked out from what the party believes."""

from math import ceil

from msgspec import Struct

from rules.clock.dates import short_date
from rules.exploration.crawling import TakeTurn
from rules.gear.loads import party_pace
from rules.grid.hexes import hex_number, hexes_apart
from rules.settlements import settlement_here
from rules.state.game import Game
from rules.state.journey import YARDS_A_MILE, Doing
from rules.table.command import Offer
from rules.table.table import Person, Table
from rules.table.wording import counted, listed
from rules.travel.day import DAYLIGHT, Travel, hours_left, under_way
from rules.travel.distance import MARCH, ground_words, miles_a_day, miles_words, reach, stretches, yards_a_second
from rules.travel.fatigue import LONGEST_MARCH, rest_is_due
from rules.travel.means import means_of
from rules.travel.party_map import believed_land, name_of_hex, party_map, region_underfoot, true_hex, true_land
from rules.travel.weather import sky, weather_words
from rules.visibility.checker import Checker

MOST_PLACES = 12
_VEERS = {-3: "backward", -2: "well to the left", -1: "to the left", 1: "to the right", 2: "well to the right"}


class Truth(Struct):
    """For the GM, while the party is lost."""

    words: str
    veer: int
    miles: int


class DayView(Struct, kw_only=True):
    on_map: bool
    here: str
    course: str
    facts: list[str]
    miles_left: int | None
    places: list[tuple[int, str]]  # that the party knows of
    offers: list[Offer]  # the first is the one to expect
    truth: Truth | None = None
    regions: list[tuple[str, str]] = []


class Outdoors(Struct, frozen=True):
    """What the stage says of a party that is in no place of a key."""

    title: str
    course: str = ""  # where no map shows it
    in_settlement: bool = False


def outdoors(game: Game) -> Outdoors:
    journey = game.journey
    if game.crawl.depth:
        return Outdoors("In the dungeon")
    if journey.knows_lost:
        return Outdoors("Lost")
    if region_underfoot(game):
        land = believed_land(game)
        title = "On the road" if journey.on_the_road else f"In {ground_words(land.terrain)}"
        return Outdoors(land.label or title, in_settlement=land.is_settlement)
    if not journey.on_the_road:
        town = settlement_here(game)
        return Outdoors(town.name if town and game.visit else "Above ground", in_settlement=bool(town))
    goal = f", bound for {journey.destination}" if journey.destination else ""
    left = f", with {miles_words(journey.yards_left)} to go" if journey.yards_left else ""
    return Outdoors("On the road", f"In {ground_words(journey.terrain)}{goal}{left}.")


def on_the_road(game: Game, step: Offer) -> Offer:
    """While a journey is under way, the GM's one button goes by days and not by turns."""
    return (isinstance(step.command, TakeTurn) and _next_day(game)) or step


def _next_day(game: Game) -> Offer | None:
    journey, token = game.journey, game.clock.token
    if not (journey.on_the_road or journey.route or journey.yards_left or journey.today) or game.crawl.depth:
        return None
    today, has_course = under_way(game), bool(journey.route or (journey.on_the_road and not journey.region))
    if game.crawl.place and not has_course:
        return None
    if today and today.stage not in DAYLIGHT:
        return Offer("Sleep on", Travel(token, today.doing), "until dawn")
    if today and (has_course or today.doing not in ("march", "forced")):
        return Offer("Go on", Travel(token, today.doing), "with the day")
    if game.crawl.place or not (has_course or journey.yards_left):
        return None
    if rest_is_due(game):
        return Offer("Rest", Travel(token, "rest"), "a day")
    return Offer("March", Travel(token), "a day")


def _offers(t: Table) -> list[Offer]:
    game, token, today = t.game, t.game.clock.token, under_way(t.game)
    if today and today.stage not in DAYLIGHT:
        return [Offer("Sleep on", Travel(token, today.doing), "until dawn")]

    def far(doing: Doing) -> str:
        yards = reach(game, miles_a_day(t) * sky(game).speed, hours_left(game, doing))
        return miles_words(yards) if yards else "no further today" if stretches(game) else ""

    begun = bool(today and today.marched)
    march = Offer("March on" if begun else "March a day", Travel(token), far("march"))
    after = ", then a day's rest" * game.book.on("rest-days")
    forced = Offer("Forced march", Travel(token, "forced"), far("forced") and far("forced") + after)
    rest = Offer("Make camp" if begun else "Rest a day", Travel(token, "rest"), "until dawn")
    offers = [rest, march, forced] if rest_is_due(game) or (begun and not stretches(game)) else [march, forced, rest]
    offers.append(Offer("Hunt", Travel(token, "hunt"), "a day"))
    if game.book.on("getting-lost") or game.journey.knows_lost:
        offers.append(Offer("Seek bearings", Travel(token, "bearings"), "a day"))
    return offers


def _course(t: Table) -> str:
    game, journey, miles = t.game, t.game.journey, miles_a_day(t)
    ahead = [(going, yards) for going, yards in stretches(game) if yards is not None]
    if not ahead:
        return f"Bound for {journey.destination}." if journey.destination else ""
    goal = journey.destination or "a place"
    if region_underfoot(game):
        goal = name_of_hex(journey.route[-1], party_map(game).hexes.get(journey.route[-1]))
    words = f"Bound for {goal}, {miles_words(sum(yards for _, yards in ahead))} away"
    if not miles:
        return f"{words}."
    days = sum(yards / yards_a_second(miles, going) for going, yards in ahead) / MARCH
    return f"{words}: " + ("within a day's march." if days <= 1 else f"about {ceil(days)} days' march.")


def _facts(t: Table) -> list[str]:
    game, journey = t.game, t.game.journey
    facts = [f"The pace: {journey.own_miles} miles a day." if journey.own_miles else party_pace(game, t.system).words]
    if (means := means_of(game)).wheeled:
        facts.append("Wheels need a road through desert, forest, jungle, mountains and swamp.")
    elif means.afloat:
        facts.append("The party is afloat, and keeps to the water until it moors.")
    if journey.weather_day == game.clock.day:
        facts.append(f"The weather: {weather_words(journey.weather, believed_land(game).terrain)}. {sky(game).effect}")
    if rest_is_due(game):
        facts.append("A day of rest is due." + " Pressing on is −1 to hit and to damage." * (not journey.must_rest))
    elif journey.days_marched and game.book.on("rest-days"):
        facts.append(f"{counted(LONGEST_MARCH - journey.days_marched, 'day')} until a rest is due.")
    return facts


def _truth(game: Game) -> Truth | None:
    if not (lost := game.straying):
        return None
    parts = [f"has wasted {miles_words(lost.yards)}"]
    if region := region_underfoot(game):
        parts = [f"is really in hex {hex_number(true_hex(game, region))}, in {ground_words(true_land(game).terrain)}"]
    parts += [f"goes {_VEERS.get(lost.veer, 'backward')} of its course"] if lost.veer else []
    words = f"Lost since {short_date(game.calendar, lost.since)}. The party {listed(parts)}."
    return Truth(words, lost.veer, round(lost.yards / YARDS_A_MILE))


def day_view(game: Game, reader: Person) -> DayView:
    t, journey, land, region = Checker.of(game, reader), game.journey, believed_land(game), region_underfoot(game)
    here = f"{'On a road through' if journey.road else 'In'} {ground_words(land.terrain)}"
    if game.crawl.depth:
        here = "Underground"
    elif not region and (settlement := settlement_here(game)):
        here = settlement.name
    elif region and journey.knows_lost:
        here = f"Lost, somewhere about hex {hex_number(journey.at)}"
    elif region:
        here = f"{f'{land.label}, hex' if land.label else 'Hex'} {hex_number(journey.at)}: {ground_words(land.terrain)}"
    named = [(at, each.label) for at, each in party_map(game).hexes.items() if each.label and at != journey.at]
    view = DayView(
        on_map=bool(region),
        here=here,
        course=_course(t),
        facts=_facts(t),
        miles_left=round(journey.yards_left / YARDS_A_MILE) if journey.yards_left else None,
        places=sorted(named, key=lambda each: (hexes_apart(region.layout, journey.at, each[0]), each))[:MOST_PLACES]
        if region
        else [],
        offers=_offers(t) if t.actor.gm else [],
    )
    t.bar(view.offers)
    if reader.gm:
        view.truth = _truth(game)
        view.regions = [(each.id, each.name) for each in sorted(game.regions.values(), key=lambda each: -each.order)]
    return view
