"""Who has been nudged lately. The log is the record, so it holds across processes and restarts."""

from datetime import datetime, timedelta

from rules.table.barred import Barred
from vtt.models import LogEntry

MINUTES_APART = 10
_LINES_SEARCHED = 1000


def nudged_lately(campaign_id: str, now: datetime) -> set[str]:
    newest = LogEntry.objects.filter(campaign_id=campaign_id).order_by("-id").values("id")[:_LINES_SEARCHED]
    nudges = LogEntry.objects.filter(
        id__in=newest, at__gt=now - timedelta(minutes=MINUTES_APART), data__contains='"kind":"nudge"'
    )
    return {seat for audience in nudges.values_list("audience", flat=True) for seat in audience.split()}


def why_no_nudge(seats: list[str], lately: set[str]) -> Barred | None:
    if not seats:
        return Barred("The table is waiting on nobody.")
    if lately.issuperset(seats):
        return Barred(f"Nudged already. A player can be nudged once in {MINUTES_APART} minutes.")
    return None
