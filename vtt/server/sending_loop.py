"""Emptying the outbox. Every process runs this, and each destination has a task of its own while it is sent to."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

import httpx
from django.conf import settings
from django.db import Error, connection

from vtt.actions import destinations
from vtt.live import publishing
from vtt.models import Destination, Notice
from vtt.notify import sending
from vtt.notify.channel import CHANNELS, Message, Outcome
from vtt.server.polling import poll
from vtt.storage import database, outbox
from vtt.storage.campaigns import Unseated

logger = logging.getLogger(__name__)
_Result = TypeVar("_Result")


class Delivery(NamedTuple):
    destination: Destination
    notices: Sequence[Notice]
    message: Message | Outcome  # an outcome, if no message could be made


def prepare(destination_id: str) -> Delivery | None:
    """Take the lease, and keep it if there is something to send."""
    if not (destination := outbox.lease(destination_id)):
        return None
    notices = outbox.waiting(destination)
    try:
        message = CHANNELS[destination.channel].compose(destination, notices) if notices else None
    except Error:
        raise
    except Exception:
        logger.exception("A notice could not be composed")
        return Delivery(destination, notices, Outcome("drop", "The server could not make a message."))
    if isinstance(message, Message):
        return Delivery(destination, message.covers, message)
    if message:
        outbox.release(destination, not_before=message.until)
    else:
        outbox.discard(notices)
        outbox.release(destination)
    return None


async def attempt(transport: httpx.AsyncBaseTransport, delivery: Delivery) -> Outcome:
    if isinstance(delivery.message, Outcome):
        return delivery.message
    to = delivery.destination
    return await sending.send(transport, CHANNELS[to.channel], to.address, delivery.message)


class SendingLoop:
    def __init__(self) -> None:
        # Its own, so that it takes none from the sockets. No thread waits on a service.
        self._threads = ThreadPoolExecutor(2, "notices")
        self._busy: dict[str, asyncio.Task[None]] = {}
        self._transport: httpx.AsyncBaseTransport | None = None

    async def run(self) -> None:
        if settings.SENDS_NOTICES:
            await poll(self._start_what_is_due, settings.NOTICE_POLL_SECONDS, "The outbox")

    async def _start_what_is_due(self) -> None:
        for each in await self._in_thread(lambda: outbox.due(sending.MOST_AT_ONCE - len(self._busy))):
            self._transport = self._transport or await self._in_thread(sending.new_transport)
            if each not in self._busy:
                self._busy[each] = asyncio.create_task(self._deliver(self._transport, each))

    async def _deliver(self, transport: httpx.AsyncBaseTransport, destination_id: str) -> None:
        """Whatever goes wrong, the lease runs out and the notices are tried again."""
        try:
            if delivery := await self._in_thread(lambda: prepare(destination_id)):
                outcome = await attempt(transport, delivery)
                await publishing.publish(await self._in_thread(lambda: _settle(delivery, outcome)))
        except (Error, Unseated) as error:
            logger.warning("A notice was put off: %s", type(error).__name__)
        except Exception:
            logger.exception("A notice could not be sent")
        finally:
            del self._busy[destination_id]

    async def _in_thread(self, work: Callable[[], _Result]) -> _Result:
        def run() -> _Result:
            try:
                return work()
            except Error:
                connection.close()
                raise
            finally:
                database.return_to_pool()

        return await asyncio.get_running_loop().run_in_executor(self._threads, run)


def _settle(delivery: Delivery, outcome: Outcome) -> publishing.Messages:
    return publishing.messages_for(destinations.settle(delivery.destination, delivery.notices, outcome))
