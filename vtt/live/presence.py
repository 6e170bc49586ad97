"""Who is connected. It is kept in the database, so that every process knows."""

import secrets
from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from vtt.models import Presence, Seat

PROCESS = secrets.token_hex(8)
MISSED_BEATS = 3
# Much longer than that, since a process that was only asleep cannot refresh a row that has gone.
FORGOTTEN_AFTER = timedelta(days=1)


class Pulse(NamedTuple):
    seat: str
    campaign: str
    token: str
    is_gm: bool
    frame: int
    epoch: str
    here: bool


def _fresh() -> Q:
    return Q(seen__gt=timezone.now() - timedelta(seconds=MISSED_BEATS * settings.HEARTBEAT_SECONDS))


def _pulses(seats: QuerySet[Seat]) -> dict[str, Pulse]:
    here = Exists(Presence.objects.filter(_fresh(), seat=OuterRef("id")))
    fields = ("id", "campaign_id", "token", "is_gm", "frame", "campaign__epoch", "here")
    return {row[0]: Pulse(*row) for row in seats.filter(removed=False).annotate(here=here).values_list(*fields)}


def pulses(campaigns: Iterable[str]) -> dict[str, Pulse]:
    return _pulses(Seat.objects.filter(campaign_id__in=list(campaigns)))


def arrive(socket: str, seat: str, campaign: str) -> dict[str, Pulse]:
    Presence.objects.create(socket=socket, seat_id=seat, process=PROCESS, seen=timezone.now())
    return pulses([campaign])


def leave(socket: str, campaign: str) -> dict[str, Pulse]:
    Presence.objects.filter(socket=socket).delete()
    return pulses([campaign])


def beat(campaigns: Iterable[str]) -> dict[str, Pulse]:
    Presence.objects.filter(process=PROCESS).update(seen=timezone.now())
    Presence.objects.filter(seen__lt=timezone.now() - FORGOTTEN_AFTER).delete()
    return pulses(campaigns)
