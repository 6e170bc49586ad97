"""Hours on the reader's own clock in which nothing is sent."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from vtt.storage.push_devices import Device

_MINUTE = timedelta(minutes=1)


def first_allowed(moment: datetime, device: Device) -> datetime:
    """`moment` itself, or else when the quiet hours that hold it end."""
    clock, found = ZoneInfo(device.zone), moment.astimezone(UTC)
    # Minute by minute, since daylight saving may skip the hour at which they end, or show it twice.
    while device.quiet and _is_between(found.astimezone(clock).time(), device.quiet_from, device.quiet_until):
        found = found.replace(second=0, microsecond=0) + _MINUTE
    return found


def _is_between(shown: time, start: time, end: time) -> bool:
    return start <= shown < end if start <= end else not end <= shown < start
