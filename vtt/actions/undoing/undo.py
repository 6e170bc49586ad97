"""Undo and Retarget. They restore before-images and play later attacks again, so that no rule has undo code."""

from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from rules.log import Entry
from rules.refusal import Refusal
from rules.state import things
from rules.table.command import Command, Id
from rules.table.strikes import Strike
from rules.table.table import Person
from rules.table.wording import counted
from vtt.actions.steps import UNDO_DEPTH, tell_of_spare_dice
from vtt.actions.undoing.announcing import announcements, named
from vtt.actions.undoing.history import History, Revision, kept_hand, strikes_of
from vtt.actions.undoing.redo import RedoRecord, restore
from vtt.actions.write import AdminCommand, Write
from vtt.storage import campaigns, log, steps
from vtt.storage.campaigns import LastStep

Handles = Annotated[list[Id], Meta(max_length=UNDO_DEPTH)]


class HasDependentSteps(Refusal):
    """More would go than was asked for. `retry` agrees to it."""

    def __init__(self, message: str, label: str, retry: Command) -> None:
        super().__init__(message)
        self.label, self.retry = label, retry


class Undo(AdminCommand):
    """Take back a whole `step`, or what one `entry` of the log tells of.

    Later steps that depend on it are named in the `with_later` of the refusal's `retry`. For an `entry`, later
    attacks are played again instead, where they can be. `whole` takes back all of that entry's step.
    """

    lock_first = False
    step: Id = ""
    with_later: Handles = []
    entry: Id = ""
    whole: bool = False

    def carry_out(self, write: Write, actor: Person) -> None:
        if bool(self.step) == bool(self.entry):
            raise Refusal("Name one step or one entry.")
        if self.entry:
            history = _history_of_line(write, actor, self.entry)
            self.take_back_line(history)
            _finish(history, self, self.with_later)
            return
        history = History(write, actor, self.step)
        history.drop(history.first)
        changed, dependent = set(history.first.record.images), []
        for step in history.later:
            if not changed.isdisjoint(step.touched):
                dependent.append(step.handle)
                changed.update(step.record.images)
        _finish(history, self, dependent)

    def take_back_line(self, history: History) -> None:
        step = history.first
        lines, place = history.lines_of(step), step.record.entries.index(self.entry)
        strikes = strikes_of(step.record, lines)
        chosen = None if self.whole else _strike_at(strikes, place)
        if not chosen:
            if not self.whole and (strikes or (place and len({each.about for each in lines} - {""}) > 1)):
                message = f"That line is part of “{step.label}”, which can only be undone as a whole."
                raise HasDependentSteps(message, "Undo all of it", replace(self, whole=True))
            history.drop(step)
            return
        start, end = chosen.lines
        swings = [start] + [n for n in range(start + 1, end) if _is_bonus_swing(lines[n])]
        earlier = [n for n in swings if n <= place][:-1]
        cut_short = [replace(chosen, most_swings=len(earlier))] if earlier else []
        left = [kept for each in strikes for kept in (cut_short if each is chosen else [each])]
        revision = history.replay(step, left, kept_hand(step.record))
        revision.chosen = set(step.record.entries[swings[len(earlier)] : end])


class Retarget(AdminCommand):
    """Play the attack on a log line again at another target, with the same dice.

    Of an attacker with several blows, all are moved, or with `one_blow` only this line's.
    """

    lock_first = False
    entry: Id
    target: Id
    with_later: Handles = []
    one_blow: bool = False

    def carry_out(self, write: Write, actor: Person) -> None:
        logged = log.find(write.campaign, actor, self.entry)
        if not logged or not logged.entry.attacker:
            raise Refusal("That line is not an attack.")
        history = _history_of_line(write, actor, self.entry)
        step, attacker = history.first, logged.entry.attacker
        strikes = strikes_of(step.record, history.lines_of(step))
        chosen = _strike_at(strikes, step.record.entries.index(self.entry))
        assert chosen
        if self.target == attacker:
            raise Refusal("Choose someone else to attack.")
        moved = [each for each in strikes if each is chosen or (each.attacker == attacker and not self.one_blow)]
        # Chosen on purpose, the target may be down already; but blows after a felling one are held back.
        aimed = replace(chosen, target=self.target, at_fallen=None, blow=chosen.blow if self.one_blow else None)
        again = [aimed if each is chosen else each for each in strikes if each is chosen or each not in moved]
        hand = kept_hand(step.record)
        hand.kept_tokens = {key: kept for key, kept in hand.kept_tokens.items() if not key.startswith(attacker)}
        hand.named, hand.asking = dict(self.real_dice or {}), self.real_dice is not None
        revision = history.replay(step, again, hand, insist_on=attacker, overrule=self.overrule)
        if reason := revision.left_out.get(step.record.entries[chosen.lines[0]]):
            raise Refusal(reason)
        revision.chosen = {key for each in moved for key in step.record.entries[slice(*each.lines)]}
        _finish(history, self, self.with_later)
        write.answer_step = step.handle
        tell_of_spare_dice(write, actor, [name for name, faces in hand.named.items() if any(faces)])


