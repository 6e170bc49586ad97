"""Wandering monsters: checked in secret, and one click from a fight."""

from collections.abc import Iterable, Mapping

from rules.clock.passing import ALARMS, Alarm, Stir
from rules.combat.foes import FOES
from rules.combat.surprise import RollSurprise, roll_reaction
from rules.exploration.light import lights
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.state.clock import TURN
from rules.state.crawl import Band
from rules.table.command import Command, Id
from rules.table.system import Beast
from rules.table.table import STALE, Table

RULE = "wandering"
EVERY = 2 * TURN
SHORTEST_TABLE = 6


def table_for(beasts: Mapping[str, Beast], depth: int) -> list[str]:
    """Those who wander this level, joined by the nearest levels' where there are too few."""
    wanderers = {key: abs(each.depth - depth) for key, each in beasts.items() if each.depth}
    reach = sorted(wanderers.values())[:SHORTEST_TABLE][-1]
    return [key for key, distance in wanderers.items() if distance <= reach]


def send_wanderers(t: Table, working: list[str]) -> None:
    beasts = t.system.beasts(t.game.library)
    table = table_for(beasts, max(1, t.game.crawl.depth))
    pick = t.chance.secret.face(len(table))
    monster = table[pick - 1]
    number = t.roll(beasts[monster].appearing, secret=True)
    t.game.watch.coming, t.game.watch.token = Band(monster, str(number.total)), t.token(secret=True)
    text = f"Wandering: {beasts[monster].name} ×{number.total}."
    t.say(text, rule=RULE, to=GM_ONLY, working=[*working, f"Entry {pick} of {len(table)}", f"Number {number}"])


def _times(t: Table) -> Iterable[int]:
    return [t.game.watch.next_check] if t.game.crawl.depth else []


def _check(t: Table) -> Stir:
    watch = t.game.watch
    if not t.game.crawl.depth or t.now < watch.next_check:
        return Stir.NOTHING
    # After a sleep, the count starts afresh.
    overslept, watch.next_check = t.now >= watch.next_check + EVERY, t.now + EVERY
    if overslept or not watch.chance:
        return Stir.NOTHING
    roll = t.roll("1d6", secret=True)
    working = [f"{roll.working}, {watch.chance} in 6"]
    if roll.total > watch.chance:
        t.say("Nothing wanders by.", kind="edit", rule=RULE, to=GM_ONLY, working=working)
        return Stir.NOTHING
    send_wanderers(t, working)
    return Stir.EVENT


ALARMS.append(Alarm(_times, _check, sleeps=True))


class RollWanderers(Command):
    """Roll on this level's wandering table now, in secret."""

    def run(self, t: Table) -> None:
        send_wanderers(t, [])


class MeetWanderers(Command):
    """Bring on the wanderers, with surprise, distance, reaction and a fight, unless `hidden` or `pass_by`."""

    token: Id
    hidden: bool = False
    pass_by: bool = False

    def run(self, t: Table) -> None:
        watch = t.game.watch
        if not watch.coming or self.token != watch.token:
            raise Refusal(STALE)
        band, watch.coming, watch.token = watch.coming, None, ""
        if self.pass_by:
            t.say("The wanderers pass by.", kind="edit", rule=RULE, to=GM_ONLY)
            return
        t.system.summon(t, band.monster, band.count, FOES, self.hidden)
        roll_reaction(t, [])
        if not self.hidden and not t.game.fight:
            # A light in the dark gives the party away.
            RollSurprise(aware=[FOES] if any(each.is_lit for each in lights(t.game)) else []).run(t)
