"""A seat's devices, and what this one is sent."""

from typing import NamedTuple

from django.conf import settings
from django.middleware.csrf import get_token

from vtt.accounts.browser_id import browser_id
from vtt.screen.drawers.registry import Context, Opened, drawer
from vtt.storage import push_devices
from vtt.storage.push_devices import Device


class Listed(NamedTuple):
    id: str
    device: Device
    trouble: str
    stopped: bool
    last_sent: str


@drawer("notices")
def notices(opened: Opened) -> Context:
    listed = [
        Listed(
            row.id,
            Device.read(row.options),
            row.trouble,
            row.stopped,
            row.last_sent.isoformat() if row.last_sent else "",
        )
        for row in push_devices.of_seat(opened.credential.seat)
    ]
    here = next((each for each in listed if each.device.browser == browser_id(opened.request)), None)
    return {
        "here": here,
        "others": [each for each in listed if each is not here],
        "kinds": push_devices.kinds_for(gm=opened.scene.me.gm),
        "is_offered": settings.SENDS_NOTICES,
        "csrf": get_token(opened.request),
    }
