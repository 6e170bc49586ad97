"""Searching. It is asked for openly, rolled in secret, and released with its time by the GM.

Every step reads the same to players whether or not anything is there.
"""

from collections.abc import Callable
from typing import Literal

from rules.clock.passing import Interruption, check_time_can_pass, spend_time
from rules.combat.ending import UNHURRIED
from rules.combat.turns import can_fight
from rules.exploration import examining, ladder
from rules.exploration.places import amend, mark, new_place, place_named, show
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.state.crawl import FeatureKind, Place, Search
from rules.state.creature import Creature
from rules.table.command import Command, Id, Ids
from rules.table.durations import span
from rules.table.table import STALE, Table
from rules.table.wording import listed

RULE = "searching"
SOUGHT: dict[FeatureKind, str] = {
    "traps": "traps",
    "secret_doors": "secret doors",
    "noises": "noises",
    "treasure": "hidden treasure",
}
AUTOMATIC: tuple[FeatureKind, ...] = ("traps", "secret_doors")
# Each is told who is about to search the party's place, and whether that was made for the purpose.
BEFORE_SEARCH: list[Callable[[Table, list[Creature], bool], None]] = []


def searchers(t: Table, chosen: list[str] | None = None) -> list[Creature]:
    return [each for each in t.game.party() if can_fight(each) and (not chosen or each.id in chosen)]


def try_for(t: Table, who: list[Creature], kind: str) -> tuple[bool, list[str]]:
    checks = [check for each in who if (check := t.system.search(t, each, kind))]
    return any(check.passed for check in checks), [line for check in checks for line in check.working]


def _hidden(place: Place, kind: str) -> list[str]:
    return [each.id for each in place.features if each.kind == kind and each.state != "shown"]


def search_in_passing(t: Table) -> None:
    """The first try at a place comes free. What it finds waits for the GM."""
    place = t.game.places.get(t.game.crawl.place)
    if not place or not t.book.on("pace"):
        return
    for kind in AUTOMATIC:
        if kind not in place.tries and (who := searchers(t)):
            good, dice = try_for(t, who, kind)
            passed = {each for board in t.game.boards.values() for each in board.passed}
            finds = [each for each in _hidden(place, kind) if each not in passed] if good else []
            place = amend(t, place, tries=ladder.tried(place.tries, kind, t.game.clock.day))
            place = mark(t, place, finds, "found")
            outcome = "a find" if finds else "missed" if _hidden(place, kind) else "none there"
            t.say(f"Automatic search for {SOUGHT[kind]}: {outcome}.", rule=RULE, to=GM_ONLY, working=dice)


UNHURRIED.append(search_in_passing)


def _check_free(t: Table) -> None:
    if t.game.search:
        raise Refusal("One search is already waiting for the GM.", rule=RULE)
    if t.game.fight:
        raise Refusal("There is no time for that in a fight.", rule="time")


def _begin(t: Table, search: Search) -> None:
    t.game.search = search
    t.say(f"{t.actor.name} asks to {search.label}. It may take {span(t.book, search.longest)}.", rule=search.rule)


class AskSearch(Command):
    """Ask to search the party's place for one kind of thing. With no `searchers`, everyone able does."""

    for_players = True
    kind: FeatureKind
    searchers: Ids = []

    def run(self, t: Table) -> None:
        _check_free(t)
        who = searchers(t, self.searchers)
        if not who:
            raise Refusal("Nobody is fit to search.", rule=RULE)
        if is_new := not t.game.crawl.place:
            t.game.crawl.place = amend(t, new_place(t, f"The spot reached at {t.game.clock.time}"), visited=True).id
        for prepare in BEFORE_SEARCH:
            prepare(t, who, is_new)
        place = place_named(t, t.game.crawl.place)
        rung = ladder.next_rung(t.book, place.tries, self.kind, t.game.clock.day)
        t.require(not rung.barred, ladder.RULE, rung.barred)
        (good, dice), there = try_for(t, who, self.kind), _hidden(place, self.kind)
        search = Search(
            token=t.token(secret=True),
            label="listen for noises" if self.kind == "noises" else f"search for {SOUGHT[self.kind]}",
            longest=rung.longest,
            rule=ladder.RULE if self.kind in place.tries else RULE,
            kind=self.kind,
            place=place.id,
            finds=there if good else [],
            seconds=ladder.time_taken(t, rung, good and bool(there)),
            dice=dice,
            truth="; ".join(each.text for each in place.features if each.id in there) or "Nothing is there.",
        )
        _begin(t, search)


