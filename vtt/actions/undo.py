"""Taking steps back by restoring their before-images, so that no rule has undo code."""

from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from rules.combat.attacks import Attack
from rules.log import Entry
from rules.refusal import Refusal
from rules.state import things
from rules.table.command import Command, Id
from rules.table.table import Person
from rules.table.wording import counted
from vtt.actions.steps import UNDO_DEPTH, Record, play
from vtt.actions.write import AdminCommand, Write
from vtt.models import Step
from vtt.storage import campaigns, log

_SECRET_THINGS = ("morale/", "search", "watch")


class HasDependentSteps(Refusal):
    """Later steps depend on this one. `retry` takes them back too."""

    def __init__(self, message: str, label: str, retry: Command) -> None:
        super().__init__(message)
        self.label, self.retry = label, retry


class _Taken(NamedTuple):
    id: int
    handle: str
    label: str
    record: Record


def _chain(campaign_id: str, handle: str) -> list[_Taken]:
    """The step, then every later one that depended on it or on one of those."""
    undoable = Step.objects.filter(campaign_id=campaign_id, record__isnull=False)
    recent = dict(undoable.order_by("-id").values_list("handle", "id")[:UNDO_DEPTH])
    if handle not in recent:
        raise Refusal(f"That step is undone already, or is more than {UNDO_DEPTH} steps back.")
    chain: list[_Taken] = []
    changed: set[str] = set()
    rows = undoable.filter(id__gte=recent[handle]).order_by("id").values_list("id", "handle", "label", "record")
    for row_id, later, label, data in rows:
        record = msgspec.json.decode(data or "", type=Record)
        if not chain or not changed.isdisjoint([*record.images, *record.relied_on]):
            chain.append(_Taken(row_id, later, label, record))
            changed.update(record.images)
    return chain


def _take_back(write: Write, handle: str, command: "Undo | Retarget") -> Record:
    chain = _chain(write.campaign, handle)
    later = [step.handle for step in chain[1:]]
    if later != command.with_later:
        shown = " ".join(f"“{step.label}”" for step in chain[1:4]) + " …" * (len(later) > 3)
        message = f"{counted(len(later), 'later step')} built on this one: {shown}"
        raise HasDependentSteps(message, "Take those back too", replace(command, with_later=later))
    images = {key: image for step in reversed(chain) for key, image in step.record.images.items()}
    write.fetch(list(images))
    write.game = things.shallow_copy(write.game)
    for key, image in sorted(images.items()):
        thing = things.from_image(key, image)
        # A click that was aimed at the step just undone must not land on the restored one.
        if getattr(thing, "token", None) and thing.token != getattr(things.get(write.game, key), "token", None):
            thing.token = write.dice.stream(key.startswith(_SECRET_THINGS)).token()
        things.put(write.game, key, thing)
    Step.objects.filter(id__in=[step.id for step in chain]).update(record=None)
    write.last_step = campaigns.last_step(write.campaign)
    write.struck = log.strike_out(write.campaign, [key for step in chain for key in step.record.entries])
    write.log(_notices(write, chain))
    return chain[0].record


def _notices(write: Write, chain: list[_Taken]) -> list[Entry]:
    """Only those who saw a step are told, and in words that they have seen."""
    entries, notices = {each.entry.id: each.entry for each in write.struck}, []
    for step in reversed(chain):
        written = [entries[key] for key in step.record.entries if key in entries]
        if written:
            seen = next((each for each in written if each.audience.everyone), written[0])
            notices.append(Entry(audience=seen.audience, kind="undo", text=f"Undone: {seen.text}", about=seen.about))
    return notices


class Undo(AdminCommand):
    """Take a step back. If later steps depend on it, the refusal's `retry` names them in `with_later`."""

    step: Id
    with_later: Annotated[list[Id], Meta(max_length=UNDO_DEPTH)] = []

    def carry_out(self, write: Write, actor: Person) -> None:
        _take_back(write, self.step, self)


class Retarget(AdminCommand):
    """Play the attack on a log line again at another target, with the same dice."""

    entry: Id
    target: Id
    with_later: Annotated[list[Id], Meta(max_length=UNDO_DEPTH)] = []

    def carry_out(self, write: Write, actor: Person) -> None:
        logged = log.find(write.campaign, actor, self.entry)
        if not logged or not logged.entry.attacker:
            raise Refusal("That line is not an attack.")
        record = _take_back(write, logged.step, self)
        attack = msgspec.convert(record.command, Attack)
        aimed = {each.entry.attacker: each.entry.about for each in write.struck if each.step == logged.step}
        aimed[logged.entry.attacker] = self.target
        attackers = [each for each in dict.fromkeys(attack.attackers) if each in aimed]
        targets = [aimed[each] for each in attackers]
        overrule = attack.overrule or self.overrule
        again = replace(attack, attackers=attackers, targets=targets, token="", faces=[], overrule=overrule)
        play(write, actor, again, kept=record.tape)
