"""A day in the wilderness, from the morning's weather to the next dawn. One that is stopped goes on from there."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.camp.rest import NIGHT, sleep, until_morning, wake
from rules.clock.dates import short_date
from rules.clock.passing import check_time_can_pass, pass_time
from rules.exploration.going import go_to_camp
from rules.exploration.light import douse_all
from rules.gear.loads import party_pace
from rules.refusal import Refusal
from rules.state.clock import DAY, HOUR
from rules.state.game import Game
from rules.state.journey import Doing, Stage, Today
from rules.table.command import Command, Id
from rules.table.table import Table
from rules.travel import fatigue
from rules.travel.day_hooks import AT_NIGHT, AT_THE_MEAL, BEFORE_A_DAY, MORNING, ON_THE_MARCH, Day, Hook
from rules.travel.distance import MARCH, RULE, marching_time, miles_a_day
from rules.travel.lost import seek_bearings
from rules.travel.marching import March
from rules.travel.means import means_of
from rules.travel.party_map import believed_land, look_around, region_underfoot, true_land
from rules.travel.weather import roll_weather

LONGEST_JOURNEY = 60  # days
MOVING: tuple[Doing, ...] = ("march", "forced")
DAYLIGHT: tuple[Stage, ...] = ("morning", "forenoon", "afternoon")
_DUSK = 4 * HOUR  # before the night's sleep
_OPENINGS: dict[Doing, str] = {
    "march": "on the road",
    "forced": "a forced march",
    "rest": "the party rests",
    "hunt": "the party hunts",
    "bearings": "the party seeks its bearings",
}


def under_way(game: Game) -> Today | None:
    today = game.journey.today
    return today if today and game.clock.now < today.ends else None


def day_ahead(game: Game, doing: Doing) -> Today:
    length = until_morning(game.clock, whole_day=False)
    return under_way(game) or Today(doing=doing, ends=game.clock.now + length, whole=length >= 2 * NIGHT)


def hours_left(game: Game, doing: Doing) -> int:
    """In seconds. A march ends at dusk, and a forced one when it is time to sleep."""
    today = day_ahead(game, doing)
    last = today.ends - NIGHT - (0 if doing == "forced" else _DUSK)
    return max(0, min(marching_time(doing) - today.marched, last - game.clock.now)) if today.stage in DAYLIGHT else 0


class Travel(Command):
    """Spend a day in the wilderness, or up to `days` of them, until the first thing that happens.

    A day that was stopped is taken up where it was. `token` is the clock's.
    """

    token: Id
    doing: Doing = "march"
    days: Annotated[int, Meta(ge=1, le=LONGEST_JOURNEY)] = 1

    def check_allowed(self, t: Table) -> None:
        check_time_can_pass(t, self.token)
        for check in BEFORE_A_DAY:
            check(t)
        game, today = t.game, day_ahead(t.game, self.doing)
        if game.crawl.depth:
            raise Refusal("The party is underground. Bring it back to the surface first.", rule=RULE)
        if today.stage not in DAYLIGHT:
            return
        if self.doing in MOVING:
            if region_underfoot(game) and not (game.journey.route or game.journey.proposed):
                raise Refusal("Choose where the party is going.", rule=RULE)
            if not miles_a_day(t):
                raise Refusal(party_pace(game, t.system).why_still or "The party cannot move.", rule=RULE)
            journey, means = game.journey, means_of(game)
            is_mired = means.wheeled and not (
                region_underfoot(game) or journey.road or means.may_enter(journey.terrain)
            )
            t.require(not is_mired, RULE, means.why_barred)
            t.require(today.doing != "hunt" or not today.marched, RULE, "A hunt takes the whole day.")
        elif self.doing != "rest":
            whole = today.marched < MARCH and (today.doing == self.doing or not today.marched)
            has_time = whole and today.ends - t.now >= NIGHT + MARCH // 2
            t.require(has_time, RULE, "Hunting or seeking bearings takes a whole day.")
        must_rest = t.book.on("rest-days") and game.journey.must_rest
        t.require(
            self.doing == "rest" or not must_rest, fatigue.RULE, "After a forced march, the party must rest a day."
        )

    def run(self, t: Table) -> None:
        game = t.game
        t.hand.stop_asking()
        game.clock.token, game.clock.owed = t.token(), 0
        if region := region_underfoot(game):
            t.relied_on.add(f"regions/{region.id}")
            if not game.straying:
                look_around(game, region)
        if self.doing in MOVING and game.journey.proposed and not game.journey.route:
            game.journey = replace(game.journey, route=game.journey.proposed, proposed=(), proposer="", yards=0)
        for number in range(self.days):
            if number and self.doing in MOVING and not miles_a_day(t):
                t.say(f"The party can go no further. {party_pace(game, t.system).why_still}".strip(), rule=RULE)
                return
            if _Day(t, self.doing, watches_the_sky=number > 0).play():
                return
            if self.doing != "rest" and fatigue.rest_is_due(game):
                t.say("A day of rest is due.", rule=fatigue.RULE)
                return


class _Day:
    """Each stage says whether something has stopped the day."""

    def __init__(self, t: Table, doing: Doing, *, watches_the_sky: bool) -> None:
        self.t, self.doing, self.watches_the_sky = t, doing, watches_the_sky
        self.march = March(t, miles_a_day(t))

    @property
    def today(self) -> Today:
        return self.march.today

    def note(self, today: Today | None) -> None:
        self.t.game.journey = replace(self.t.game.journey, today=today)

    def play(self) -> bool:
        today = day_ahead(self.t.game, self.doing)
        if today.stage in DAYLIGHT and (self.doing != "rest" or not today.marched):
            today = replace(today, doing=self.doing)
        self.note(today)
        stages = {
            "morning": self.morning,
            "forenoon": self.forenoon,
            "afternoon": self.afternoon,
            "meal": self.meal,
            "evening": self.evening,
            "night": self.night,
        }
        stopped = False
        while self.t.game.journey.today and not stopped:
            stopped = stages[self.today.stage]()
        return stopped

    def go_on_to(self, stage: Stage, hooks: list[Hook]) -> bool:
        """Every hook is called, even after one has stopped the day."""
        game = self.t.game
        self.march.write_its_line()
        self.note(replace(self.today, stage=stage))
        day = Day(self.today.doing, true_land(game), believed_land(game), self.march.on_road, game.journey.by == "air")
        stops = [hook(self.t, day) for hook in hooks]
        return any(stops) or bool(game.fight)

    def morning(self) -> bool:
        t = self.t
        date = short_date(t.game.calendar, t.game.clock.day)
        t.say(f"{date[0].upper()}{date[1:]}: {_OPENINGS[self.doing]}.", kind="round", rule=RULE)
        t.game.journey = replace(t.game.journey, days_gone=t.game.journey.days_gone + 1)
        douse_all(t)
        roll_weather(t)
        journey = t.game.journey
        storms = (journey.weather, journey.weather_day) == ("storm", t.game.clock.day)
        return self.go_on_to("forenoon", MORNING) or (storms and self.watches_the_sky and self.doing in MOVING)

    def spend(self, seconds: int) -> bool:
        t = self.t
        if not seconds or (self.doing == "rest" and self.today.doing != "rest"):
            return False
        if self.doing in MOVING:
            self.set_out()
            stopped = self.march.go_until(t.now + seconds)
            self.march.write_its_line()
            return stopped
        began = t.now
        finished = sleep(t, seconds) if self.doing == "rest" else pass_time(t, seconds)
        t.game.clock.owed = 0
        spent = 0 if self.doing == "rest" else t.now - began
        self.note(replace(self.today, marched=self.today.marched + spent))
        return not finished

    def set_out(self) -> None:
        t = self.t
        if t.game.crawl.place or t.game.atlas.shown or t.game.search:
            go_to_camp(t)
        fatigue.press_on(t)
        t.game.journey = replace(t.game.journey, on_the_road=True)

    def forenoon(self) -> bool:
        """Arriving early does not escape the day's chance of a meeting."""
        game = self.t.game
        stopped = self.spend(min(hours_left(game, self.doing), max(0, MARCH // 2 - self.today.marched)))
        has_arrived = self.doing in MOVING and not (
            game.journey.route if region_underfoot(game) else game.journey.on_the_road
        )
        if stopped and not has_arrived:
            return True
        return self.go_on_to("afternoon", ON_THE_MARCH) or stopped

    def afternoon(self) -> bool:
        seconds = hours_left(self.t.game, self.doing)
        if self.spend(min(seconds, MARCH // 2) if self.doing == "rest" else seconds):
            return True
        if self.doing == "bearings":
            seek_bearings(self.t)
        return self.go_on_to("meal", [])

    def meal(self) -> bool:
        if self.today.marched:
            fatigue.count_the_day(self.t, forced=self.today.marched > MARCH)
        return self.go_on_to("evening", AT_THE_MEAL)

    def evening(self) -> bool:
        return not sleep(self.t, max(0, self.today.ends - NIGHT - self.t.now)) or self.go_on_to("night", AT_NIGHT)

    def night(self) -> bool:
        t, today = self.t, self.today
        if not sleep(t, max(0, today.ends - t.now)):
            return True
        self.note(None)
        rested = today.doing == "rest" and today.whole
        wake(t, whole_day=rested, seconds=DAY if rested else NIGHT)
        return False
