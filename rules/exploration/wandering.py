"""Wandering monsters: checked in secret, and one click from a fight."""

from collections import Counter
from collections.abc import Iterable, Mapping

from rules.clock.passing import ALARMS, Alarm, Interruption
from rules.combat.foes import FOES, summon
from rules.combat.surprise import RollSurprise, roll_reaction
from rules.exploration.light import lights
from rules.exploration.whereabouts import here, map_underfoot
from rules.log import GM_ONLY
from rules.prep.drawing import draw
from rules.refusal import Refusal
from rules.state.clock import TURN
from rules.state.crawl import Band, Draw, Watch
from rules.state.game import Game
from rules.state.library import RandomTable
from rules.table.command import Command, Id
from rules.table.system import BestiaryEntry
from rules.table.table import STALE, Table

RULE = "wandering"
EVERY = 2 * TURN
SHORTEST_TABLE = 6
MOST_WAITING = 10
_CROWDED = f"{MOST_WAITING} lots of wanderers wait for an answer, so no more come."


def table_for(bestiary: Mapping[str, BestiaryEntry], depth: int) -> list[str]:
    """Those who wander this level, joined by the nearest levels' where there are too few."""
    wanderers = {key: abs(each.depth - depth) for key, each in bestiary.items() if each.depth}
    reach = sorted(wanderers.values())[:SHORTEST_TABLE][-1]
    return [key for key, distance in wanderers.items() if distance <= reach]


def _table_of_the_map(game: Game) -> str:
    """The one that most of the key's rooms on it share."""
    chart = map_underfoot(game)
    rooms = (game.places.get(key) for key in (chart.rooms if chart else ()))
    tables = Counter(each.table for each in rooms if each and each.adventure)
    return next((key for key, count in tables.items() if 2 * count > tables.total()), "")


def own_table(game: Game) -> RandomTable | None:
    """The table of the party's place, or else the GM's for everywhere, or else, outside a key's rooms, the map's."""
    place = here(game)
    table = game.library.get(place.table if place else "") or game.library.get(game.watch.table)
    if not table and not (place and place.adventure):
        table = game.library.get(_table_of_the_map(game))
    return table if isinstance(table, RandomTable) else None


def chance_here(game: Game) -> int:
    """A table may have its own, but none holds once the GM has turned wanderers off."""
    table = own_table(game)
    return table.wanders if table and table.wanders and game.watch.chance else game.watch.chance


def _due(game: Game) -> int:
    """`next_check` is always two turns after the last, so that the table in use now says how long the gap is."""
    table = own_table(game)
    return game.watch.next_check + (table.check_every * TURN - EVERY if table and table.check_every else 0)


def is_crowded(game: Game) -> bool:
    return len(game.watch.behind) + 1 >= MOST_WAITING


def send_wanderers(t: Table, working: list[str]) -> None:
    table = own_table(t.game)
    coming, dice = draw(t, table, secret=True) if table else _from_the_bestiary(t)
    if t.game.watch.coming:
        t.game.watch.behind.append(coming)
    else:
        t.game.watch.coming, t.game.watch.token = coming, coming.token
    t.say(f"Wandering: {coming.text.removesuffix('.')}.", rule=RULE, to=GM_ONLY, working=[*working, *dice])


def _from_the_bestiary(t: Table) -> tuple[Draw, list[str]]:
    bestiary = t.system.bestiary(t.game.library)
    table = table_for(bestiary, max(1, t.game.crawl.depth))
    pick = t.chance.secret.face(len(table))
    monster = table[pick - 1]
    number = t.roll(bestiary[monster].appearing, secret=True)
    words = f"{bestiary[monster].name} ×{number.total}"
    coming = Draw(t.token(secret=True), "", (words,), (Band(monster, str(number.total)),), words)
    return coming, [f"Entry {pick} of {len(table)}", f"Number {number}"]


def _times(t: Table) -> Iterable[int]:
    """A long wait does not stop for checks that could bring nobody."""
    watch = t.game.watch
    return [_due(t.game)] if t.game.crawl.depth and watch.chance and not is_crowded(t.game) else []


def _check(t: Table) -> Interruption:
    watch = t.game.watch
    if not t.game.crawl.depth or t.now < (due := _due(t.game)):
        return Interruption.NOTHING
    # After a sleep, the count starts afresh.
    overslept, watch.next_check = t.now >= max(due, watch.next_check) + EVERY, t.now + EVERY
    if watch.chance and is_crowded(t.game):
        t.say(_CROWDED, kind="edit", rule=RULE, to=GM_ONLY)
        return Interruption.NOTHING
    if overslept or not watch.chance:
        return Interruption.NOTHING
    roll, chance = t.roll("1d6", secret=True), chance_here(t.game)
    working = [f"{roll.working}, {chance} in 6"]
    if roll.total > chance:
        t.say("Nothing wanders by.", kind="edit", rule=RULE, to=GM_ONLY, working=working)
        return Interruption.NOTHING
    send_wanderers(t, working)
    return Interruption.EVENT


ALARMS.append(Alarm(_times, _check, sleeps=True))


class RollWanderers(Command):
    """Roll on the wandering table now, in secret. If too many wait for an answer, the oldest pass by."""

    cautious: bool = False  # refuse instead

    def run(self, t: Table) -> None:
        if is_crowded(t.game):
            if self.cautious:
                raise Refusal(_CROWDED, rule=RULE)
            MeetWanderers(t.game.watch.token, pass_by=True).run(t)
        send_wanderers(t, [])


class MeetWanderers(Command):
    """Bring on the wanderers, with surprise, distance, reaction and a fight, unless `hidden` or `pass_by`.

    With `parley` there is a reaction, and no fight yet.
    """

    token: Id
    hidden: bool = False
    pass_by: bool = False
    parley: bool = False

    def run(self, t: Table) -> None:
        coming = self.take_from_waiting(t.game.watch)
        if self.pass_by or not coming.bands:
            t.say("The wanderers pass by.", kind="edit", rule=RULE, to=GM_ONLY)
            return
        for band in coming.bands:
            summon(t, band.monster, band.count, FOES, self.hidden)
        roll_reaction(t, [])
        if not (self.hidden or self.parley or t.game.fight):
            # A light in the dark gives the party away.
            RollSurprise(aware=[FOES] if any(each.is_lit for each in lights(t.game)) else []).run(t)

    def take_from_waiting(self, watch: Watch) -> Draw:
        if watch.coming and self.token == watch.token:
            first, watch.coming = watch.coming, watch.behind.pop(0) if watch.behind else None
            watch.token = watch.coming.token if watch.coming else ""
            return first
        for place, each in enumerate(watch.behind):
            if each.token == self.token:
                return watch.behind.pop(place)
        raise Refusal(STALE)
