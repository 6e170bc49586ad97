"""The hours on the march: from hex to hex, or over plain miles where there is no map."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction

from msgspec.structs import replace

from rules.clock.passing import pass_time
from rules.grid.hexes import compass, hex_number, side_toward
from rules.log import GM_ONLY, Entry
from rules.state.journey import Today
from rules.state.regions import Region
from rules.table.table import Table
from rules.table.wording import listed
from rules.travel import lost
from rules.travel.distance import RULE, Going, going_between, miles_words, stretches, yards_a_second
from rules.travel.means import means_of
from rules.travel.party_map import believed_land, look_around, party_map, region_underfoot, true_hex, true_land
from rules.travel.wayfinding import replan
from rules.travel.weather import sky

LONGEST_TRAIL = 200
ARRIVES = "The party comes to"
# Called when the party comes to the end of its route, or to a place that is new to it.
ARRIVING: list[Callable[[Table], None]] = []


@dataclass
class March:
    """One click's part of a day's march. Its line stands ahead of all that happens on it, and is worded last."""

    t: Table
    miles: Fraction  # a day, over open ground
    line: Entry | None = None
    yards: int = 0
    ground: dict[str, Fraction] = field(default_factory=dict)
    headings: list[str] = field(default_factory=list)
    on_road: bool = False

    @property
    def today(self) -> Today:
        assert self.t.game.journey.today
        return self.t.game.journey.today

    def go_until(self, end: int) -> bool:
        """True if something stops it before that time."""
        while self.t.now < end:
            self.t.effort.spend(100)
            region = region_underfoot(self.t.game)
            if self.step(region, end) if region else self.plod(end):
                return True
        return False

    def walk(self, going: Going, yards: int | None, end: int) -> tuple[int, bool]:
        """The yards that it covers of those, and whether the clock was stopped."""
        t, rate = self.t, yards_a_second(self.miles * sky(self.t.game).speed, going)
        self.line = self.line or t.say("", rule=RULE, story=True)
        began, needs = t.now, None if yards is None else int(yards / rate)
        stopped = not pass_time(t, end - began if needs is None else min(needs, end - began))
        t.game.clock.owed = 0
        gone = yards if yards is not None and t.now - began == needs else int(rate * (t.now - began))
        today = replace(self.today, marched=self.today.marched + t.now - began)
        t.game.journey = replace(t.game.journey, today=today, yards_gone=t.game.journey.yards_gone + gone)
        self.yards, self.on_road, self.ground[going.words] = self.yards + gone, going.road, going.speed
        return gone, stopped

    def steer(self, side: int | None, *, sure: bool) -> None:
        t, journey = self.t, self.t.game.journey
        if t.book.on("getting-lost") and not (sure or journey.guided or self.today.steered):
            t.game.journey = replace(journey, today=replace(self.today, steered=True))
            lost.check_course(t, side)

    def plod(self, end: int) -> bool:
        t, game = self.t, self.t.game
        going, yards = stretches(game)[0]
        if going.tracked and game.straying and lost.set_right(t, "The party comes upon its way."):
            return True
        self.steer(None, sure=going.tracked)
        gone, stopped = self.walk(going, yards, end)
        lost.stray_by(t, gone)
        if yards is None:
            return stopped
        game.journey, goal = replace(game.journey, yards_left=yards - gone), game.journey.destination
        if gone < yards:
            return stopped
        lost.set_right(t, f"There is no sign of {goal or 'the place'}, and the party climbs to look.")
        if not game.journey.yards_left:
            game.journey = replace(game.journey, yards_left=None, destination="", on_the_road=False)
            t.say(f"{ARRIVES} {goal or 'the end of its journey'}.", rule=RULE, story=True)
        return True

    def step(self, region: Region, end: int) -> bool:
        game = self.t.game
        if not self.find_the_way(region):
            return True
        going, yards = stretches(game)[0]
        journey, ahead = game.journey, party_map(game).hexes.get(game.journey.route[0])
        side = side_toward(region.layout, journey.at, journey.route[0]) or 0
        self.steer(side, sure=going.tracked or bool(ahead and (ahead.is_settlement or ahead.symbol == "landmark")))
        gone, stopped = self.walk(going, yards, end)
        self.headings.append(compass(region.layout, side))
        if gone != yards:
            game.journey = replace(game.journey, yards=journey.yards + gone)
            return stopped
        return self.enter(region, side) or stopped

    def find_the_way(self, region: Region) -> bool:
        t, journey = self.t, self.t.game.journey
        if journey.route and not going_between(t.game, region, journey.at, journey.route[0]):
            replan(t, region)
            outcome = "the party goes round" if t.game.journey.route else "the party can go no further"
            why = [] if t.game.journey.route else [means_of(t.game).why_barred]
            t.say(f"The way is barred, and {outcome}.", rule=RULE, working=why)
        return bool(t.game.journey.route)

    def enter(self, region: Region, side: int) -> bool:
        t, game, was = self.t, self.t.game, self.t.game.journey
        before, trail = party_map(game), (*was.trail, was.at)[-LONGEST_TRAIL:]
        lost.stray_onto(t, region, side)
        game.journey = replace(
            was, at=was.route[0], route=was.route[1:], trail=trail, yards=0, proposed=(), proposer=""
        )
        learns = lost.take_stock(t, region)
        look_around(game, region)
        at, land, truth = game.journey.at, believed_land(game), true_land(game)
        if truth.notes or (truth.hidden and (truth.label or truth.symbol)):
            hidden = f" Hidden here: {truth.label or truth.symbol}." * bool(
                truth.hidden and (truth.label or truth.symbol)
            )
            text = f"Hex {hex_number(true_hex(game, region))}.{hidden}"
            t.say(text, rule=RULE, to=GM_ONLY, working=[truth.notes] if truth.notes else [])
        is_find = bool(land.symbol) and (at not in before.visited or not before.hexes.get(at, land).symbol)
        if not learns and (land.symbol or not game.journey.route):
            name = land.label or (f"a {land.symbol}" if land.symbol else f"hex {hex_number(at)}")
            t.say(f"{ARRIVES if is_find or not game.journey.route else 'The party passes'} {name}.", story=True)
        stops = learns or is_find or not game.journey.route
        game.journey = replace(game.journey, on_the_road=bool(game.journey.route))
        if stops and not game.straying:
            for arrive in ARRIVING:
                arrive(t)
        return stops

    def write_its_line(self) -> None:
        if not self.line:
            return
        t, weather = self.t, sky(self.t.game)
        verb = {"land": "marches", "water": "travels", "air": "flies"}[means_of(t.game).by]
        heading = f" {max(self.headings, key=self.headings.count)}" if self.headings else ""
        forced = ", by forced march" * (self.today.doing == "forced")
        self.line.text = f"The party {verb} {miles_words(self.yards)}{heading} {_joined(list(self.ground))}{forced}."
        self.line.working = [
            f"{float(self.miles):g} miles a day over open ground",
            *(f"× {speed} {words}" for words, speed in self.ground.items() if speed != 1),
            *([f"× {weather.speed} for {weather.words}"] if weather.speed != 1 else []),
            *(["× 3/2 for a forced march"] if forced else []),
        ]


def _joined(stretches: list[str]) -> str:
    """As in "by road and through forest and hills"."""
    grouped: dict[str, list[str]] = {}
    for each in stretches:
        preposition, _, ground = each.partition(" ")
        grouped.setdefault(preposition, []).append(ground)
    return listed(f"{preposition} {listed(grounds)}" for preposition, grounds in grouped.items())
