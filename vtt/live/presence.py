"""Who is connected. It is kept in the database, so that every process knows."""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from django.db import DatabaseError
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from vtt.models import Presence, Seat

PROCESS = secrets.token_hex(8)
FORGOTTEN_AFTER = timedelta(hours=1)
MOST_SOCKETS = 20
# Sockets that closed while the database could not be written. Only `in_database` touches this.
_gone: set[str] = set()


class SeatStatus(NamedTuple):
    seat: str
    campaign: str
    token: str
    is_gm: bool
    frame: int
    epoch: str
    here: bool


def _statuses(seats: QuerySet[Seat]) -> dict[str, SeatStatus]:
    here = Exists(Presence.objects.filter(Presence.fresh(), seat=OuterRef("id")))
    fields = ("id", "campaign_id", "token", "is_gm", "frame", "campaign__epoch", "here")
    return {row[0]: SeatStatus(*row) for row in seats.annotate(here=here).values_list(*fields)}


def statuses(campaigns: Iterable[str]) -> dict[str, SeatStatus]:
    return _statuses(Seat.objects.filter(campaign_id__in=list(campaigns), removed=False, campaign__deleted=None))


def is_crowded(seat: str) -> bool:
    return Presence.objects.filter(Presence.fresh(), seat_id=seat).count() >= MOST_SOCKETS


def arrive(socket: str, seat: str, looking: bool = True) -> None:
    # On a full disk the table should stay open, to say what is wrong.
    with suppress(DatabaseError):
        Presence.objects.create(socket=socket, seat_id=seat, process=PROCESS, seen=timezone.now(), looking=looking)


def look(socket: str, looking: bool) -> None:
    with suppress(DatabaseError):
        Presence.objects.filter(socket=socket).update(looking=looking)


def leave(socket: str) -> None:
    _gone.add(socket)
    with suppress(DatabaseError):
        _strike_off()


def _strike_off() -> None:
    if _gone:
        Presence.objects.filter(socket__in=_gone).delete()
        _gone.clear()


def refresh() -> None:
    with suppress(DatabaseError):
        _strike_off()
        Presence.objects.filter(process=PROCESS).update(seen=timezone.now())


def vouched_for(campaigns: Iterable[str]) -> set[str]:
    """This process's sockets that have not been challenged."""
    rows = Presence.objects.filter(process=PROCESS, seat__campaign_id__in=list(campaigns))
    return set(rows.values_list("socket", flat=True))


def challenge(seats: Iterable[str]) -> None:
    """By its next heartbeat, in whatever process, each of their sockets shows its cookie again or is closed."""
    Presence.objects.filter(seat_id__in=seats).delete()


def forget_stale() -> None:
    Presence.objects.filter(seen__lt=timezone.now() - FORGOTTEN_AFTER).delete()
