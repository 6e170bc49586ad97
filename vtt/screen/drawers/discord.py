"""The drawer where the GM connects Discord, and players say who they are there."""

from django.conf import settings
from django.middleware.csrf import get_token

from vtt.models import Destination
from vtt.screen.drawers.registry import Context, Opened, drawer


@drawer("discord")
def discord(opened: Opened) -> Context:
    if not opened.scene.me.gm:
        return {}
    webhook = Destination.objects.filter(campaign_id=opened.credential.campaign, seat=None)
    key, last_sent = webhook.values_list("id", "last_sent").first() or ("new", None)
    return {
        "csrf": get_token(opened.request),
        "may_send": settings.SENDS_NOTICES,
        "webhook_id": key,
        "last_sent": last_sent.isoformat(timespec="seconds") if last_sent else "",
    }
