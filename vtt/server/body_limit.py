"""Daphne takes in a whole body, of any size and from anyone, before Django sees its request. This asks first."""

import asyncio
import logging
from urllib.parse import unquote

import msgspec
from twisted.web.http import HTTPChannel

from rules.refusal import Refusal
from vtt import throttle
from vtt.live.threads import in_database
from vtt.uploads import limits

logger = logging.getLogger(__name__)
# Hanging up on someone who is still sending would lose them the answer.
_LINGER_SECONDS = 5


class BodyLimitChannel(HTTPChannel):
    _refused = False
    _unannounced = 0

    def allHeadersReceived(self) -> None:
        super().allHeadersReceived()
        self._unannounced, request = 0, self.requests[-1]
        # Twisted would parse a form for nobody, whole and on the event loop.
        request._parsePOSTFormSubmission = False
        if self.length and self.length > limits.ANYONE:
            if request.requestHeaders.getRawHeaders(b"upgrade", [b""])[0].lower() == b"websocket":
                # Daphne would read it into memory.
                self._refuse(413, "A socket's handshake has no body.")
                return
            self.transport.pauseProducing()
            cookies = b"; ".join(request.requestHeaders.getRawHeaders(b"cookie", [])).decode("latin-1")
            path = unquote(self._path.decode("latin-1").partition("?")[0])
            self._asking = asyncio.ensure_future(self._ask(path, cookies, self.length))

    async def _ask(self, path: str, cookies: str, size: int) -> None:
        try:
            await in_database(limits.check, path, cookies, size)
        except Refusal as refusal:
            self._refuse(429 if isinstance(refusal, throttle.TooOften) else 413, refusal.message)
        except Exception:
            logger.exception("An upload could not be checked")
            self._refuse(503, "The server cannot take that just now.")
        self.transport.resumeProducing()

    def rawDataReceived(self, data: bytes) -> None:
        if self.length is None:
            self._unannounced += len(data)
            if self._unannounced > limits.ANYONE:
                self._refuse(411, "A body of that size needs a Content-Length.")
        if not self._refused:
            super().rawDataReceived(data)

    def _refuse(self, status: int, message: str) -> None:
        if not self._refused:
            self._refused, body = True, msgspec.json.encode({"ok": False, "error": message})
            headers = [
                ("Content-Type", "application/json"),
                ("Content-Length", str(len(body))),
                ("Connection", "close"),
            ]
            self.writeHeaders(b"HTTP/1.1", b"%d" % status, b"Refused", headers)
            self.write(body)
            self.callLater(_LINGER_SECONDS, self.transport.abortConnection)
