"""What a seat is told of where its campaign's notices go."""

from collections.abc import Sequence

from msgspec import Struct

from rules.table.table import Person
from vtt.storage.outbox import PAUSED, Recipient


class Webhook(Struct, frozen=True):
    trouble: str
    stopped: bool
    testing: bool


class PushTrouble(Struct, frozen=True):
    name: str
    trouble: str
    stopped: bool


class NoticeStatus(Struct, frozen=True, omit_defaults=True):
    mirrored: bool = False
    discord_users: dict[str, str] = {}  # by seat, and for a player only their own
    # The rest is the GM's.
    webhook: Webhook | None = None
    push_troubles: tuple[PushTrouble, ...] = ()
    paused: bool = False

    @property
    def discord_trouble(self) -> str:
        return self.webhook.trouble if self.webhook and self.webhook.trouble != PAUSED else ""


def notice_status(
    reader: Person, people: Sequence[Person], recipients: Sequence[Recipient], discord_users: dict[str, str]
) -> NoticeStatus:
    hook = next((each for each in recipients if each.seat is None), None)
    if not reader.gm:
        return NoticeStatus(bool(hook), {seat: user for seat, user in discord_users.items() if seat == reader.seat})
    failing = [each for each in recipients if each.trouble not in ("", PAUSED)]
    troubles = (
        PushTrouble(person.name, each.trouble, each.stopped)
        for person in people
        for each in failing
        if each.seat == person.seat
    )
    return NoticeStatus(
        bool(hook),
        discord_users,
        Webhook(hook.trouble, hook.stopped, hook.testing) if hook else None,
        tuple(dict.fromkeys(troubles)),
        any(each.trouble == PAUSED for each in recipients),
    )
