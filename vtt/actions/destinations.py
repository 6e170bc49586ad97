"""Adding and removing the places that notices go to, and recording how each delivery went."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from rules.refusal import Refusal
from vtt.actions.write import Write, write_campaign
from vtt.chance import new_id
from vtt.models import Destination, Notice
from vtt.notify import guard
from vtt.notify.channel import CHANNELS, Outcome
from vtt.screen.frames import Updates
from vtt.storage import outbox

MOST_FOR_A_SEAT = 10
_FAILURES_BEFORE_TELLING = 3
_LONGEST_BACKOFF = 15 * 60


def add(write: Write, channel: str, address: str, *, seat: str | None = None, options: str = "{}") -> Destination:
    """Within a write that locked first. The same address again takes the new options, and starts again if stopped."""
    address = str(CHANNELS[channel].checked(address))
    theirs = Destination.objects.filter(campaign_id=write.campaign, seat_id=seat, channel=channel)
    if theirs.exclude(address=address).count() >= MOST_FOR_A_SEAT:
        raise Refusal(f"A seat may have notices on {MOST_FOR_A_SEAT} devices. Turn them off on one first.")
    write.membership_changed = True
    return Destination.objects.update_or_create(
        campaign_id=write.campaign,
        seat_id=seat,
        channel=channel,
        address=address,
        defaults={"options": options, "trouble": "", "stopped": False, "failures": 0, "retry_at": timezone.now()},
    )[0]


def remove(write: Write, **matching: object) -> None:
    """Within a write that locked first. Whatever was waiting for them goes too."""
    Destination.objects.filter(campaign_id=write.campaign, **matching).delete()
    write.membership_changed = True


def settle(destination: Destination, notices: Sequence[Notice], outcome: Outcome) -> Updates:
    """End a lease. The campaign is written to only if the GM has something new to be told."""
    if outcome.whole_service:
        # In transactions that had each locked their own row, two of these would deadlock on PostgreSQL.
        origin = guard.origin(CHANNELS[destination.channel].checked(destination.address))
        outbox.hold_service(origin, timezone.now() + timedelta(seconds=outcome.wait))
    failures = 0 if outcome.verdict == "sent" else destination.failures + 1
    too_early = outcome.verdict == "retry" and failures < _FAILURES_BEFORE_TELLING and not destination.testing
    trouble, stopped = destination.trouble if too_early else outcome.trouble, outcome.verdict == "stop"
    if trouble == destination.trouble and not (stopped or destination.testing):
        with transaction.atomic():
            _record(destination, notices, outcome, failures)
        return Updates()
    with write_campaign(destination.campaign_id, new_id()) as write:
        if _record(destination, notices, outcome, failures):
            Destination.objects.filter(id=destination.id).update(trouble=trouble, stopped=stopped, testing=False)
            if stopped:
                destination.notices.all().delete()
            write.membership_changed = True
    return write.updates


def _record(destination: Destination, notices: Sequence[Notice], outcome: Outcome, failures: int) -> bool:
    now = timezone.now()
    backoff = min(2 ** min(failures - 1, 20), _LONGEST_BACKOFF) if outcome.verdict == "retry" else 0
    if outcome.verdict in ("sent", "drop"):
        outbox.discard(notices)
    last_sent = now if outcome.verdict == "sent" else destination.last_sent
    retry_at, not_before = now + timedelta(seconds=backoff), now + timedelta(seconds=outcome.wait)
    return outbox.release(destination, failures=failures, retry_at=retry_at, not_before=not_before, last_sent=last_sent)
