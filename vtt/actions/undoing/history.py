"""The game as it would be without one step, or with one blow changed.

It goes back by before-images, and then forward again. A later step stands if all that it touched is as it was.
If not, an attack is played again with its own dice, and anything else is lost.
"""

from collections.abc import Collection
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

import msgspec
from msgspec.structs import replace

from rules import engine
from rules.combat.attacks import Attack, Cleave, why_not
from rules.combat.replaying import AttackerRefused, Replay
from rules.dice.hand import Hand
from rules.log import Entry
from rules.orders.running import ReplayRound, RunRound
from rules.refusal import Refusal
from rules.state import things
from rules.table.effort import LINE, Effort, TooMuch
from rules.table.strikes import Strike
from rules.table.table import Person
from vtt.actions.steps import UNDO_DEPTH, Record, label_of, record_of
from vtt.actions.write import Write
from vtt.models import Step
from vtt.storage import log

# An attack belongs to its turn, and would be another attack in an earlier one.
_MOMENT = ("fight", "clock")


@dataclass(slots=True)
class PastStep:
    id: int
    handle: str
    label: str
    data: str
    record: Record
    after: dict[str, Any] = field(default_factory=dict)

    @property
    def touched(self) -> set[str]:
        return {*self.record.images, *self.record.relied_on}

    @property
    def is_attack(self) -> bool:
        return bool(self.record.command) and not self.record.is_round


@dataclass(slots=True)
class Revision:
    """What becomes of one step. With no record, it is taken back whole."""

    step: PastStep
    lines: list[Entry]  # as they were
    record: Record | None = None
    label: str = ""
    entries: list[Entry] = field(default_factory=list)  # as they are now
    chosen: set[str] = field(default_factory=set)  # the lines that the GM pointed at
    left_out: dict[str, str] = field(default_factory=dict)  # why a line's blow could not be played again


def steps_from(campaign_id: str, handle: str) -> list[PastStep]:
    """The step, and all that came after it."""
    undoable = Step.objects.filter(campaign_id=campaign_id, record__isnull=False)
    recent = dict(undoable.order_by("-id").values_list("handle", "id")[:UNDO_DEPTH])
    if handle not in recent:
        raise Refusal(f"That step is undone already, or is more than {UNDO_DEPTH} steps back.")
    rows = undoable.filter(id__gte=recent[handle]).order_by("id").values_list("id", "handle", "label", "record")
    return [
        PastStep(row_id, later, label, data, msgspec.json.decode(data, type=Record))
        for row_id, later, label, data in rows
        if data
    ]


def strikes_of(record: Record, lines: list[Entry]) -> list[Strike]:
    """Format 1 kept no strikes, but marked the first line of each attacker."""
    if record.strikes or not record.command:
        return record.strikes
    starts = [place for place, line in enumerate(lines) if line.attacker]
    spans = zip(starts, [*starts[1:], len(lines)], strict=True)
    return [Strike(lines[start].attacker, lines[start].about, lines=(start, end)) for start, end in spans]


