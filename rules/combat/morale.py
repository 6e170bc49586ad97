"""Morale, all of it secret."""

from typing import Annotated

from msgspec import Meta

from rules.effects.lasting import in_play
from rules.log import GM_ONLY
from rules.refusal import Refusal
from rules.state.bx import StatBlock
from rules.state.creature import Creature
from rules.state.fight import Morale
from rules.state.game import Game
from rules.table.command import Command, Id
from rules.table.system import Modifier, Profile
from rules.table.table import STALE, Table
from rules.table.wording import itemised

NEVER_FIGHTS, NEVER_CHECKS = 2, 12
PASSES_TO_STAND_FIRM = 2


def members(game: Game, side: str) -> list[Creature]:
    return [each for each in game.roster() if each.side == side and not each.is_character and not each.hidden]


def _morale(t: Table, creature: Creature) -> int | None:
    """No bonus or penalty tells on those who never fight, or never check."""
    score = creature.sheet.morale if isinstance(creature.sheet, StatBlock) else None
    if not score or not NEVER_FIGHTS < score < NEVER_CHECKS:
        return score
    bonus = sum(effect.morale for effect, _ in in_play(t.book, creature))
    return max(NEVER_FIGHTS + 1, min(NEVER_CHECKS, score + bonus))


def _score(t: Table, side: str) -> int | None:
    """The steadiest of those still standing holds the rest. The fearless inspire nobody."""
    scores = [_morale(t, each) for each in members(t.game, side) if each.is_active]
    return max(filter(None, scores), key=lambda score: (score < NEVER_CHECKS, score), default=None)


def can_break(profile: Profile) -> bool:
    return (profile.morale or 0) < NEVER_CHECKS


def watch_morale(t: Table) -> None:
    dead = [each for each in t.game.creatures.values() if each.is_dead and not each.is_character]
    for side in sorted({each.side for each in dead}):
        morale = t.game.morale.get(side, Morale())
        if morale.broken or morale.passes >= PASSES_TO_STAND_FIRM:
            continue
        band = members(t.game, side)
        down = sum(not each.is_active or each.hp <= 0 for each in band)
        reached = {"first death": down > 0, "half down": down * 2 >= len(band)}
        new = [trigger for trigger, met in reached.items() if met and trigger not in morale.faced]
        if not new:
            continue
        score = _score(t, side)
        if score is not None and score < NEVER_CHECKS:
            morale.faced, morale.due, morale.token = morale.faced + new, new[-1], t.token(secret=True)
            t.game.morale[side] = morale


class CheckMorale(Command):
    """Roll a side's morale in secret, or `skip` a check that is due. `token` is that of its morale in the view."""

    side: Id
    token: Id = ""
    modifier: Annotated[int, Meta(ge=-2, le=2)] = 0
    skip: bool = False

    def check_allowed(self, t: Table) -> None:
        morale, score = t.game.morale.get(self.side, Morale()), _score(t, self.side)
        if self.token != morale.token:
            raise Refusal(STALE)
        if score is None:
            raise Refusal("Nobody standing on that side has a morale score.", rule="morale")

    def run(self, t: Table) -> None:
        morale, score = t.game.morale.get(self.side, Morale()), _score(t, self.side)
        assert score is not None
        t.game.morale[self.side] = morale
        morale.due, morale.token = "", t.token(secret=True)
        if self.skip:
            morale.broken = False
            t.say(f"{self.side} fight on.", rule="morale", to=GM_ONLY)
            return
        if NEVER_FIGHTS < score < NEVER_CHECKS:
            roll = t.roll("2d6", secret=True, own=True, name=f"{self.side}: morale")
            morale.broken = roll.total > score + self.modifier
            working = f"{roll} against morale {score}{itemised([Modifier('by the GM', self.modifier)])}"
        else:
            morale.broken, working = score <= NEVER_FIGHTS, f"Morale {score} is never rolled"
        morale.passes += not morale.broken
        outcome = "breaks" if morale.broken else "holds"
        t.say(f"{self.side}: morale {outcome}.", rule="morale", to=GM_ONLY, working=[working])
