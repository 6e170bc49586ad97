"""Searching. It is asked for openly, rolled in secret, and released with its time by the GM.

Every step reads the same to players whether or not anything is there.
"""

from typing import Literal

from rules.clock.passing import Interruption, check_time_can_pass, spend_time
from rules.combat.ending import UNHURRIED
from rules.combat.turns import can_fight
from rules.exploration import examining, going, ladder
from rules.exploration.places import amend, mark, place_named, show
from rules.exploration.whereabouts import company, features_here, here
from rules.gear.values import held_by_party
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.state.crawl import Feature, FeatureKind, Place, Search
from rules.state.creature import Creature
from rules.state.game import Game
from rules.state.items import Item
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
AT_A_DOOR = "door"  # a search whose finds are the words for what is heard
AUTOMATIC: tuple[FeatureKind, ...] = ("traps", "secret_doors")


def searchers(t: Table) -> list[Creature]:
    return [each for each in t.worked_out(company) if can_fight(each)]


def try_for(t: Table, who: list[Creature], kind: str) -> tuple[bool, list[str]]:
    checks = [check for each in who if (check := t.system.search(t, each, kind))]
    return any(check.passed for check in checks), [line for check in checks for line in check.working]


def _hidden(t: Table, who: list[Creature], kind: str) -> list[tuple[Place, Feature]]:
    return [(place, each) for place, each in features_here(t.game, who) if each.kind == kind and each.state != "shown"]


def search_in_passing(t: Table) -> None:
    """The first try at a place comes free. What it finds waits for the GM."""
    for kind in AUTOMATIC if t.book.on("pace") else ():
        if (place := here(t.game)) and kind not in place.tries and (who := searchers(t)):
            (good, dice), there = try_for(t, who, kind), _hidden(t, [], kind)
            passed = {each for board in t.game.boards.values() for each in board.passed}
            finds = [(holder, each) for holder, each in there if good and each.id not in passed]
            amend(t, place, tries=ladder.tried(place.tries, kind, t.game.clock.day))
            for holder, each in finds:
                mark(t, t.game.places[holder.id], [each.id], "found")
            outcome = "a find" if finds else "missed" if there else "none there"
            t.say(f"Automatic search for {SOUGHT[kind]}: {outcome}.", rule=RULE, to=GM_ONLY, working=dice)


UNHURRIED.append(search_in_passing)


def check_free(t: Table) -> None:
    if t.game.search:
        raise Refusal("One search is already waiting for the GM.", rule=RULE)
    if t.game.fight:
        raise Refusal("There is no time for that in a fight.", rule="time")


def _begin(t: Table, search: Search) -> None:
    t.game.search, present = search, company(t.game)
    away = [each.title for each in t.game.party() if each not in present]
    text = f"{t.actor.name} asks to {search.label}. It may take {span(t.book, search.longest)}."
    t.say(text, rule=search.rule, working=[f"Too far away to help: {listed(away)}"] if away else [])


