"""Slipping away from a wilderness encounter, and the days of pursuit if that fails."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.clock.passing import Interruption, pass_time
from rules.exploration.light import douse_all
from rules.gear.loads import party_pace
from rules.grid.hexes import compass, hex_number
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.state.clock import DAY
from rules.state.creature import PARTY
from rules.state.journey import YARDS_A_MILE, Straying
from rules.state.wilds import Sighting
from rules.table.command import Command, Id
from rules.table.system import Modifier
from rules.table.table import STALE, Table
from rules.table.wording import itemised
from rules.travel import lost
from rules.travel.distance import SPEEDS, miles_a_day
from rules.travel.meeting import band_of, confronted, part_from
from rules.travel.party_map import believed_land, region_underfoot, true_hex
from rules.travel.sightings import move_on

RULE = "evasion"
LEAST, TWICE_AS_FAST, COVER, CATCHES_UP = 5, 25, 25, 50
_WOODED = ("forest", "jungle")
# By the fewest who flee: the fewest pursuers for each chance in 100.
_CHANCES = {
    25: {31: 35, 11: 25, 0: 10},
    13: {17: 50, 7: 35, 0: 25},
    5: {9: 70, 4: 50, 0: 35},
    0: {4: 90, 2: 70, 0: 50},
}


def base_chance(fleeing: int, pursuers: int) -> int:
    row = next(row for fewest, row in _CHANCES.items() if fleeing >= fewest)
    return next(chance for fewest, chance in row.items() if pursuers >= fewest)


def _speeds(t: Table, sighting: Sighting) -> tuple[int, int]:
    """The party's and its pursuers'. Each goes as fast as its slowest."""
    return party_pace(t.game, t.system).feet, min(t.profile(each).speed for each in band_of(t.game, sighting))


def has_the_drop(sighting: Sighting) -> bool:
    return bool(sighting.surprised) and PARTY not in sighting.surprised


def chance_to_evade(t: Table, sighting: Sighting, bonus: int = 0) -> tuple[int, str]:
    """In 100, with its working. It rests on the pursuers' speed, so it is the GM's."""
    fleeing, pursuers = len(t.game.party()), len(band_of(t.game, sighting)) + sighting.reserve
    base, (ours, theirs) = base_chance(fleeing, pursuers), _speeds(t, sighting)
    modifiers = [
        Modifier("twice as fast", TWICE_AS_FAST * (ours >= 2 * theirs)),
        Modifier("half as fast", -TWICE_AS_FAST * (theirs >= 2 * ours)),
        Modifier("among trees", COVER * (believed_land(t.game).terrain in _WOODED)),
        Modifier("from the GM", bonus),
    ]
    chance = min(100, max(LEAST, base + sum(each.value for each in modifiers)))
    return chance, f"{base} for {fleeing} fleeing from {pursuers}{itemised(modifiers)}: {chance} in 100"


def _try_to_evade(t: Table, sighting: Sighting, bonus: int) -> None:
    chance, working = chance_to_evade(t, sighting, bonus)
    roll = t.roll("1d100", own=True, name="Evasion")
    if roll.total <= chance:
        t.say("The party gets away.", rule=RULE, working=[str(roll)], secret=[working], story=True)
        part_from(t, sighting)
        return
    is_chased = t.book.on("pursuit")
    text = "The party cannot shake them off, and is pursued." if is_chased else "The party cannot get away."
    t.say(text, rule=RULE, working=[str(roll)], secret=[working], story=True)
    move_on(
        t, replace(sighting, stage="pursuing" if is_chased else "met", surprised=(), watch=0, cornered=not is_chased)
    )


class Evade(Command):
    """Have the party try to slip away before a fight. `bonus` is added to its chance in 100."""

    token: Id
    bonus: Annotated[int, Meta(ge=-100, le=100)] = 0

    def check_allowed(self, t: Table) -> None:
        sighting = confronted(t, self.token)
        if sighting.stage != "met":
            raise Refusal(STALE)
        t.require(PARTY not in sighting.surprised, RULE, "The party is surprised, and has no time to slip away.")
        t.require(not sighting.cornered, RULE, "The party has been caught.")
        pace = party_pace(t.game, t.system)
        t.require(pace.feet, RULE, pace.why_still)

    def run(self, t: Table) -> None:
        sighting = confronted(t, self.token)
        t.rely_on_everyone()
        if has_the_drop(sighting):
            t.say("The party slips away unseen.", rule=RULE, story=True)
            part_from(t, sighting)
        else:
            _try_to_evade(t, sighting, self.bonus)


class FleeForADay(Command):
    """Run from wilderness pursuers for a day, in a random direction. Then they catch up, or the party may evade."""

    token: Id

    def check_allowed(self, t: Table) -> None:
        if confronted(t, self.token).stage != "pursuing":
            raise Refusal(STALE)
        pace = party_pace(t.game, t.system)
        t.require(pace.feet, RULE, pace.why_still)

    def run(self, t: Table) -> None:
        sighting = confronted(t, self.token)
        t.hand.stop_asking()
        t.say("The party flees for a day and a night, and keeps no map.", kind="round", rule=RULE, story=True)
        t.game.journey = replace(t.game.journey, today=None)
        douse_all(t)
        _run_blindly(t)
        pass_time(t, DAY, Interruption.DANGER)
        t.game.clock.owed = 0
        if not band_of(t.game, sighting):
            return
        ours, theirs = _speeds(t, sighting)
        if theirs > ours:
            roll = t.roll("1d100", secret=True)
            working = [f"{roll}, {CATCHES_UP} in 100 since they are faster"]
            if roll.total <= CATCHES_UP:
                t.say("The pursuers catch up.", rule=RULE, secret=working, story=True)
                move_on(t, replace(sighting, stage="met", cornered=True))
                return
            t.say("The pursuers do not catch up.", kind="edit", rule=RULE, to=GM_ONLY, working=working)
        _try_to_evade(t, sighting, 0)


def _run_blindly(t: Table) -> None:
    """The party's own map stays as it was, so it knows that it is lost, and not where."""
    game, region = t.game, region_underfoot(t.game)
    miles = miles_a_day(t) * SPEEDS.get(believed_land(game).terrain, 1)
    game.straying = replace(game.straying or Straying(since=game.clock.day, at=game.journey.at), veer=0)
    if region:
        way = t.roll("1d6", secret=True)
        for _ in range(max(1, int(miles / region.miles))):
            t.effort.spend(10)
            lost.stray_onto(t, region, way.total - 1)
        text = f"It runs {compass(region.layout, way.total - 1)}, to hex {hex_number(true_hex(game, region))}."
        t.say(text, rule=RULE, to=GM_ONLY, working=[way.working])
    else:
        game.straying = replace(game.straying, yards=game.straying.yards + int(miles * YARDS_A_MILE / 2))
    game.journey = replace(game.journey, knows_lost=True)
    if not t.book.on(lost.RULE):
        lost.set_right(t, "The party stops for breath.")
