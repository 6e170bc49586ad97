"""When a device is sent a notice, and what its service's answers mean."""

from collections.abc import Sequence
from datetime import timedelta

import msgspec
from django.urls import reverse
from django.utils import timezone

from rules.log import Entry
from rules.table.table import Person
from vtt.models import Destination, Notice, Presence, Seat
from vtt.notify import guard
from vtt.notify.channel import Channel, Hold, Message, Outcome, Reply, channel
from vtt.notify.push import protocol, quiet_hours
from vtt.notify.push.news import URGENT, News, Told, news_in, still_true, summary
from vtt.screen.frames import Change
from vtt.storage import campaigns, log, push_devices
from vtt.storage.outbox import NewNotice, Recipient
from vtt.storage.push_devices import Device

# The first news of a burst waits this long for the rest, and the next notice this long after the last.
GATHERING = timedelta(seconds=10)
SPACING = timedelta(minutes=1)
KEPT_FOR = timedelta(days=3)
_TEST = News("test")


def _waiting(news: News, after: timedelta, kept_for: timedelta) -> NewNotice:
    now = timezone.now()
    return NewNotice(msgspec.json.encode(news).decode(), now + after, now + kept_for)


def trial_notice() -> NewNotice:
    return _waiting(_TEST, timedelta(), timedelta(minutes=2))


@channel
class Push(Channel):
    name, title, services = push_devices.CHANNEL, "Notices", guard.PUSH

    def make(self, to: Recipient, change: Change) -> list[NewNotice]:
        if change.is_own or not (news := list(news_in(change))):
            return []
        muted = Device.read(to.options).muted
        return [_waiting(each, GATHERING, KEPT_FOR) for each in news if each.kind not in muted]

    def compose(self, destination: Destination, notices: Sequence[Notice]) -> Message | Hold | None:
        now, device = timezone.now(), Device.read(destination.options)
        state = campaigns.current(destination.campaign_id)
        reader = next((each for each in state.membership.people if each.seat == destination.seat_id), None)
        news = [msgspec.json.decode(each.data, type=News) for each in notices]
        if not reader:
            return None
        if tests := [notice for notice, each in zip(notices, news, strict=True) if each == _TEST]:
            # It goes alone, and the news waits as it would have.
            notices = tests
            told = [Told("turn", "This is a test. Notices work on this device.")]
        elif Presence.objects.filter(Presence.fresh(), seat_id=reader.seat, looking=True).exists():
            return None
        else:
            soonest = max(now, destination.last_sent + SPACING) if destination.last_sent else now
            if (allowed := quiet_hours.first_allowed(soonest, device)) > now:
                return Hold(allowed)
            news = [each for each in news if each.kind not in device.muted]
            found = still_true(news, state.scene(reader).view, _unread(state.campaign, reader, news))
            told = [each for each in found if each.kind not in device.muted]
        if not told:
            return None
        table = reverse("table", args=[reader.seat])
        payload = protocol.Payload(state.membership.name, summary(told), table, tag=reader.seat)
        seconds = int((notices[-1].expires - now).total_seconds())
        urgent = any(each.kind in URGENT for each in told)
        headers, body = protocol.request_for(destination, payload, seconds, urgent=urgent)
        return Message(body, headers, notices)

    def judge(self, reply: Reply) -> Outcome:
        if reply.status in (404, 410):
            return Outcome("stop", "The browser has ended its subscription.")
        # The fault may be the server's clock or name, and the subscription is good again once that is mended.
        if reply.status in (401, 403):
            return Outcome("drop", f"The service does not accept this server's signature (error {reply.status}).")
        return super().judge(reply)


def _unread(campaign_id: str, reader: Person, news: Sequence[News]) -> list[Entry]:
    keys = [each.key for each in news if each.kind in ("whisper", "post", "nudge")]
    last_read = Seat.objects.values_list("last_read", flat=True).get(id=reader.seat) or 0
    rows = log.readable(campaign_id, reader).filter(key__in=keys, id__gt=last_read, undone=False).order_by("id")
    return [each.entry for each in log.read(rows) if not (each.entry.post and each.entry.post.removed_by)]
