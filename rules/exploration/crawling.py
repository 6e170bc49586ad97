"""The dungeon turn: pace, marching order, and going from place to place."""

from typing import Annotated

from msgspec import Meta

from rules.clock.passing import check_time_can_pass, pass_time
from rules.exploration import going
from rules.exploration.depths import is_dungeon_room, printed_depth
from rules.exploration.places import new_place, place_named, places_called
from rules.exploration.searching import search_in_passing
from rules.exploration.tripping import walk_into
from rules.exploration.wandering import EVERY
from rules.exploration.weariness import catch_breath
from rules.exploration.whereabouts import company, here, map_underfoot, marching_order
from rules.gear.loads import check_not_stuck, party_pace, unborne
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.state.book import Book
from rules.state.clock import TURN
from rules.state.crawl import Pace, Place
from rules.state.creature import Creature
from rules.state.game import Game
from rules.table.command import Command, Id, Ids, Words
from rules.table.system import Profile
from rules.table.table import STALE, Table

RULE = "pace"
SEARCH_WAITS = "Release the search, or call it off, before moving on."
_GOING = {"careful": "moves carefully", "reckless": "hurries on", "running": "runs"}


def feet_per_turn(book: Book, pace: Pace, slowest: int) -> int:
    """From the slowest combat move. In the base game, known ground is three times as quick as exploring."""
    quick = {"reckless": 30, "running": 90} if book.on("pace") else {"reckless": 9, "running": 9}
    return slowest * {"careful": 3, "halted": 0, **quick}[pace]


def speed_of(creature: Creature, speed: int) -> int:
    return speed // 2 if creature.fall else speed


def why_still(creature: Creature, figures: Profile) -> str:
    if figures.speed:
        return ""
    return (
        f"{creature.title} is overloaded: {figures.overload}." if figures.overload else f"{creature.title} cannot move."
    )


def moves_on(game: Game) -> bool:
    """Whether a turn with no destination takes the party further. A named place is left only on purpose."""
    place = here(game)
    return game.crawl.pace != "halted" and not (game.search or map_underfoot(game) or (place and not place.is_spot))


def must_walk_out(game: Game) -> bool:
    """From a room that is drawn, since only a walk can say by which way."""
    chart = map_underfoot(game)
    return chart is not None and game.crawl.place in chart.rooms


class TakeTurn(Command):
    """One turn at the party's pace, ending in the place `to`, or in the one `named`, which is made if need be.

    It burns lights, ends spells, runs poison, checks for wanderers and makes the automatic searches.
    `to` counts before `named`, and of namesakes the first. A room on a map is left by walking, not by `leave`.
    """

    token: Id
    to: Id = ""
    named: Words = ""
    leave: bool = False  # end in no place at all
    cautious: bool = False  # refuse where the place meant is in doubt
    descend: bool = False  # if that place is a room of a dungeon, go underground to its level

    def check_allowed(self, t: Table) -> None:
        if not (self.to or self.named) and t.game.crawl.pace != "halted" and unborne(t.game) and moves_on(t.game):
            check_not_stuck(t)

    def run(self, t: Table) -> None:
        check_time_can_pass(t, self.token)
        game, crawl, goal = t.game, t.game.crawl, self.goal(t)
        sets_off = goal.id != crawl.place if goal else self.leave and not must_walk_out(game)
        if sets_off and game.search:
            raise Refusal(SEARCH_WAITS, rule="searching")
        began_below = crawl.depth
        if goal and sets_off and self.descend:
            self.go_down_to(t, goal)
        if sets_off and crawl.pace == "halted":
            SetPace("careful").run(t)
        slowest = min((speed_of(each, t.profile(each).speed) for each in game.party()), default=0)
        if game.carriers and (together := party_pace(game, t.system).feet):
            slowest = together
        feet = feet_per_turn(t.book, crawl.pace, slowest)
        moves = sets_off or (not goal and feet > 0 and moves_on(game))
        if moves and began_below:
            check_not_stuck(t)
        self.tell(t, feet, moves)
        if crawl.depth and crawl.pace != "halted":
            t.entries[-1].working += filter(None, (why_still(each, t.profile(each)) for each in game.party()))
        if goal and (sets_off or len(company(game)) < len(game.party())):
            going.go_to(t, goal)
        elif moves:
            going.leave(t)
        if crawl.pace == "careful":
            search_in_passing(t)
        if goal and sets_off:
            walk_into(t, game.places[goal.id])
        pass_time(t, TURN)

    def goal(self, t: Table) -> Place | None:
        name = self.named.strip()[:60]
        named = places_called(t.game, name) if name else []
        if self.cautious and self.to and name and self.to not in [each.id for each in named]:
            raise Refusal("Choose a place from the list or name one, but not both.")
        if self.to or not name:
            return place_named(t, self.to) if self.to else None
        if self.cautious and len(named) > 1:
            raise Refusal(f"{len(named)} places are called {name}. Choose one from the list.")
        return place_named(t, min(named, key=lambda each: each.order).id) if named else new_place(t, name)

    def go_down_to(self, t: Table, goal: Place) -> None:
        """Within a level, the depth stays as the GM has set it."""
        depth, place = t.game.crawl.depth, here(t.game)
        if is_dungeon_room(t.game, goal) and not (depth and place and place.level == goal.level):
            wanted = printed_depth(goal) or depth or 1
            if wanted != depth:
                SetDepth(wanted).run(t)

    def tell(self, t: Table, feet: int, moves: bool) -> None:
        """On a map the tokens show how far the party went, so no distance is claimed."""
        crawl, place, how = t.game.crawl, here(t.game), ""
        if moves and crawl.depth:
            feet *= not map_underfoot(t.game)
            crawl.feet += feet
            how = f": the party {_GOING[crawl.pace]}" + f", {feet:,} ft" * bool(feet)
        elif place and not moves:
            how = f" {'at' if place.is_spot else 'in'} {going.called(place)}"
        elif crawl.depth and crawl.pace == "halted":
            how = ": the party stays put"
        t.say(f"A turn passes{how}.", kind="round", rule=RULE if crawl.depth else "time")


