"""Pointing at a spot on a map. A ping is passed on, and kept nowhere."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from rules.refusal import Refusal
from rules.table.table import Person
from vtt import throttle
from vtt.live.publishing import Messages
from vtt.storage import campaigns
from vtt.storage.campaigns import CampaignState, SeatCredential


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


def audience(state: CampaignState, person: Person, chart: str) -> list[str]:
    """Everyone, on the map that is shown. On one that is being prepared, only GMs, and only from a GM."""
    shown = bool(chart) and chart == state.game.atlas.shown
    return [each.seat for each in state.membership.people if shown or (person.gm and each.gm)]


def pass_on(credential: SeatCredential, ping: Ping) -> Messages:
    """One that is refused is dropped without a word, since nobody waits for its answer."""
    try:
        throttle.PINGS.spend(credential.seat)
        now = campaigns.current(credential.campaign)
        person = now.person(credential)
        seats = audience(now, person, ping.chart)
    except Refusal:
        return []
    text = msgspec.json.encode({"ping": msgspec.structs.asdict(ping) | {"by": person.name}}).decode()
    return [(seat, {"type": "frame", "text": text}) for seat in seats]
