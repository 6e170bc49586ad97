"""Clearing out what has lapsed."""

import asyncio
import gc
import logging

from django.contrib.sessions.backends.db import SessionStore
from django.db import Error, connection
from django.utils import timezone

from vtt.accounts.host_invitations import INVITATION_LASTS
from vtt.actions import campaign_admin
from vtt.live import presence
from vtt.models import HostInvitation

logger = logging.getLogger(__name__)


def sweep() -> None:
    campaign_admin.forget_deleted()
    presence.forget_stale()
    SessionStore.clear_expired()
    HostInvitation.objects.filter(made__lt=timezone.now() - INVITATION_LASTS).delete()


async def every_hour() -> None:
    while True:
        await asyncio.to_thread(_sweep_and_close)
        await asyncio.sleep(60 * 60)
        gc.collect()  # `serve` has made these rare


def _sweep_and_close() -> None:
    try:
        sweep()
    except Error as error:
        logger.warning("Housekeeping was put off: %s", error)
    finally:
        connection.close()
