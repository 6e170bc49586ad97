"""Turning a seat's notices on and off on a device, and choosing what it gets."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django.db.models import Q
from django.utils import timezone
from msgspec.structs import replace

from vtt.actions import destinations
from vtt.actions.write import write_campaign
from vtt.chance import new_id
from vtt.models import Campaign, Destination
from vtt.notify.push.quiet_hours import first_allowed
from vtt.notify.push.web_push import trial_notice
from vtt.screen.frames import Updates
from vtt.storage import outbox, push_devices
from vtt.storage.campaigns import SeatCredential, Unseated
from vtt.storage.push_devices import CHANNEL, Device


def subscribe(credential: SeatCredential, address: str, device: Device) -> Updates:
    """A browser that is here already keeps its choices. `renew` must have given it this address."""
    with write_campaign(credential.campaign, new_id()) as write:
        write.before.person(credential)
        if not push_devices.of_browser(device.browser).filter(seat_id=credential.seat).exists():
            destinations.add(write, CHANNEL, address, seat=credential.seat, options=device.written())
    return write.updates


def renew(browser: str, address: str, p256dh: str, auth: str) -> list[Updates]:
    """A browser has one subscription for all of its seats, so they move to a new one together."""
    updates = []
    for each in push_devices.of_browser(browser):
        device = Device.read(each.options)
        if (each.address, device.p256dh, device.auth, each.stopped) == (address, p256dh, auth, False):
            continue
        with suppress(Unseated):
            with write_campaign(each.campaign_id, new_id()) as write:
                # A browser that lost its cookies, but not its subscription, may be listed twice.
                twins = push_devices.of_seat(each.seat_id).filter(address=address).exclude(id=each.id)
                destinations.remove(write, id__in=twins)
                options = replace(device, p256dh=p256dh, auth=auth).written()
                # Without its lease, an answer that is on its way from the old address cannot stop the new one.
                afresh = {"trouble": "", "stopped": False, "failures": 0, "lease": ""}
                afresh |= dict.fromkeys(("retry_at", "not_before"), timezone.now())
                Destination.objects.filter(id=each.id).update(address=address, options=options, **afresh)
            updates.append(write.updates)
    return updates


def choose(destination: Destination, **choices: Any) -> None:
    with write_campaign(destination.campaign_id, new_id()) as write:
        options = replace(Device.read(destination.options), **choices).written()
        Destination.objects.filter(id=destination.id).update(options=options)
        _stop_holding(destination)
        write.membership_changed = True


def send_a_test(destination: Destination) -> None:
    with write_campaign(destination.campaign_id, new_id()) as write:
        if Destination.objects.filter(id=destination.id, stopped=False).exists():
            write.statements += outbox.insertion([(destination.id, trial_notice())])
            _stop_holding(destination)


def _stop_holding(destination: Destination) -> None:
    """Quiet hours are worked out again. A wait that follows a failure is the service's, and stands."""
    now = timezone.now()
    ours = Q(failures=0) | Q(not_before=first_allowed(now, Device.read(destination.options)))
    Destination.objects.filter(ours, id=destination.id).update(not_before=now)


def remove(devices: Iterable[Destination]) -> list[Updates]:
    updates = []
    for each in devices:
        try:
            with write_campaign(each.campaign_id, new_id()) as write:
                destinations.remove(write, id=each.id)
            updates.append(write.updates)
        except Unseated:
            # Its campaign is deleted. If that is brought back, it must be read afresh.
            each.delete()
            Campaign.objects.filter(id=each.campaign_id).update(revision=new_id())
    return updates
