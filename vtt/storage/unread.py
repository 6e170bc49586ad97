"""How far each seat has read the log. Only lines that it may read are marked or counted."""

from django.db.models import Q, QuerySet

from rules.table.table import Person
from vtt.models import LogEntry, Seat
from vtt.storage import log

MOST_COUNTED = 99


def _row_of(campaign_id: str, reader: Person, key: str) -> int | None:
    rows = log.readable(campaign_id, reader).filter(key=key)
    return rows.values_list("id", flat=True).first() if key.isalnum() else None


def mark_read(campaign_id: str, reader: Person, key: str) -> None:
    """It only moves forward, so a tab that has fallen behind does no harm. With no line, it only begins the count."""
    row = _row_of(campaign_id, reader, key) if key else 0
    if row is not None:
        Seat.objects.filter(Q(last_read__lt=row) | Q(last_read=None), id=reader.seat).update(last_read=row)


def lines(campaign_id: str, reader: Person, seen: str = "") -> QuerySet[LogEntry]:
    """Oldest first. `seen` is a line that a page has shown, and whose mark may still be on its way."""
    last_read = Seat.objects.values_list("last_read", flat=True).get(id=reader.seat)
    if last_read is None:
        return LogEntry.objects.none()
    after = max(last_read, _row_of(campaign_id, reader, seen) or 0)
    return log.readable(campaign_id, reader).filter(id__gt=after).order_by("id")


def count(seat: Seat) -> int:
    """It stops at one more than `MOST_COUNTED`."""
    if seat.last_read is None:
        return 0
    readable = log.readable(seat.campaign_id, Person(seat.id, seat.name, seat.is_gm))
    return readable.filter(id__gt=seat.last_read)[: MOST_COUNTED + 1].count()
