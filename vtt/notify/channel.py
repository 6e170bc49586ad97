"""What a way of sending notices must provide, and what a service's answer means unless it says otherwise."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from datetime import datetime
from typing import ClassVar, Literal, NamedTuple, TypeVar

import httpx
from django.utils import timezone
from django.utils.http import parse_http_date_safe

from vtt.models import Destination, Notice
from vtt.notify import guard
from vtt.screen.frames import Change
from vtt.storage.outbox import NewNotice, Recipient

_LONGEST_WAIT = 24 * 60 * 60


class Message(NamedTuple):
    """One POST to a destination's address."""

    body: bytes
    headers: dict[str, str]
    covers: Sequence[Notice]  # those of the waiting notices that it stands for
    query: dict[str, str] = {}


class Hold(NamedTuple):
    """In place of a message: nothing goes to this destination until then."""

    until: datetime


class Reply(NamedTuple):
    status: int
    headers: httpx.Headers
    body: bytes  # only its beginning, if it is long


class Outcome(NamedTuple):
    """`retry` keeps the notices, `drop` gives up on them, and `stop` gives up on the destination."""

    verdict: Literal["sent", "retry", "drop", "stop"]
    trouble: str = ""  # a sentence for the GM, which quotes neither the address nor the service
    wait: float = 0  # seconds before the next message
    whole_service: bool = False  # the wait is for every destination at that origin


class Channel(ABC):
    name: ClassVar[str]
    title: ClassVar[str]  # as the GM reads it
    services: ClassVar[guard.Services]

    @abstractmethod
    def make(self, to: Recipient, change: Change) -> Sequence[NewNotice]:
        """Runs within a command, so it makes no query. It is called only if something changed for that reader."""

    @abstractmethod
    def compose(self, destination: Destination, notices: Sequence[Notice]) -> Message | Hold | None:
        """Merge the waiting notices, which come oldest first. None discards them. It may query."""

    def checked(self, address: str) -> httpx.URL:
        return guard.checked(address, self.services)

    def judge(self, reply: Reply) -> Outcome:
        if 200 <= reply.status < 300:
            return Outcome("sent")
        if 300 <= reply.status < 400:
            return Outcome("stop", "The service answered with a redirect, which is never followed.")
        if reply.status in (401, 403, 404, 410):
            return Outcome("stop", f"The service no longer accepts this address (error {reply.status}).")
        if reply.status == 429:
            return Outcome("retry", "The service has asked for fewer messages.", retry_after(reply))
        if reply.status == 408 or reply.status >= 500:
            return Outcome("retry", f"The service is failing (error {reply.status}).", retry_after(reply))
        return Outcome("drop", f"The service refused a message (error {reply.status}).")


def seconds(given: object) -> float:
    """A wait that a service has asked for, or 0 if it makes no sense."""
    try:
        wait = float(str(given))
    except ValueError:
        return 0
    return 0 if math.isnan(wait) else min(max(wait, 0), _LONGEST_WAIT)


def retry_after(reply: Reply) -> float:
    given = reply.headers.get("Retry-After", "")
    moment = parse_http_date_safe(given)
    return seconds(given if moment is None else moment - timezone.now().timestamp())


CHANNELS: dict[str, Channel] = {}
_Kind = TypeVar("_Kind", bound=type[Channel])


def channel(kind: _Kind) -> _Kind:
    CHANNELS[kind.name] = kind()
    return kind
