"""The dungeon turn: pace, marching order, and going from place to place."""

from typing import Annotated

from msgspec import Meta

from rules.clock.passing import check_time_can_pass, pass_time
from rules.exploration.places import amend, new_place, place_named
from rules.exploration.searching import search_in_passing
from rules.exploration.wandering import EVERY
from rules.exploration.weariness import catch_breath
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.state.book import Book
from rules.state.clock import TURN
from rules.state.crawl import Pace
from rules.state.creature import Creature
from rules.state.game import Game
from rules.table.command import Command, Id, Ids, Words
from rules.table.table import Table

RULE = "pace"
_GOING = {"careful": "moves carefully", "reckless": "hurries on", "running": "runs", "halted": "stays put"}


def marching_order(game: Game) -> list[Creature]:
    rank = {key: place for place, key in enumerate(game.crawl.order)}
    return sorted(game.party(), key=lambda each: rank.get(each.id, len(rank)))


def feet_per_turn(book: Book, pace: Pace, slowest: int) -> int:
    """From the slowest combat move. In the base game, known ground is three times as quick as exploring."""
    quick = {"reckless": 30, "running": 90} if book.on("pace") else {"reckless": 9, "running": 9}
    return slowest * {"careful": 3, "halted": 0, **quick}[pace]


def speed_of(creature: Creature, speed: int) -> int:
    return speed // 2 if creature.fall else speed


def enter(t: Table, place_id: str) -> None:
    place = amend(t, place_named(t, place_id), visited=True)
    t.game.crawl.place = place.id
    name = place.name[0].lower() + place.name[1:] if place.name.startswith(("A ", "An ")) else place.name
    t.say(f"The party comes to {name}.", story=True, working=[place.aloud] if place.aloud else [])


class TakeTurn(Command):
    """One turn at the party's pace, ending in the place `to`, or in a new one `named` on the spot.

    It burns lights, ends spells, runs poison, checks for wanderers and makes the automatic searches.
    """

    token: Id
    to: Id = ""
    named: Words = ""
    leave: bool = False  # end in no place at all

    def run(self, t: Table) -> None:
        check_time_can_pass(t, self.token)
        crawl = t.game.crawl
        if t.game.search and (self.to or self.named or self.leave):
            raise Refusal("Release the search, or call it off, before moving on.", rule="searching")
        slowest = min((speed_of(each, t.profile(each).speed) for each in t.game.party()), default=0)
        feet = feet_per_turn(t.book, crawl.pace, slowest) if crawl.depth else 0
        crawl.feet += feet
        going = f": the party {_GOING[crawl.pace]}" + f", {feet:,} ft" * bool(feet) if crawl.depth else ""
        t.say(f"A turn passes{going}.", kind="round", rule=RULE if crawl.depth else "time")
        if self.to or self.named:
            enter(t, self.to or new_place(t, self.named[:60]).id)
        elif self.leave:
            crawl.place = ""
        if crawl.pace == "careful":
            search_in_passing(t)
        pass_time(t, TURN)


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
            if not self.depth:
                crawl.place, t.game.watch.coming, t.game.watch.token = "", None, ""
            t.say("The party goes underground." if self.depth else "The party comes back to safety.", story=True)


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
