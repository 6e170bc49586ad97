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
from vtt.storage import outbox
from vtt.uploads import post_pictures

logger = logging.getLogger(__name__)


def sweep() -> None:
    campaign_admin.forget_deleted()
    presence.forget_stale()
    post_pictures.forget_unposted()
    outbox.forget_expired()
    SessionStore.clear_expired()
    HostInvitation.objects.filter(made__lt=timezone.now() - INVITATION_LASTS).delete()


async def every_hour() -> None:
    while True:
        await asyncio.to_thread(_do_chores)
        await asyncio.sleep(60 * 60)
        gc.collect()  # `serve` has made these rare


def _do_chores() -> None:
    """One that fails stops neither the others nor the next round."""
    chores = {
        "Clearing temporary files": temporary_files.clear_abandoned,
        "Housekeeping": sweep,
        "The daily backup": backups.keep_up,
    }
    for name, chore in chores.items():
        try:
            chore()
        except (Error, Refusal, OSError) as error:
            logger.warning("%s was put off for an hour: %s", name, error)
        except Exception:
            logger.exception("%s failed", name)
        finally:
            connection.close()
