"""Pointing at a spot on a map. A ping is passed on, and kept nowhere."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from rules.refusal import Refusal
from vtt import pings, sitting, throttle
from vtt.live.publishing import Messages
from vtt.sitting import Ticket


class Ping(Struct, forbid_unknown_fields=True):
    chart: Annotated[str, Meta(max_length=32)]
    x: float
    y: float


class _Message(Struct, forbid_unknown_fields=True):
    ping: Ping


_decode = msgspec.json.Decoder(_Message).decode


def read_ping(text: str) -> Ping | None:
    try:
        return _decode(text).ping
    except msgspec.MsgspecError:
        return None


def pass_on(ticket: Ticket, ping: Ping) -> Messages:
    """One that is refused is dropped without a word, since nobody waits for its answer."""
    try:
        throttle.PINGS.spend(ticket.seat)
        now = sitting.current(ticket.campaign)
        person = now.person(ticket)
        seats = pings.audience(now, person, ping.chart)
    except Refusal:
        return []
    text = msgspec.json.encode({"ping": msgspec.structs.asdict(ping) | {"by": person.name}}).decode()
    return [(seat, {"type": "frame", "text": text}) for seat in seats]