class History:
    def __init__(self, write: Write, actor: Person, handle: str) -> None:
        self.write, self.actor = write, actor
        self.first, *self.later = steps = steps_from(write.campaign, handle)
        self.keys = {key for step in steps for key in step.record.images}
        self.revisions: list[Revision] = []
        write.fetch(sorted(self.keys))
        # One game follows what happened, and the other what happens now.
        self.was = things.shallow_copy(write.game)
        for step in reversed(steps):
            for key, image in step.record.images.items():
                step.after[key] = things.get(self.was, key)
                things.put(self.was, key, things.from_image(key, image))
        self.game = things.shallow_copy(self.was)
        self._moment_lost, self._effort = False, Effort()

    def lines_of(self, step: PastStep) -> list[Entry]:
        return log.entries(self.write.campaign, step.record.entries)

    def drop(self, step: PastStep) -> Revision:
        # One step by itself can always be undone.
        if step is not self.first:
            self._effort.spend(LINE * len(step.record.entries))
        if not step.is_attack and not step.record.images.keys().isdisjoint(_MOMENT):
            self._moment_lost = True
        return self._revise(Revision(step, self.lines_of(step)))

    def replay(
        self, step: PastStep, strikes: list[Strike], hand: Hand, *, insist_on: str = "", overrule: bool = False
    ) -> Revision:
        """Attackers whom the rules now refuse are left out, but a refusal of `insist_on` is passed on."""
        if step.record.is_round:
            return self._run_again(step, strikes, hand, insist_on, overrule)
        original: Attack | Cleave = msgspec.convert(step.record.command, Attack | Cleave)
        original = replace(original, overrule=original.overrule or overrule)
        revision, playing, reasons, struck = Revision(step, self.lines_of(step)), strikes, {}, []
        while playing:
            command = Replay(original, playing, overrule=original.overrule)
            people = self.write.before.membership.people
            # Each try copies the creatures and the dice.
            self._effort.spend(3 * len(self.game.creatures) + sum(4 + len(dice) for dice in hand.tape.values()))
            try:
                outcome = engine.play(
                    self.game, self.actor, command, self.write.dice, people, deepcopy(hand), self._effort
                )
            except AttackerRefused as refusal:
                if refusal.attacker == insist_on:
                    raise
                reasons[refusal.attacker] = refusal.message
                playing = [each for each in playing if each.attacker != refusal.attacker]
                continue
            revision.record, revision.entries = record_of(self.game, original, outcome), outcome.entries
            revision.label = label_of(self.game, original, outcome.entries)
            self.game, struck, hand.named = outcome.game, outcome.strikes, outcome.hand.named
            self.keys.update(outcome.changed)
            break
        for strike in strikes:
            if not any(each.attacker == strike.attacker and strike.blow in (None, each.blow) for each in struck):
                reason = reasons.get(strike.attacker) or why_not(self.game, strike)
                revision.left_out[revision.lines[strike.lines[0]].id] = reason
        return self._revise(revision)

    def _run_again(self, step: PastStep, strikes: list[Strike], hand: Hand, insist_on: str, overrule: bool) -> Revision:
        """The whole round is played again. Only the attack that differs is told whom to strike."""
        ran: RunRound | ReplayRound = msgspec.convert(step.record.command, RunRound | ReplayRound)
        kept = ran if isinstance(ran, ReplayRound) else ReplayRound(ran)
        was, now = _by_play(step.record.strikes), _by_play(strikes)
        amended = kept.amended | {play: now.get(play, []) for play in was if now.get(play) != was[play]}
        kept = replace(kept, amended=amended, overrule=kept.overrule or overrule)
        people, command = self.write.before.membership.people, replace(kept, insist_on=insist_on)
        # A round counts its own effort to know where to stop, so it has the same allowance as it first had.
        outcome = engine.play(self.game, self.actor, command, self.write.dice, people, deepcopy(hand))
        ended, ends = step.after.get("fight"), outcome.game.fight
        # Its token may have been renewed since. If it ends at the same moment, later steps still stand on that.
        if ended and ends and replace(ends, token=ended.token) == ended:
            outcome.game.fight = ended
        else:
            self._moment_lost = True
        record, label = record_of(self.game, kept, outcome), label_of(self.game, kept, outcome.entries)
        self.game = outcome.game
        self.keys.update(outcome.changed)
        return self._revise(Revision(step, self.lines_of(step), record, label, outcome.entries))

    def go_forward(self, dropping: Collection[str]) -> list[Revision]:
        """Gives the later steps that are lost whole."""
        try:
            for step in self.later:
                self._go_past(step, dropping)
                self._drop_stray_tokens()
        except TooMuch:
            raise TooMuch("Undo some of the later steps first.") from None
        return [each for each in self.revisions[1:] if not each.record]

    def _go_past(self, step: PastStep, dropping: Collection[str]) -> None:
        if step.handle in dropping:
            self.drop(step)
        elif all(things.get(self.was, key) == things.get(self.game, key) for key in step.touched):
            for key, thing in step.after.items():
                things.put(self.was, key, thing)
                things.put(self.game, key, thing)
        elif step.is_attack and not self._moment_lost:
            self.replay(step, strikes_of(step.record, self.lines_of(step)), kept_hand(step.record))
        else:
            self.drop(step)

    def _drop_stray_tokens(self) -> None:
        """A token that was put back may belong to a creature that a later step sent away."""
        for key in [f"tokens/{each}" for each in self.game.tokens if each not in self.game.creatures]:
            things.put(self.game, key, None)
            self.keys.add(key)

    def images(self) -> things.Images:
        """Of all that now differs from the game as it stands."""
        changed = [key for key in self.keys if things.get(self.game, key) != things.get(self.write.game, key)]
        return things.images(self.game, changed)

    def _revise(self, revision: Revision) -> Revision:
        for key, thing in revision.step.after.items():
            things.put(self.was, key, thing)
        self.revisions.append(revision)
        return revision


def _by_play(strikes: list[Strike]) -> dict[str, list[Strike]]:
    return {play: list(blows) for play, blows in groupby(strikes, key=lambda each: each.play)}


def kept_hand(record: Record) -> Hand:
    return Hand(tape=deepcopy(record.tape), kept_tokens=deepcopy(record.tokens))
