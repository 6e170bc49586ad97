"""Playing a command of the rules, and keeping what it takes to undo it."""

from typing import Any

import msgspec
from msgspec import Struct

from rules import engine
from rules.dice.hand import Tape
from rules.state import things
from rules.table.command import Command, name_of
from rules.table.table import Person
from vtt.actions.write import Write
from vtt.storage import steps
from vtt.storage.campaigns import LastStep

UNDO_DEPTH = 200
# Old records are cleared now and then, not at every step.
_SWEEP_EVERY = 20


class Record(Struct, omit_defaults=True):
    images: things.Images
    relied_on: list[str]
    entries: list[str]
    # Kept for an attack, which can be played again at another target.
    command: dict[str, Any] = {}
    tape: Tape = {}


def play(write: Write, actor: Person, command: Command, kept: Tape | None = None) -> None:
    write.fetch(command.shelved())
    game = write.game
    outcome = engine.play(game, actor, command, write.dice, write.before.membership.people, kept)
    write.game = outcome.game
    is_attack = any(entry.attacker for entry in outcome.entries)
    if not outcome.changed and not is_attack:
        write.log(outcome.entries)
        return
    label = outcome.entries[0].text if outcome.entries else name_of(type(command)).replace("_", " ").capitalize()
    write.last_step = LastStep(write.dice.secret.token(), label[:120])
    write.log(outcome.entries, write.last_step.handle)
    keys = [entry.id for entry in outcome.entries]
    record = Record(things.images(game, outcome.changed), sorted(outcome.relied_on), keys)
    if is_attack:
        record.command, record.tape = msgspec.to_builtins(command), outcome.tape
    write.record = msgspec.json.encode(record).decode()


def keep_step(write: Write, seat: str, key: str, answer: str) -> None:
    named = write.last_step if write.record and write.last_step else LastStep("", "")
    steps.insert(write.campaign, seat, key, answer, named.handle, named.label, write.record)
    # The GM's frame number counts every step that has a record, in this campaign alone.
    if any(write.before.frames[each.seat] % _SWEEP_EVERY == 0 for each in write.before.membership.people if each.gm):
        steps.forget_records(write.campaign, keep=UNDO_DEPTH)
