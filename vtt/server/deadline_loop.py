"""Looking for deadlines that have passed. Every process looks, and the database lets one of them act."""

import logging

from django.db import Error as DatabaseError
from django.utils import timezone

from vtt.actions.deadlines import enforce
from vtt.live.publishing import Messages, messages_for, publish
from vtt.live.threads import in_campaign, in_database
from vtt.server.polling import poll
from vtt.storage import deadlines

logger = logging.getLogger(__name__)
SECONDS_APART = 5


async def watch_deadlines() -> None:
    await poll(_enforce_overdue, SECONDS_APART, "The deadlines")


async def _enforce_overdue() -> None:
    for campaign in await in_database(deadlines.overdue, timezone.now()):
        await publish(await in_campaign(campaign, _enforce, campaign))


def _enforce(campaign: str) -> Messages:
    """One campaign's trouble must not hold up the others' deadlines."""
    try:
        return messages_for(enforce(campaign))
    except DatabaseError as error:
        logger.warning("A deadline was put off: %s", type(error).__name__)
    except Exception:
        logger.exception("A deadline could not be kept")
    return []
