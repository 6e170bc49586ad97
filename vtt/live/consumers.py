"""A seat's socket. It hands commands to `perform`, and forwards what is published."""

import asyncio
import logging
import secrets
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, ClassVar

import msgspec
from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from vtt.access import ticket_for_socket
from vtt.actions.perform import Answer, perform_request
from vtt.live import presence
from vtt.live.pinging import pass_on, read_ping
from vtt.live.presence import Pulse
from vtt.live.publishing import Messages, group_of, in_database, messages_for, publish
from vtt.sitting import Ticket

logger = logging.getLogger(__name__)
UNSEATED = 4403


def _json(**fields: object) -> str:
    return msgspec.json.encode(fields).decode()


def _perform(ticket: Ticket, data: str) -> tuple[Answer, Messages]:
    try:
        performed = perform_request(ticket, data)
    except Exception:
        # Unanswered, the page would send it again for ever.
        logger.exception("A command failed")
        key = msgspec.json.decode(data)["key"]
        return Answer(key, False, error="Something went wrong on the server, and nothing changed."), []
    return performed.answer, messages_for(performed.news)


class TableConsumer(AsyncWebsocketConsumer):
    connected: ClassVar[set["TableConsumer"]] = set()
    _heart: ClassVar[asyncio.Task[None] | None] = None

    ticket: Ticket
    socket = sent_ahead = ""

    async def dispatch(self, message: Any) -> None:
        # Channels would visit the database thread for every message, and so stall behind any slow query.
        await getattr(self, get_handler_name(message))(message)

    async def send(self, *args: Any, **kwargs: Any) -> None:
        # Daphne raises if the socket has begun to close. That would skip `disconnect`, or stop everyone's heartbeat.
        with suppress(Disconnected):
            await super().send(*args, **kwargs)

    async def connect(self) -> None:
        ticket = await in_database(ticket_for_socket, self.scope)
        if not ticket:
            await self.close()
            return
        self.ticket, self.socket = ticket, secrets.token_hex(16)
        # Subscribe first, then read the number: no frame can fall between the two.
        await self.subscribe()
        pulses = await in_database(presence.arrive, self.socket, ticket.seat, ticket.campaign)
        await self.accept()
        self.connected.add(self)
        if not TableConsumer._heart or TableConsumer._heart.done():
            TableConsumer._heart = asyncio.create_task(_heartbeat())
        await self.beat(pulses, _present(pulses))
        await self.tell_gms(pulses)

    async def subscribe(self) -> None:
        try:
            await self.channel_layer.group_add(group_of(self.ticket.seat), self.channel_name)
        except Exception as error:
            logger.warning("A socket could not subscribe: %s", type(error).__name__)

    async def disconnect(self, code: int) -> None:
        if self.socket:
            self.connected.discard(self)
            try:
                await self.tell_gms(await in_database(presence.leave, self.socket, self.ticket.campaign))
            finally:
                await self.channel_layer.group_discard(group_of(self.ticket.seat), self.channel_name)

    async def tell_gms(self, pulses: Mapping[str, Pulse]) -> None:
        message = {"type": "frame", "text": _json(here=_present(pulses).get(self.ticket.campaign, []))}
        await publish(
            [(each.seat, message) for each in pulses.values() if each.is_gm and each.seat != self.ticket.seat]
        )

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if ping := read_ping(text_data or ""):
            await publish(await in_database(pass_on, self.ticket, ping))
            return
        answer, messages = await in_database(_perform, self.ticket, text_data or "")
        await publish(messages)
        # The frame goes ahead of the answer, so that a page never frees a button that is about to change.
        for seat, message in messages:
            if seat == self.ticket.seat and "text" in message:
                self.sent_ahead = message["text"]
                await self.send(self.sent_ahead)
        await self.send(_json(answer=answer))

    async def frame(self, message: Mapping[str, Any]) -> None:
        if self in self.connected and message["text"] != self.sent_ahead:
            await self.send(message["text"])

    async def check_seat(self, message: Mapping[str, Any]) -> None:
        pulses = await in_database(presence.pulses, [self.ticket.campaign])
        await self.beat(pulses, _present(pulses))

    async def beat(self, pulses: Mapping[str, Pulse], present: Mapping[str, list[str]]) -> None:
        pulse = pulses.get(self.ticket.seat)
        if not pulse or pulse.token != self.ticket.token:
            self.connected.discard(self)
            await self.close(UNSEATED)
        elif pulse.is_gm:
            await self.send(_json(beat=pulse.frame, epoch=pulse.epoch, here=present.get(pulse.campaign, [])))
        else:
            await self.send(_json(beat=pulse.frame, epoch=pulse.epoch))


def _present(pulses: Mapping[str, Pulse]) -> dict[str, list[str]]:
    present: dict[str, list[str]] = {}
    for pulse in pulses.values():
        if pulse.here:
            present.setdefault(pulse.campaign, []).append(pulse.seat)
    return present


async def _heartbeat() -> None:
    """At a fixed pace, whatever is happening at the table, so that its timing tells nothing."""
    while TableConsumer.connected:
        await asyncio.sleep(settings.HEARTBEAT_SECONDS)
        sockets = list(TableConsumer.connected)
        try:
            pulses = await in_database(presence.beat, {each.ticket.campaign for each in sockets})
        except Exception as error:
            logger.warning("The heartbeat could not reach the database: %s", type(error).__name__)
            continue
        present = _present(pulses)
        for socket in sockets:
            if socket in TableConsumer.connected:
                await socket.beat(pulses, present)
                # Group membership expires, which would leave the socket open but deaf.
                await socket.subscribe()
                await asyncio.sleep(0)
