"""Playing a command of the rules, and keeping what it takes to undo it."""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules import engine
from rules.combat.rounds import Advance
from rules.dice.hand import Tape, Tokens
from rules.log import GM_ONLY, Audience, Entry
from rules.orders.running import ReplayRound, RunRound
from rules.state import things
from rules.state.game import Game
from rules.table.command import Command, name_of
from rules.table.strikes import Strike
from rules.table.table import Person
from rules.visibility.progress import next_step
from vtt.actions.write import Write
from vtt.storage import folders, steps
from vtt.storage.campaigns import LastStep

UNDO_DEPTH = 200
# Old records are cleared now and then, not at every step.
_SWEEP_EVERY = 20
_LONGEST_LABEL = 120


class Record(Struct, omit_defaults=True):
    images: things.Images
    relied_on: list[str]
    entries: list[str]
    # Kept for an attack, or a round with attacks in it, so that it can be played again.
    command: dict[str, Any] = {}
    tape: Tape = {}
    tokens: Tokens = {}
    strikes: list[Strike] = []

    @property
    def is_round(self) -> bool:
        return self.command.get("command") in (name_of(RunRound), name_of(ReplayRound))


def record_of(before: Game, command: Command, outcome: engine.Outcome) -> Record:
    keys = [entry.id for entry in outcome.entries]
    record = Record(things.images(before, outcome.changed), sorted(outcome.relied_on), keys)
    if outcome.strikes:
        record.command = msgspec.to_builtins(replace(command, faces=[], real_dice=None))
        record.tape, record.tokens, record.strikes = outcome.hand.tape, outcome.hand.tokens, outcome.strikes
    return record


def label_of(before: Game, command: Command, entries: list[Entry]) -> str:
    """What the GM would call a step: the button's words, or what it did."""
    blows = [entry.text for entry in entries if entry.attacker]
    if isinstance(command, Advance):
        label = next_step(before).label
    elif before.fight and isinstance(command, RunRound | ReplayRound):
        label = f"Run round {before.fight.round}"
    elif blows:
        label = blows[0] if len(blows) == 1 else f"{len(blows)} attacks: {' '.join(blows)}"
    else:
        label = entries[0].text if entries else name_of(type(command)).replace("_", " ").capitalize()
    return label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1]}…"


def play(write: Write, actor: Person, command: Command) -> None:
    write.fetch(command.shelved())
    game = write.game
    outcome = engine.play(game, actor, command, write.dice, write.before.membership.people)
    write.game = outcome.game
    if outcome.changed or outcome.strikes:
        write.last_step = LastStep(write.dice.secret.token(), label_of(game, command, outcome.entries))
        write.log(outcome.entries, write.last_step.handle)
        write.answer_step = write.last_step.handle
        write.record = msgspec.json.encode(record_of(game, command, outcome)).decode()
    else:
        write.log(outcome.entries)
    tell_of_spare_dice(write, actor, outcome.hand.left_over())


def tell_of_spare_dice(write: Write, actor: Person, spare: list[str]) -> None:
    if spare:
        to = GM_ONLY if actor.gm else Audience(seats=(actor.seat,))
        write.log([Entry(audience=to, kind="edit", text=f"Real dice not needed: {', '.join(spare)}.", aside="to you")])


def keep_step(write: Write, seat: str, key: str, answer: str) -> None:
    if write.before.membership.is_folder:
        # Only a GM can undo.
        write.record = None
        write.statements += folders.trimming(write.campaign)
    if write.record and write.last_undo:
        write.statements.append(steps.forgetting_redos(write.campaign))
        write.last_undo = None
    named = (write.record and write.last_step) or (write.redo and write.last_undo) or LastStep("", "")
    row = steps.insertion(write.campaign, seat, key, answer, named.handle, named.label, write.record, write.redo)
    write.statements.append(row)
    # The GM's frame number counts every step that has a record, in this campaign alone.
    if any(write.before.frames[each.seat] % _SWEEP_EVERY == 0 for each in write.before.membership.people if each.gm):
        write.statements.append(steps.forgetting_records(write.campaign, keep=UNDO_DEPTH))
