"""One round of the sending loop, in the test's own thread and transaction."""

from datetime import timedelta

import time_machine
from asgiref.sync import async_to_sync
from django.utils import timezone

from vtt.actions import destinations
from vtt.notify import sending
from vtt.server import sending_loop
from vtt.storage import outbox


@async_to_sync
async def _attempt(delivery, transport):
    async with transport or sending.new_transport() as opened:
        return await sending_loop.attempt(opened, delivery)


def deliver(after=60, transport=None):
    """Send one message to each destination that is due so many seconds from now. Gives the `Updates` of each."""
    with time_machine.travel(timezone.now() + timedelta(seconds=after), tick=False):
        deliveries = [delivery for each in outbox.due(100) if (delivery := sending_loop.prepare(each))]
        return [destinations.settle(each.destination, each.notices, _attempt(each, transport)) for each in deliveries]
