"""The one way in for a command, whether it came over a socket or by POST."""

import logging
from typing import Any, NamedTuple

import msgspec
from django.db import Error as DatabaseError
from django.db import connection
from msgspec import Struct
from msgspec.structs import replace

from rules import engine
from rules.character_files import folders
from rules.dice.hand import DiceWanted, Throw
from rules.refusal import Forbidden, Refusal
from rules.table.command import Command
from rules.table.table import Person
from rules.visibility.lines import Line, may_read
from vtt import throttle
from vtt.actions import steps
from vtt.actions.parsing import Malformed, key_of, read_request
from vtt.actions.undoing.undo import HasDependentSteps
from vtt.actions.write import AdminCommand, Write, write_campaign
from vtt.screen.frames import Updates
from vtt.storage import database
from vtt.storage.campaigns import Overtaken, SeatCredential, Unseated
from vtt.storage.steps import earlier_answer

logger = logging.getLogger(__name__)
LOST = "The server has lost its database. Send that again, with the same key."


class Retry(Struct):
    """The same command again, in the form that would go through."""

    label: str
    command: dict[str, Any]


class Answer(Struct, omit_defaults=True):
    key: str
    ok: bool
    log: list[Line] = []
    step: str = ""
    link: str = ""
    error: str = ""
    rule: str = ""
    retry: Retry | None = None
    dice: list[Throw] = []  # the rolls to add to `real_dice`
    # The database was lost, perhaps just after saving. Only sending the same key again can tell.
    unsure: bool = False


class Performed(NamedTuple):
    answer: Answer
    updates: Updates
    status: int = 200


class _Repeated(Exception):
    def __init__(self, answer: str) -> None:
        self.answer = answer


def perform_request(credential: SeatCredential, data: str | bytes) -> Performed:
    try:
        throttle.COMMANDS.spend(credential.seat)
        key, command = read_request(data)
    except Malformed as refusal:
        return Performed(Answer(refusal.key, False, error=refusal.message), Updates(), 400)
    except throttle.TooOften as refusal:
        return _too_often(credential, key_of(data), refusal)
    performed = perform(credential, key, command)
    if not performed.answer.unsure:
        return performed
    # Usually the database has only been restarted, and a new connection will do.
    connection.close()
    return perform(credential, key, command)


def _too_often(credential: SeatCredential, key: str, refusal: throttle.TooOften) -> Performed:
    """The retry of a command that has acted must never be told that it failed."""
    if earlier := earlier_answer(credential.seat, key):
        return Performed(msgspec.json.decode(earlier, type=Answer), Updates())
    return Performed(Answer(key, False, error=refusal.message), Updates(), 429)


def perform(credential: SeatCredential, key: str, command: Command, *, lock_first: bool = False) -> Performed:
    actor = None
    lock_first = lock_first or (isinstance(command, AdminCommand) and command.lock_first)
    try:
        with write_campaign(credential.campaign, key, lock_first=lock_first) as write:
            actor = write.before.person(credential)
            if earlier := earlier_answer(credential.seat, key):
                raise _Repeated(earlier)
            answer = _carry_out(write, actor, key, command)
    except Overtaken:
        # Nothing was saved or shown, so it can be played afresh.
        return perform(credential, key, command, lock_first=True)
    except _Repeated as repeated:
        return Performed(msgspec.json.decode(repeated.answer, type=Answer), Updates())
    except DiceWanted as wanted:
        return Performed(Answer(key, False, error=wanted.message, dice=wanted.throws), Updates(), 409)
    except Refusal as refusal:
        answer = Answer(key, False, error=refusal.message, rule=refusal.rule, retry=_retry(refusal, actor, command))
        status = 401 if isinstance(refusal, Unseated) else 403 if isinstance(refusal, Forbidden) else 409
        return Performed(answer, Updates(), status)
    except DatabaseError as error:
        logger.error("A command could not be saved: %s", error)
        return Performed(_unsaved(key, error), Updates(), 503)
    return Performed(answer, write.updates)


def _unsaved(key: str, error: DatabaseError) -> Answer:
    if database.was_lost(error):
        return Answer(key, False, error=LOST, unsure=True)
    if database.was_busy(error):
        return Answer(key, False, error="The server is too busy to save that, so nothing changed. Try again.")
    words = "The server could not save that, so nothing changed. Its disk or its database needs attention."
    return Answer(key, False, error=words)


def _carry_out(write: Write, actor: Person, key: str, command: Command) -> Answer:
    write.sender = actor.seat
    engine.check_permission(write.game.book, actor, command)
    is_folder, more = write.before.membership.is_folder, None
    if is_folder:
        folders.check_command(command)
    if isinstance(command, AdminCommand):
        more = command.carry_out(write, actor)
    else:
        steps.play(write, actor, command)
    if is_folder:
        folders.check_nobody_fell(write.game)
    lines = [each.line(actor.gm) for each in write.written if may_read(each.entry.audience, actor)]
    answer = Answer(key, True, lines, link=(more or {}).get("link", ""))
    if actor.gm:
        answer.step = write.answer_step
    steps.keep_step(write, actor.seat, key, msgspec.json.encode(answer).decode())
    return answer


def _retry(refusal: Refusal, actor: Person | None, command: Command) -> Retry | None:
    if isinstance(refusal, HasDependentSteps):
        return Retry(refusal.label, msgspec.to_builtins(refusal.retry))
    if refusal.overrulable and actor and actor.gm:
        return Retry("Overrule", msgspec.to_builtins(replace(command, overrule=True)))
    return None