class TurnTo(Command):
    """When the party has split up on a map, make its place the one where this character stands."""

    for_players = True
    creature: Id

    def run(self, t: Table) -> None:
        character, chart = t.controlled(self.creature), map_underfoot(t.game)
        if not chart or character not in t.game.party() or character in company(t.game):
            raise Refusal(STALE)
        t.say(f"Play turns to {character.title}.", about=character)
        going.turn_to(t, chart, character)


class SetDepth(Command):
    """Go down to a dungeon level, or with 0, leave. Wanderers and the hourly rest belong underground."""

    depth: Annotated[int, Meta(ge=0, le=20)]

    def run(self, t: Table) -> None:
        crawl = t.game.crawl
        was, crawl.depth = crawl.depth, self.depth
        if was and self.depth:
            t.say(f"Wanderers now come from level {self.depth}.", kind="edit", rule="wandering", to=GM_ONLY)
        elif was or self.depth:
            catch_breath(t)
            crawl.feet, t.game.watch.next_check = 0, t.now + EVERY
            back = "The party comes out into the open." if t.game.journey.region else "The party comes back to safety."
            t.say("The party goes underground." if self.depth else back, story=True)
            if self.depth:
                going.go_underground(t)
            else:
                going.go_to_camp(t)
                t.game.watch.coming, t.game.watch.token, t.game.watch.behind = None, "", []


class SetWandering(Command):
    """Set the chance in 6 of wanderers at each check. 0 turns them off."""

    chance: Annotated[int, Meta(ge=0, le=6)]

    def run(self, t: Table) -> None:
        t.game.watch.chance = self.chance
        t.say(f"Wanderers come on {self.chance} in 6.", kind="edit", rule="wandering", to=GM_ONLY)


class SetPace(Command):
    """Choose the party's pace."""

    for_players = True
    pace: Pace

    def run(self, t: Table) -> None:
        if self.pace != t.game.crawl.pace:
            t.game.crawl.pace = self.pace
            t.say(f"The pace is now {self.pace}.", kind="edit", rule=RULE).speaker = t.actor.name


class SetMarchingOrder(Command):
    """Line the party up, front first. Anyone left out brings up the rear."""

    for_players = True
    order: Ids

    def run(self, t: Table) -> None:
        t.game.crawl.order = [each.id for each in t.creatures(self.order) if each.is_character]
        names = ", ".join(each.title for each in marching_order(t.game))
        t.say(f"Marching order: {names}.", kind="edit", rule=RULE).speaker = t.actor.name
