"""Daphne, set up for a table. Importing this installs Daphne's event loop."""

import asyncio
from collections.abc import Callable
from io import BytesIO
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.conf import settings
from twisted.internet import reactor

from vtt.server import housekeeping, pacing, temporary_files
from vtt.server.body_limit import BodyLimitChannel
from vtt.server.deadline_loop import watch_deadlines
from vtt.server.proxy import Application
from vtt.server.sending_loop import SendingLoop
from vtt.server.socket_compression import CompressedSocket, accept_deflate
from vtt.uploads import limits

_BODY = "rushlight.body"


class TableServer(Server):
    def __init__(self, application: Application, host: str, port: int, when_ready: Callable[[], None]) -> None:
        super().__init__(
            _reading_from_disk(application),
            endpoints=build_endpoint_description_strings(host=host, port=port),
            websocket_max_message_size=limits.LARGEST_MESSAGE,
            # Daphne's own pings spare a client that sends but never reads, whose frames would pile up for ever.
            ping_interval=float("inf"),
            server_name="Rushlight",
            ready_callable=self._ready,
        )
        self._when_ready = when_ready
        temporary_files.keep_in_data_folder()

    def _ready(self) -> None:
        self.http_factory.protocol = BodyLimitChannel
        self.ws_factory.protocol = CompressedSocket
        patience = settings.SOCKET_PATIENCE_SECONDS
        self.ws_factory.setProtocolOptions(
            perMessageCompressionAccept=lambda offers: accept_deflate(offers, self.ws_factory.getConnectionCount()),
            autoPingInterval=patience,
            autoPingTimeout=patience,
            autoPingRestartOnAnyTraffic=False,
        )
        self._housekeeping = asyncio.get_event_loop().create_task(housekeeping.every_hour())
        self._sending = asyncio.get_event_loop().create_task(SendingLoop().run())
        self._deadlines = asyncio.get_event_loop().create_task(watch_deadlines())
        reactor.callWhenRunning(self._when_ready)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        # Twisted has an upload in a temporary file, and Daphne would read all of it into memory.
        if scope["type"] == "http" and not isinstance(protocol.content, BytesIO):
            scope[_BODY], protocol.content = protocol.content, BytesIO()
        return super().create_application(protocol, scope)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if not message.get("more_body"):
            await super().handle_reply(protocol, message)
            return
        async with pacing.paced(protocol):
            await super().handle_reply(protocol, message)


def _reading_from_disk(application: Application) -> Application:
    async def reading(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if not (body := scope.pop(_BODY, None)):
            return await application(scope, receive, send)

        def next_part() -> bytes:
            part: bytes = b"" if body.closed else body.read(limits.MB)
            if not part:
                body.close()  # Django has its own copy by now, and the disk is better without this one
            return part

        async def receive_part() -> Any:
            if part := await asyncio.to_thread(next_part):
                return {"type": "http.request", "body": part, "more_body": True}
            return await receive()

        try:
            return await application(scope, receive_part, send)
        finally:
            await asyncio.to_thread(body.close)

    return reading
