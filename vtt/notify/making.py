"""Turning a step into rows of the outbox."""

import logging
from collections.abc import Sequence

from rules.log import EVERYONE, Entry
from rules.table.table import Person
from vtt.notify.channel import CHANNELS
from vtt.screen.frames import Change
from vtt.storage import outbox
from vtt.storage.campaigns import CampaignState
from vtt.storage.log import Logged
from vtt.storage.outbox import NewNotice
from vtt.storage.sql import Statement

logger = logging.getLogger(__name__)
# A player with no seat and no character, who therefore knows only what every player may.
ONLOOKER = Person("onlooker", "", False)


def statements(
    before: CampaignState,
    after: CampaignState,
    changes: Sequence[Change],
    written: Sequence[Logged],
    struck: Sequence[Logged],
) -> list[Statement]:
    """A channel sees nothing but its reader's `Change`, and a secret step makes none."""
    recipients = [each for each in after.membership.recipients if not each.stopped]
    by_seat: dict[str | None, Change | None] = {change.seat: change for change in changes}
    if any(each.seat is None for each in recipients):
        by_seat[None] = _public_change(before, after, written, struck)
    notices: list[tuple[str, NewNotice]] = []
    for to in recipients:
        if change := by_seat.get(to.seat):
            try:
                notices += [(to.id, each) for each in CHANNELS[to.channel].make(to, change)]
            except Exception:
                logger.exception("A notice could not be made")  # the command itself is sound
    return outbox.insertion(notices)


def _public_change(
    before: CampaignState, after: CampaignState, written: Sequence[Logged], struck: Sequence[Logged]
) -> Change | None:
    old, new = before.scene(ONLOOKER), after.scene(ONLOOKER)
    lines, undone = ([each for each in some if each.entry.audience.everyone] for some in (written, struck))
    lines += _reminders(written, new.view.waiting_on)
    return Change(ONLOOKER.seat, after.epoch, 0, old, new, lines, undone) if lines or undone or old != new else None


def _reminders(written: Sequence[Logged], waited_on: Sequence[str]) -> list[Logged]:
    """A nudge's words are private. This passes on only whom to call again, if all know that they are waited on."""
    nudged = [seat for each in written if each.entry.kind == "nudge" for seat in each.entry.audience.seats]
    return [Logged(Entry(audience=EVERYONE, kind="nudge", text="", about=seat)) for seat in nudged if seat in waited_on]
