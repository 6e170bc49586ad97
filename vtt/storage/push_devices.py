"""A browser that gets a seat's notices: a `Destination`, and what its options hold."""

from datetime import time

import msgspec
from django.db.models import QuerySet
from msgspec import Struct

from vtt.models import Destination

CHANNEL = "push"
KINDS = {
    "turn": "My turn or orders are due",
    "save": "I owe a save or a choice",
    "gm": "All orders are in, or something waits for me",
    "fall": "One of the party falls",
    "whisper": "Someone whispers to me",
    "post": "Someone posts",
    "nudge": "The GM nudges me",
}


class Device(Struct, frozen=True, kw_only=True):
    p256dh: str
    auth: str
    browser: str  # from `vtt.accounts.browser_id`
    name: str
    site: str  # this server's name, by which a service could reach its host
    zone: str
    muted: tuple[str, ...] = ()
    quiet: bool = False
    quiet_from: time = time(22)
    quiet_until: time = time(8)

    @classmethod
    def read(cls, options: str) -> "Device":
        return msgspec.json.decode(options, type=cls)

    def written(self) -> str:
        return msgspec.json.encode(self).decode()


def kinds_for(*, gm: bool) -> dict[str, str]:
    return {kind: words for kind, words in KINDS.items() if kind != ("nudge" if gm else "gm")}


def _devices(**matching: object) -> QuerySet[Destination]:
    return Destination.objects.filter(channel=CHANNEL, **matching).order_by("created", "id")


def of_seat(seat_id: str | None) -> QuerySet[Destination]:
    return _devices(seat_id=seat_id)


def of_account(account_id: object) -> QuerySet[Destination]:
    return _devices(seat__account_id=account_id)


def of_browser(browser: str) -> QuerySet[Destination]:
    """One for each of its seats that has notices on."""
    return _devices(options__contains=f'"browser":"{browser}"')
