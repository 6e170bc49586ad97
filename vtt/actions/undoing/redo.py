"""Putting back what Undo or Retarget took away. Any new step ends the chance."""

import msgspec
from msgspec import Struct

from rules.log import Entry
from rules.refusal import Refusal
from rules.state import things
from rules.table.command import Id
from rules.table.table import STALE, Person
from vtt.actions.undoing.announcing import announcements
from vtt.actions.write import AdminCommand, Write
from vtt.models import Step
from vtt.storage import campaigns, steps

_SECRET_THINGS = ("morale/", "search", "watch", "wilds")


class RedoRecord(Struct):
    """All that one undoing changed, as it was before."""

    images: things.Images
    steps: list[tuple[int, str, str]] = []  # each row's id, label and record
    struck: list[list[str]] = []  # by step
    written: list[str] = []
    corrected: list[Entry] = []


def restore(write: Write, images: things.Images) -> None:
    write.fetch(list(images))
    write.game = things.shallow_copy(write.game)
    for key, image in sorted(images.items()):
        thing = things.from_image(key, image)
        # A click that was aimed at the step just undone must not land on the restored one.
        if getattr(thing, "token", None) and thing.token != getattr(things.get(write.game, key), "token", None):
            thing.token = write.dice.stream(key.startswith(_SECRET_THINGS)).token()
        things.put(write.game, key, thing)


class Redo(AdminCommand):
    """Put back what the last `undo` or `retarget` took away. `token` is the handle of the view's `last_undo`."""

    lock_first = False
    token: Id = ""

    def carry_out(self, write: Write, actor: Person) -> None:
        row = Step.objects.filter(campaign_id=write.campaign, redo__isnull=False).order_by("-id").first()
        if not row or not row.redo:
            raise Refusal("There is nothing to redo. What was undone can be redone until the next step.")
        if self.token not in ("", row.handle):
            raise Refusal(STALE)
        record = msgspec.json.decode(row.redo, type=RedoRecord)
        restore(write, record.images)
        write.statements += [steps.rewriting(record.steps), steps.forgetting_redo(row.id)]
        write.last_step = campaigns.last_step(write.campaign, record.steps)
        write.last_undo = campaigns.last_undo(write.campaign, but=row.id)
        write.correct(record.corrected)
        write.strike_out(record.written)
        for keys in record.struck:
            back = write.strike_out(keys, undone=False)
            write.log(announcements("Redone", [each.entry for each in back]))
