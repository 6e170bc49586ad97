"""Clearing out what has lapsed, and the daily backup."""

import asyncio
import gc
import logging

from django.contrib.sessions.backends.db import SessionStore
from django.db import Error, connection
from django.utils import timezone

from rules.refusal import Refusal
from vtt.accounts.host_invitations import INVITATION_LASTS
from vtt.actions import campaign_admin
from vtt.live import presence
from vtt.models import HostInvitation
from vtt.server import backups, temporary_files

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
        temporary_files.clear_abandoned()
        sweep()
        backups.keep_up()
    except Error as error:
        logger.warning("Housekeeping was put off: %s", error)
    except (Refusal, OSError) as error:
        logger.warning("The daily backup was put off for an hour. %s", error)
    finally:
        connection.close()