class AskExamine(Command):
    """Ask to test an item for "magic", or to work out its "identity". With no `item`, at camp, all that was found."""

    for_players = True
    kind: Literal["magic", "identity"]
    item: Id = ""

    def run(self, t: Table) -> None:
        _check_free(t)
        rule, today = examining.RULE, t.game.clock.day
        t.require(t.book.on("identify"), rule, "In this campaign that takes a spell.")
        t.require(self.item or not t.game.crawl.depth, rule, "Going through everything is for camp.")
        carried = [each for each in examining.party_items(t.game) if not examining.is_known(each, self.kind)]
        items = [each for each in carried if (each.id == self.item if self.item else each.found)]
        rungs = {each.id: ladder.next_rung(t.book, each.tries, self.kind, today) for each in items}
        if self.item and items:
            t.require(not rungs[self.item].barred, ladder.RULE, rungs[self.item].barred)
        elif not (items := [each for each in items if not rungs[each.id].barred]):
            raise Refusal("There is nothing to examine.", rule=rule)
        finds, dice, seconds = [], [], 0
        for item in items:
            good, rolled = try_for(t, searchers(t), self.kind)
            if not rolled:
                raise Refusal("Nobody here has the art. It takes an arcane caster.", rule=rule)
            found = good and examining.holds_secret(item, self.kind)
            finds += [item.id] * found
            dice.append(f"{item.name}: {', '.join(rolled)}")
            seconds = max(seconds, ladder.time_taken(t, rungs[item.id], found))
        what = items[0].name if self.item else "all that was found"
        secrets = [each for each in items if examining.holds_secret(each, self.kind)]
        search = Search(
            token=t.token(secret=True),
            label=f"test {what} for magic" if self.kind == "magic" else f"identify {what}",
            longest=max(rungs[each.id].longest for each in items),
            rule=rule,
            kind=self.kind,
            items=[each.id for each in items],
            finds=finds,
            seconds=seconds,
            dice=dice,
            truth=listed((each.truth and each.truth.name) or each.name for each in secrets) or "Nothing is there.",
        )
        _begin(t, search)


class ReleaseSearch(Command):
    """Spend a search's time and give its result. It can be made to find `nothing`, or be `called_off`."""

    token: Id
    nothing: bool = False
    called_off: bool = False

    def run(self, t: Table) -> None:
        search = t.game.search
        if not search or search.token != self.token:
            raise Refusal(STALE)
        if self.called_off:
            t.game.search = None
            t.say("The search is called off.", rule=search.rule)
            return
        check_time_can_pass(t, t.game.clock.token)
        if self.nothing:
            search.finds, search.seconds = [], search.longest
        start = t.now
        finished = spend_time(t, search.seconds - search.spent, Interruption.EVENT)
        t.game.clock.owed = 0
        if finished:
            t.game.search = None
            self.tell(t, search)
        else:
            search.spent, search.token = search.spent + t.now - start, t.token(secret=True)
            t.say("The search is interrupted.", rule=search.rule)

    def tell(self, t: Table, search: Search) -> None:
        today = t.game.clock.day
        if place := t.game.places.get(search.place):
            place = amend(t, place, tries=ladder.tried(place.tries, search.kind, today))
            if finds := [each for each in search.finds if each in _hidden(place, search.kind)]:
                show(t, place, finds)
            else:
                t.say("Nothing is heard." if search.kind == "noises" else "Nothing is found.", rule=search.rule)
            return
        items = [each for each in examining.party_items(t.game) if each.id in search.items]
        for item in items:
            item.tries = ladder.tried(item.tries, search.kind, today)
        examining.tell_of_items(t, search.kind, [each for each in items if each.id in search.finds])