def _is_bonus_swing(line: Entry) -> bool:
    return line.rule == "bonus-hit" and line.kind in ("hit", "miss")


def _strike_at(strikes: list[Strike], place: int) -> Strike | None:
    return next((each for each in strikes if place in range(*each.lines)), None)


def _history_of_line(write: Write, actor: Person, key: str) -> History:
    logged = log.find(write.campaign, actor, key)
    if not logged or not logged.step:
        raise Refusal("That line changed nothing that can be undone.")
    if logged.undone:
        raise Refusal("That line is undone already.")
    return History(write, actor, logged.step)


def _finish(history: History, command: Undo | Retarget, dropping: list[str]) -> None:
    lost = history.go_forward(dropping)
    if (handles := [each.step.handle for each in lost]) != command.with_later:
        shown = named([" ".join([f"“{each.step.label}”", *_reasons(each)]) for each in lost])
        message = f"{counted(len(lost), 'later step')} built on this one: {shown}"
        if not lost:
            raise HasDependentSteps("No later step needs to go now.", "Go ahead", replace(command, with_later=[]))
        raise HasDependentSteps(message, "Take those back too", replace(command, with_later=handles))
    write, images = history.write, history.images()
    redo = RedoRecord(things.images(write.game, list(images)))
    restore(write, images)
    rewritten = [_save(write, revision, redo) for revision in history.revisions]
    write.statements.append(steps.rewriting(rewritten))
    first = history.revisions[0]
    blows = [each.text for each in first.lines if each.id in first.chosen and each.kind in ("hit", "miss")]
    write.last_step = campaigns.last_step(write.campaign, rewritten)
    write.last_undo = LastStep(write.dice.secret.token(), blows[0][:120] if blows else first.step.label)
    write.redo = msgspec.json.encode(redo).decode()


def _reasons(revision: Revision) -> list[str]:
    return [f"({reason})" for reason in dict.fromkeys(revision.left_out.values()) if reason]


def _reads_the_same(entry: Entry, old: Entry) -> bool:
    """Format 1 stored no `hp_change`, which only repeats the text."""
    return replace(entry, id=old.id, secret=old.secret, hp_change=old.hp_change, game_time=old.game_time) == old


def _save(write: Write, revision: Revision, redo: RedoRecord) -> tuple[int, str, str | None]:
    """A line that still reads the same stays where it is, so the log changes only where the story did.

    Gives the step's id, with its new label and record.
    """
    step, gone, new, corrected = revision.step, list(revision.lines), [], []
    for entry in revision.entries:
        alike = (old for old in gone if old.text == entry.text and old.id not in revision.chosen)
        if old := next((old for old in alike if _reads_the_same(entry, old)), None):
            gone.remove(old)
            entry.id, entry.game_time = old.id, old.game_time
            if entry.secret != old.secret:
                corrected.append(entry)
                redo.corrected.append(old)
        else:
            new.append(entry)
    record = revision.record and replace(revision.record, entries=[entry.id for entry in revision.entries])
    data = msgspec.json.encode(record).decode() if record else None
    write.correct(corrected)
    write.strike_out([old.id for old in gone])
    left_out = [old for old in gone if old.id in revision.left_out]
    undone = [old for old in gone if old.id not in revision.left_out]
    is_aftermath = left_out and not any(old.attacker or old.id in revision.chosen for old in undone)
    write.log([] if is_aftermath else announcements("Undone", undone))
    write.log(new, step.handle)
    for old in left_out:
        (line,) = announcements("Not played again", [old])
        write.log([replace(line, secret=[reason] if (reason := revision.left_out[old.id]) else [])])
    redo.steps.append((step.id, step.label, step.data))
    redo.struck.append([old.id for old in gone])
    redo.written += [entry.id for entry in new]
    return step.id, revision.label or step.label, data
