"""Playing a command of the rules, and keeping what it takes to undo it."""

from typing import Any

import msgspec
from msgspec import Struct

from rules import engine
from rules.dice.hand import Tape
from rules.state import things
from rules.table.command import Command, name_of
from rules.table.table import Person
from vtt import store
from vtt.actions.desk import Desk
from vtt.models import Step
from vtt.sitting import LastStep

UNDO_DEPTH = 200
# Old records are cleared now and then, not at every step.
_SWEEP_EVERY = 20
_KEEP = """
    INSERT INTO vtt_step (campaign_id, seat_id, "key", answer, handle, label, record)
    VALUES (%s, %s, %s, %s, %s, %s, %s)
"""


class Record(Struct, omit_defaults=True):
    images: things.Images
    relied_on: list[str]
    entries: list[str]
    # Kept for an attack, which can be played again at another target.
    command: dict[str, Any] = {}
    tape: Tape = {}


def play(desk: Desk, actor: Person, command: Command, kept: Tape | None = None) -> None:
    desk.fetch(command.shelved())
    game = desk.game
    outcome = engine.play(game, actor, command, desk.dice, desk.before.company.people, kept)
    desk.game = outcome.game
    is_attack = any(entry.attacker for entry in outcome.entries)
    if not outcome.changed and not is_attack:
        desk.write(outcome.entries)
        return
    label = outcome.entries[0].text if outcome.entries else name_of(type(command)).replace("_", " ").capitalize()
    desk.last_step = LastStep(desk.dice.secret.token(), label[:120])
    desk.write(outcome.entries, desk.last_step.handle)
    keys = [entry.id for entry in outcome.entries]
    record = Record(things.images(game, outcome.changed), sorted(outcome.relied_on), keys)
    if is_attack:
        record.command, record.tape = msgspec.to_builtins(command), outcome.tape
    desk.record = msgspec.json.encode(record).decode()


def earlier_answer(seat: str, key: str) -> str | None:
    return store.read_one('SELECT answer FROM vtt_step WHERE seat_id = %s AND "key" = %s', seat, key)


def keep_step(desk: Desk, seat: str, key: str, answer: str) -> None:
    named = desk.last_step if desk.record and desk.last_step else LastStep("", "")
    store.write_each(_KEEP, [(desk.campaign, seat, key, answer, named.handle, named.label, desk.record)])
    # The GM's frame number counts every step that has a record, in this campaign alone.
    if any(desk.before.frames[each.seat] % _SWEEP_EVERY == 0 for each in desk.before.company.people if each.gm):
        undoable = Step.objects.filter(campaign_id=desk.campaign, record__isnull=False)
        if too_old := undoable.order_by("-id").values_list("id", flat=True)[UNDO_DEPTH : UNDO_DEPTH + 1]:
            undoable.filter(id__lte=too_old[0]).update(record=None)
