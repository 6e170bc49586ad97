"""One write to a campaign, from lock to frames.

A transaction on SQLite locks every table out. So there, the rules and the views are worked out before it begins, and
it only checks that the campaign has not moved, and runs statements that are ready.
"""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from datetime import datetime
from typing import ClassVar

from django.db import transaction
from django.utils import timezone

from rules.dice import Chance
from rules.log import Entry
from rules.state import things
from rules.state.game import Game
from rules.table.command import Command
from rules.table.table import Person
from rules.visibility import Memo
from rules.visibility.game_time import game_time
from rules.visibility.lines import may_read
from vtt import chance
from vtt.actions import round_deadline
from vtt.models import Campaign, Destination
from vtt.notify import making
from vtt.screen.frames import Change, Updates
from vtt.storage import campaigns, database, deadlines, games, log
from vtt.storage.campaigns import CampaignState, LastStep, Membership
from vtt.storage.deadlines import Deadline
from vtt.storage.log import Logged
from vtt.storage.sql import Statement


@dataclass(slots=True)
class Write:
    before: CampaignState
    dice: Chance
    # What the game was, with anything fetched from the graveyard, and what it has become.
    stored: Game
    game: Game
    last_step: LastStep | None
    last_undo: LastStep | None
    deadline: Deadline
    by_deadline: bool = False  # nobody sent it
    record: str | None = None  # what it takes to undo this step, if it can be
    redo: str | None = None  # what it takes to reverse this undoing
    answer_step: str = ""
    sender: str = ""  # the seat whose command this is, if it is one
    written: list[Logged] = field(default_factory=list)
    struck: list[Logged] = field(default_factory=list)  # struck out, no longer so, or amended
    corrected: list[Logged] = field(default_factory=list)  # changed only in what the GM reads
    membership_changed: bool = False
    statements: list[Statement] = field(default_factory=list)
    updates: Updates = field(default_factory=Updates)
    at: datetime = field(default_factory=timezone.now)

    @property
    def campaign(self) -> str:
        return self.before.campaign

    def fetch(self, keys: list[str]) -> None:
        self.stored = games.with_shelved(self.campaign, self.stored, keys)
        self.game = games.with_shelved(self.campaign, self.game, keys)

    def log(self, entries: list[Entry], step: str = "") -> None:
        now = game_time(self.game)
        for entry in entries:
            entry.id = entry.id or self.dice.stream(entry.audience.is_secret).token()
            entry.game_time = now
        if entries:
            self.statements.append(log.insertion(self.campaign, entries, step, self.at))
            self.written += [Logged(entry, step, at=self.at) for entry in entries]

    def strike_out(self, keys: Sequence[str], *, undone: bool = True) -> list[Logged]:
        lines = [each._replace(undone=undone) for each in log.by_keys(self.campaign, keys)]
        self.statements.append(log.striking_out(self.campaign, lines))
        self.struck += lines
        return lines

    def amend(self, logged: Logged) -> None:
        self.statements.append(log.amendment(self.campaign, logged.entry))
        self.struck.append(logged)

    def correct(self, entries: Sequence[Entry]) -> None:
        new = {entry.id: entry for entry in entries}
        self.statements.append(log.correction(self.campaign, entries))
        self.corrected += [each._replace(entry=new[each.entry.id]) for each in log.by_keys(self.campaign, list(new))]


class AdminCommand(Command):
    """A command on seats, steps or the log, which the rules know nothing of."""

    # It writes rows itself, and so runs in the transaction. One that may take long leaves `Write.statements` instead.
    lock_first: ClassVar[bool] = True

    def carry_out(self, write: Write, actor: Person) -> dict[str, str] | None:
        """May return more for the answer."""
        raise NotImplementedError


@contextmanager
def write_campaign(campaign_id: str, key: str, *, lock_first: bool = True) -> Iterator[Write]:
    """On leaving, all is committed or nothing is, and `write.updates` says what to publish.

    Without `lock_first`, rows are written only through `write`, and leaving may raise `Overtaken`.
    """
    one_writer = database.has_one_writer()
    lock_first = lock_first or not one_writer
    with campaigns.turn(campaign_id):
        if lock_first and one_writer:
            campaigns.current(campaign_id)  # so that it is not loaded under the lock
        with transaction.atomic() if lock_first else nullcontext():
            before = campaigns.lock(campaign_id) if lock_first else campaigns.current(campaign_id)
            dice, game = chance.dice_for(key), before.game
            write = Write(before, dice, game, game, before.last_step, before.last_undo, before.deadline)
            yield write
            after = _close(write)
            with nullcontext() if lock_first else transaction.atomic():
                campaigns.mark_written(before, after.revision, [change.after for change in write.updates.changes])
                for statement in write.statements:
                    statement.run()
        campaigns.keep(after)


def _close(write: Write) -> CampaignState:
    before, game, membership = write.before, write.before.game, write.before.membership
    if write.game is not write.stored:
        game = write.game
        write.statements += games.changes(write.campaign, write.stored, game, things.compare(write.stored, game))
    deadline = round_deadline.after_a_step(write.deadline, before.game, game, write.at, by_deadline=write.by_deadline)
    if deadline != before.deadline:
        write.statements.append(deadlines.saving(write.campaign, deadline))
    frames = dict(before.frames)
    if write.membership_changed:
        membership = Membership.of(Campaign.objects.get(id=write.campaign), campaigns.seats_of(write.campaign))
        frames = {seat: frames.get(seat, 0) for seat in membership.tokens}
        write.updates.unseated = [
            seat for seat, token in before.membership.tokens.items() if membership.tokens.get(seat) != token
        ]
        membership = _without_devices_of(write.updates.unseated, membership)
    revision = secrets.token_hex(8)
    after = CampaignState(
        write.campaign,
        revision,
        before.epoch,
        membership,
        frames,
        game,
        write.last_step,
        write.last_undo,
        deadline,
        Memo(before.memo),
        Memo(before.drawn),
    )
    write.updates.memo = after.drawn
    for was in before.membership.people:
        person = next((each for each in membership.people if each.seat == was.seat), None)
        if not person or person.seat in write.updates.unseated:
            continue
        if person.gm == was.gm:
            _compare(write, after, was, person)
        else:
            # No frame can turn a player's page into a GM's. Its socket tells it to load afresh.
            write.updates.unseated.append(person.seat)
    if membership.recipients:
        write.statements += making.statements(before, after, write.updates.changes, write.written, write.struck)
    after.memo.forget_earlier()
    return after


def _without_devices_of(seats: list[str], membership: Membership) -> Membership:
    """Whoever has lost a seat, or its link, must not go on getting its notices."""
    if lapsed := [each.id for each in membership.recipients if each.seat in seats]:
        Destination.objects.filter(id__in=lapsed).delete()
    return membership._replace(recipients=tuple(each for each in membership.recipients if each.id not in lapsed))


def _compare(write: Write, after: CampaignState, was: Person, person: Person) -> None:
    """A seat for whom nothing changed gets no frame, and its number stands still."""
    old, new = write.before.scene(was), after.scene(person)
    written, struck = (
        [e for e in lines if may_read(e.entry.audience, person)] for lines in (write.written, write.struck)
    )
    struck += write.corrected if person.gm else []
    if written or struck or old != new:
        after.frames[person.seat] += 1
        number, is_own = after.frames[person.seat], person.seat == write.sender
        write.updates.changes.append(Change(person.seat, after.epoch, number, old, new, written, struck, is_own))
