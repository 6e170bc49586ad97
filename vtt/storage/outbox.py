"""The outbox's rows. A process sends to a destination only while it holds that destination's lease."""

import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from vtt.models import Destination, Notice
from vtt.storage import bulk
from vtt.storage.sql import Statement

MOST_WAITING = 500  # for one destination
PAUSED = "Notices were paused when a backup was restored."
_INSERT = "INSERT INTO vtt_notice (destination_id, data, due, expires) VALUES (%s, %s, %s, %s)"
_TRIM = """
    DELETE FROM vtt_notice WHERE destination_id = %s
    AND id <= (SELECT id FROM vtt_notice WHERE destination_id = %s ORDER BY id DESC LIMIT 1 OFFSET %s)
"""


class Recipient(NamedTuple):
    """What a campaign in memory knows of a `Destination`. The address is left out, so no screen can show it."""

    id: str
    channel: str
    seat: str | None
    options: str
    trouble: str
    stopped: bool
    testing: bool = False


class NewNotice(NamedTuple):
    """When any of a destination's notices falls due, all that are waiting for it go together."""

    data: str
    due: datetime
    expires: datetime


def recipients(campaign_id: str) -> tuple[Recipient, ...]:
    rows = Destination.objects.filter(campaign_id=campaign_id).order_by("created", "id")
    return tuple(Recipient(*row) for row in rows.values_list(*Recipient._fields))


def insertion(notices: Sequence[tuple[str, NewNotice]]) -> list[Statement]:
    """Each is given with its destination. One that then has too many loses its oldest."""
    stored = connection.ops.adapt_datetimefield_value
    rows = [(to, each.data, stored(each.due), stored(each.expires)) for to, each in notices]
    destinations = dict.fromkeys(to for to, _ in notices)
    return [Statement(_INSERT, rows), Statement(_TRIM, [(to, to, MOST_WAITING) for to in destinations])]


def withdrawal(campaign_id: str, channel: str, data: Sequence[str]) -> Statement:
    """One notice goes for each of `data`, since a twin of it may stand for something else."""
    sql = (
        "DELETE FROM vtt_notice WHERE id IN (SELECT MAX(n.id) FROM vtt_notice n"
        " JOIN vtt_destination d ON d.id = n.destination_id"
        " WHERE d.campaign_id = %s AND d.channel = %s AND n.data = %s GROUP BY d.id)"
    )
    return Statement(sql, [(campaign_id, channel, each) for each in data])


def _free(now: datetime) -> QuerySet[Destination]:
    return Destination.objects.filter(stopped=False, retry_at__lte=now, not_before__lte=now, leased_until__lte=now)


def due(most: int) -> list[str]:
    """The destinations that have something to be sent, and that nobody is sending to."""
    now = timezone.now()
    falling_due = Notice.objects.filter(destination=OuterRef("id"), due__lte=now)
    found = _free(now).filter(Exists(falling_due), campaign__deleted=None).order_by("leased_until")
    return list(found.values_list("id", flat=True)[:most])


def lease(destination_id: str) -> Destination | None:
    """None if another process was quicker. A killed process's lease runs out by itself."""
    now, mine = timezone.now(), secrets.token_hex(8)
    until = now + timedelta(seconds=settings.NOTICE_LEASE_SECONDS)
    if not _free(now).filter(id=destination_id).update(lease=mine, leased_until=until):
        return None
    return Destination.objects.filter(id=destination_id, lease=mine).first()


def waiting(destination: Destination) -> list[Notice]:
    """Oldest first, and none at all unless one is due."""
    now = timezone.now()
    notices = list(destination.notices.order_by("id"))
    discard([each for each in notices if each.expires <= now])
    fresh = [each for each in notices if each.expires > now]
    return fresh if any(each.due <= now for each in fresh) else []


def discard(notices: Sequence[Notice]) -> None:
    if notices:
        Notice.objects.filter(id__in=[each.id for each in notices]).delete()


def release(destination: Destination, **changes: object) -> bool:
    """False if the lease had run out and been taken, or the destination has gone."""
    held = Destination.objects.filter(id=destination.id, lease=destination.lease)
    return bool(held.update(lease="", leased_until=timezone.now(), **changes))


def hold_service(origin: str, until: datetime) -> None:
    Destination.objects.filter(address__startswith=f"{origin}/", not_before__lt=until).update(not_before=until)


def forget_expired() -> None:
    bulk.delete(Notice.objects.filter(expires__lte=timezone.now()), 500)


def pause_all() -> None:
    """After a restore. What was waiting may have gone since, and the copy may not be the one that people play on."""
    Notice.objects.all().delete()
    Destination.objects.filter(stopped=False).update(stopped=True, trouble=PAUSED, testing=False, lease="")
