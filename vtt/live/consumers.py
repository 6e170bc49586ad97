"""A seat's socket. It hands commands to `perform`, and forwards what is published."""

import asyncio
import logging
import secrets
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import msgspec
from autobahn.exception import Disconnected
from django.db import Error as DatabaseError

from vtt import throttle
from vtt.accounts.access import credential_for_socket
from vtt.actions.parsing import key_of
from vtt.actions.perform import Answer, perform_request
from vtt.live import presence
from vtt.live.base_consumer import LightConsumer
from vtt.live.heartbeat import Attendance, Heartbeat
from vtt.live.pings import pass_on, read_ping
from vtt.live.publishing import Messages, group_of, messages_for, publish
from vtt.live.threads import in_campaign, in_database
from vtt.storage.campaigns import SeatCredential

logger = logging.getLogger(__name__)
UNSEATED, FLOODING, TRY_LATER = 4403, 4429, 4503
# Messages in a row that went over a limit. Past this, they would only pile up in memory.
MOST_IGNORED = 100
_heartbeat = Heartbeat()
# What static/js/looking.js sends.
_LOOKING = {'{"looking":true}': True, '{"looking":false}': False}


def _json(**fields: object) -> str:
    return msgspec.json.encode(fields).decode()


def _perform(credential: SeatCredential, data: str) -> tuple[Answer, Messages, int]:
    try:
        performed = perform_request(credential, data)
    except Exception:
        # Unanswered, the page would send it again for ever.
        logger.exception("A command failed")
        return Answer(key_of(data), False, error="Something went wrong on the server, and nothing changed."), [], 500
    return performed.answer, messages_for(performed.updates), performed.status


def _admit(scope: Mapping[str, Any], socket: str, looking: bool = True) -> SeatCredential | None:
    credential = credential_for_socket(scope)
    if not credential or presence.is_crowded(credential.seat):
        return None
    presence.arrive(socket, credential.seat, looking)
    return credential


def _look(seat: str, socket: str, looking: bool) -> bool:
    try:
        throttle.GLANCES.spend(seat)
    except throttle.TooOften:
        return False
    presence.look(socket, looking)
    return True


class TableConsumer(LightConsumer):
    credential: SeatCredential
    socket = sent_ahead = ""
    refused: tuple[str, Answer] | None = None
    ignored = 0
    looking = True

    async def dispatch(self, message: Any) -> None:
        try:
            await super().dispatch(message)
        except DatabaseError as error:
            logger.warning("A socket could not reach the database: %s", type(error).__name__)
            await self.hang_up(TRY_LATER)

    async def send(self, *args: Any, **kwargs: Any) -> None:
        # Daphne raises if the socket has begun to close. That would skip `disconnect`, or stop everyone's heartbeat.
        with suppress(Disconnected):
            await super().send(*args, **kwargs)

    async def hang_up(self, code: int) -> None:
        if self.socket:
            _heartbeat.discard(self)
        await self.close(code)

    async def connect(self) -> None:
        socket = secrets.token_hex(16)
        credential = await in_database(_admit, self.scope, socket)
        if not credential:
            await self.close()
            return
        self.credential, self.socket = credential, socket
        # Subscribe first, then read the number: no frame can fall between the two.
        await self.subscribe()
        attendance = await in_database(Attendance.load, [credential.campaign])
        await self.accept()
        _heartbeat.add(self)
        await self.beat(attendance)
        await self.tell_gms(attendance)

    async def subscribe(self) -> None:
        try:
            await self.channel_layer.group_add(group_of(self.credential.seat), self.channel_name)
        except Exception as error:
            logger.warning("A socket could not subscribe: %s", type(error).__name__)

    async def disconnect(self, code: int) -> None:
        if self.socket:
            _heartbeat.discard(self)
            await self.channel_layer.group_discard(group_of(self.credential.seat), self.channel_name)
            with suppress(DatabaseError):
                await in_database(presence.leave, self.socket)
                await self.tell_gms(await in_database(Attendance.load, [self.credential.campaign]))

    async def tell_gms(self, attendance: Attendance) -> None:
        message = {"type": "frame", "text": _json(here=attendance.present(self.credential.campaign))}
        gms = [each.seat for each in attendance.statuses.values() if each.is_gm and each.seat != self.credential.seat]
        await publish([(seat, message) for seat in gms])

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self not in _heartbeat:
            return
        if ping := read_ping(text_data or ""):
            messages = await in_campaign(self.credential.campaign, pass_on, self.credential, ping)
            await publish(messages)
            heeded = bool(messages)
        elif text_data in _LOOKING:
            self.looking = _LOOKING[text_data]
            heeded = await in_database(_look, self.credential.seat, self.socket, self.looking)
        else:
            heeded = await self.obey(text_data or "") != 429
        self.ignored = 0 if heeded else self.ignored + 1
        if self.ignored >= MOST_IGNORED:
            await self.hang_up(FLOODING)

    async def obey(self, command: str) -> int:
        # A page sends again while it waits. A copy must not go through after the first has been refused.
        if self.refused and self.refused[0] == command:
            await self.send(_json(answer=self.refused[1]))
            return 429
        answer, messages, status = await in_campaign(self.credential.campaign, _perform, self.credential, command)
        if status == 409:
            self.refused = command, answer
        await publish(messages)
        # The frame goes ahead of the answer, so that a page never frees a button that is about to change.
        for seat, message in messages:
            if seat == self.credential.seat and "text" in message:
                self.sent_ahead = message["text"]
                await self.send(self.sent_ahead)
        # The rest of the table comes first.
        await asyncio.sleep(0)
        await self.send(_json(answer=answer))
        return status

    async def frame(self, message: Mapping[str, Any]) -> None:
        if self in _heartbeat and message["text"] != self.sent_ahead:
            await self.send(message["text"])

    async def check_seat(self, message: Mapping[str, Any]) -> None:
        if self in _heartbeat:
            await self.beat(await in_database(Attendance.load, [self.credential.campaign]))

    async def beat(self, attendance: Attendance) -> None:
        status = attendance.statuses.get(self.credential.seat)
        if not status or status.token != self.credential.token or not await self.is_vouched_for(attendance):
            await self.hang_up(UNSEATED)
            return
        here = {"here": attendance.present(status.campaign)} if status.is_gm else {}
        await self.send(_json(beat=status.frame, epoch=status.epoch, gm=status.is_gm, **here))
        # Group membership expires, which would leave the socket open but deaf.
        await self.subscribe()

    async def is_vouched_for(self, attendance: Attendance) -> bool:
        return (
            self.socket in attendance.vouched_for
            or await in_database(_admit, self.scope, self.socket, self.looking) == self.credential
        )
