"""Setting a deadline for a round, and running the round when it has passed."""

import logging
from datetime import UTC, datetime, timedelta
from typing import Annotated

from django.db import Error as DatabaseError
from msgspec import Meta
from msgspec.structs import replace

from rules.log import EVERYONE, GM_ONLY, Entry
from rules.orders.running import RunRound
from rules.refusal import Refusal
from rules.table.command import Words
from rules.table.table import Person
from rules.table.wording import counted
from vtt.actions import steps
from vtt.actions.round_deadline import started
from vtt.actions.write import AdminCommand, Write, write_campaign
from vtt.chance import new_secret
from vtt.screen.frames import Updates
from vtt.storage.campaigns import Overtaken, Unseated
from vtt.storage.deadlines import MOST_UNATTENDED, Deadline

logger = logging.getLogger(__name__)
MOST_DAYS = 30


def _tell(write: Write, text: str) -> None:
    write.log([Entry(audience=EVERYONE, kind="event", text=text)])


class SetDeadline(AdminCommand):
    """Have this round run by itself `at` a time, in ISO 8601 with its zone. With none, lift this round's deadline."""

    lock_first = False
    at: Words = ""

    def carry_out(self, write: Write, actor: Person) -> None:
        if not (fight := write.game.fight):
            raise Refusal("No fight is going on.")
        if self.at:
            at = _time_to_come(self.at, write.at)
            write.deadline, left = Deadline(at, write.deadline.every_hours), _roughly(at - write.at)
            _tell(write, f"Round {fight.round} has a deadline, in {left}. After it, standing orders are used.")
        elif write.deadline.at:
            write.deadline = Deadline(None, write.deadline.every_hours)
            _tell(write, f"Round {fight.round} no longer has a deadline.")


def _roughly(left: timedelta) -> str:
    """A line's text is the same for all, so it cannot give a time in its reader's zone."""
    minutes = max(1, round(left / timedelta(minutes=1)))
    return counted(minutes, "minute") if minutes < 120 else counted(round(minutes / 60), "hour")


def _time_to_come(text: str, now: datetime) -> datetime:
    try:
        at = datetime.fromisoformat(text)
    except ValueError:
        at = None
    if not (at and at.tzinfo):
        raise Refusal("Give the time in ISO 8601, with its zone, as in 2030-05-17T20:00:00+02:00.")
    if at <= now:
        raise Refusal("That time has passed.")
    if at > now + timedelta(days=MOST_DAYS):
        raise Refusal(f"A deadline may be {MOST_DAYS} days away.")
    return at.astimezone(UTC)


class RepeatDeadline(AdminCommand):
    """Give every round a deadline, so many `hours` after it begins. With 0, no round has one, this one included."""

    lock_first = False
    hours: Annotated[int, Meta(ge=0, le=24 * MOST_DAYS)]

    def carry_out(self, write: Write, actor: Person) -> None:
        if self.hours:
            write.deadline = started(Deadline(write.deadline.at, self.hours), write.game, write.at)
            _tell(write, f"Each round has {counted(self.hours, 'hour')}. After that, standing orders are used.")
        elif write.deadline.at or write.deadline.every_hours:
            write.deadline = Deadline()
            _tell(write, "Rounds no longer have a deadline.")


class _NotDue(Exception):
    pass


def enforce(campaign_id: str) -> Updates:
    """Run the round if its deadline has passed. The deadline ends in the same transaction, so that happens once."""
    try:
        try:
            return _spend(campaign_id)
        except (_NotDue, Overtaken, Unseated, DatabaseError):
            raise
        except Refusal as refusal:
            return _spend(campaign_id, trouble=refusal.message)
        except Exception:
            # Left in place, it would fail again every few seconds.
            logger.exception("A round could not be run at its deadline")
            return _spend(campaign_id, trouble="Something went wrong on the server.")
    except (_NotDue, Overtaken, Unseated):
        return Updates()


def _spend(campaign_id: str, trouble: str = "") -> Updates:
    key = f"deadline-{new_secret()}"
    with write_campaign(campaign_id, key, lock_first=False) as write:
        if not write.deadline.at or write.deadline.at > write.at:
            raise _NotDue
        write.by_deadline = True
        write.deadline = replace(write.deadline, at=None, unattended=write.deadline.unattended + 1)
        if trouble:
            _tell(write, "The deadline has passed. The round waits for the GM.")
            write.log([Entry(audience=GM_ONLY, kind="event", text=f"The round could not be run. {trouble}")])
        else:
            _run_round(write, key)
    return write.updates


def _run_round(write: Write, key: str) -> None:
    if not (fight := write.game.fight):
        return
    gm = next(each for each in write.before.membership.people if each.gm)
    _tell(write, f"The deadline for round {fight.round} has passed. Standing orders are used.")
    steps.play(write, gm, RunRound(fight.token, unattended=True))
    if write.game.fight and write.game.fight.round == fight.round:
        # Otherwise a GM who settled the matter and left would have stopped the game for good.
        write.deadline = started(write.deadline, write.game, write.at)
        again = f" It is tried again in {counted(write.deadline.every_hours, 'hour')}." if write.deadline.at else ""
        _tell(write, f"Round {fight.round} has stopped for something that needs the GM.{again}")
    if write.deadline.is_paused:
        _tell(write, f"That was {MOST_UNATTENDED} deadlines in a row. There are no more until the GM runs a round.")
    steps.keep_step(write, gm.seat, key, answer="{}")