class AskSearch(Command):
    """Ask to search the party's place for one kind of thing. With no `searchers`, everyone there and able does."""

    for_players = True
    kind: FeatureKind
    searchers: Ids = []

    def check_allowed(self, t: Table) -> None:
        check_free(t)
        self.choose_searchers(t)
        if place := here(t.game):
            self.rung(t, place)

    def rung(self, t: Table, place: Place) -> ladder.Rung:
        rung = ladder.next_rung(t.book, place.tries, self.kind, t.game.clock.day)
        t.require(not rung.barred, ladder.RULE, rung.barred)
        return rung

    def run(self, t: Table) -> None:
        who = self.choose_searchers(t)
        if not here(t.game):
            going.make_a_spot(t, who)
        place = place_named(t, t.game.crawl.place)
        rung = self.rung(t, place)
        (good, dice), there = try_for(t, who, self.kind), [each for _, each in _hidden(t, who, self.kind)]
        search = Search(
            token=t.token(secret=True),
            label="listen for noises" if self.kind == "noises" else f"search for {SOUGHT[self.kind]}",
            longest=rung.longest,
            rule=ladder.RULE if self.kind in place.tries else RULE,
            kind=self.kind,
            place=place.id,
            finds=[each.id for each in there if good],
            seconds=ladder.time_taken(t, rung, good and bool(there)),
            dice=dice,
            truth="; ".join(each.text for each in there) or "Nothing is there.",
        )
        _begin(t, search)

    def choose_searchers(self, t: Table) -> list[Creature]:
        party, present = t.worked_out(Game.party), t.worked_out(company)
        asking = [each for each in party if each.id in self.searchers]
        asking = asking or [each for each in party if t.actor.controls(t.game, each)]
        if asking and not any(each in present for each in asking):
            raise Refusal(f"{asking[0].title} is elsewhere. Turn to them first, to search there.", rule=RULE)
        if who := [each for each in searchers(t) if not self.searchers or each.id in self.searchers]:
            return who
        raise Refusal("Nobody is fit to search.", rule=RULE)


class AskExamine(Command):
    """Ask to test an item for "magic", or to work out its "identity". With no `item`, at camp, all that was found."""

    for_players = True
    kind: Literal["magic", "identity"]
    item: Id = ""

    def check_allowed(self, t: Table) -> None:
        check_free(t)
        self.things_to_try(t)
        if not any(t.system.can_examine(t.book, each) for each in searchers(t)):
            raise Refusal("Nobody here has the art. It takes an arcane caster.", rule=examining.RULE)

    def things_to_try(self, t: Table) -> tuple[list[Item], dict[str, ladder.Rung]]:
        rule, today = examining.RULE, t.game.clock.day
        t.require(t.book.on("identify"), rule, "In this campaign that takes a spell.")
        t.require(self.item or not t.game.crawl.depth, rule, "Going through everything is for camp.")
        carried = [each for each in held_by_party(t.game) if not examining.is_known(each, self.kind)]
        items = [each for each in carried if (each.id == self.item if self.item else each.found)]
        rungs = {each.id: ladder.next_rung(t.book, each.tries, self.kind, today) for each in items}
        if self.item and items:
            t.require(not rungs[self.item].barred, ladder.RULE, rungs[self.item].barred)
        elif not items:
            raise Refusal("There is nothing to examine: no find is still unknown.", rule=rule)
        elif not (items := [each for each in items if not rungs[each.id].barred]):
            raise Refusal(f"Every find has had its try. {next(iter(rungs.values())).barred}", rule=ladder.RULE)
        return items, rungs

    def run(self, t: Table) -> None:
        items, rungs = self.things_to_try(t)
        finds, dice, seconds = [], [], 0
        for item in items:
            good, rolled = try_for(t, searchers(t), self.kind)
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
            rule=examining.RULE,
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
            going.call_off_search(t)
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
        if search.kind == AT_A_DOOR:
            heard = f"Heard beyond the door: {' '.join(search.finds)}" if search.finds else "Nothing is heard."
            t.say(heard, rule=search.rule)
            return
        if place := t.game.places.get(search.place):
            amend(t, place, tries=ladder.tried(place.tries, search.kind, today))
            holders = [(holder, each) for holder in t.game.places.values() for each in holder.features]
            finds = [(holder, each) for holder, each in holders if each.id in search.finds and each.state != "shown"]
            for holder, each in finds:
                show(t, t.game.places[holder.id], [each.id], place)
            if not finds:
                t.say("Nothing is heard." if search.kind == "noises" else "Nothing is found.", rule=search.rule)
            return
        items = [each for each in held_by_party(t.game) if each.id in search.items]
        for item in items:
            item.tries = ladder.tried(item.tries, search.kind, today)
        examining.tell_of_items(t, search.kind, [each for each in items if each.id in search.finds])
