"""What would leave the server for Ann's phone and for Discord. The messages are made, and never sent."""

from datetime import timedelta
from types import SimpleNamespace

import time_machine
from django.utils import timezone

from tests.push_browser import PushBrowser
from vtt.actions.write import write_campaign
from vtt.models import Destination, Notice
from vtt.notify.discord import Discord
from vtt.server import sending_loop
from vtt.storage.push_devices import Device

_PHONE = PushBrowser(SimpleNamespace(origin="https://push.invalid"))
_DEVICE = Device(**_PHONE.subscription["keys"], browser="hers", name="A phone", site="testserver", zone="UTC")


def turn_notices_on(w):
    phone = {"seat": w.seats["ann"], "address": _PHONE.subscription["endpoint"], "options": _DEVICE.written()}
    with write_campaign(w.campaign.id, "notices") as write:
        Destination.objects.create(id="phone", campaign=w.campaign, channel="push", **phone)
        Destination.objects.create(id="mirror", campaign=w.campaign, channel="discord")
        write.membership_changed = True


def pushed():
    """How many notices wait and until when, what the phone would show, and what its service could read."""
    waiting = list(Notice.objects.filter(destination="phone").order_by("id").values_list("due", "expires"))
    with time_machine.travel(timezone.now() + timedelta(minutes=1), tick=False):
        if not (waiting and (delivery := sending_loop.prepare("phone"))):
            return waiting
    headers, body = {name.lower(): each for name, each in delivery.message.headers.items()}, delivery.message.body
    shown = _PHONE.decrypted(SimpleNamespace(headers=headers, body=body))
    return waiting, shown, headers["ttl"], headers["urgency"], len(body)


def mirrored():
    webhook, bodies = Destination.objects.filter(seat=None, stopped=False).first(), []
    notices = waiting = list(webhook.notices.order_by("id")) if webhook else []
    while waiting and (message := Discord().compose(webhook, waiting)):
        bodies.append(message.body)
        waiting = waiting[len(message.covers) :]
    return len(notices), bodies
