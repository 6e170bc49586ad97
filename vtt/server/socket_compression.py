"""Compressing what goes down a socket. One frame is much like the last, so a fight shrinks to about a sixteenth."""

from importlib.metadata import version

from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept
from daphne.ws_protocol import WebSocketProtocol

from vtt.uploads import limits

# A compressor is kept for as long as its socket. The first sockets get one of 140 KB, and the rest one of 16 KB.
ROOMY_SOCKETS = 60
_ROOMY, _FRUGAL = (15, 4), (11, 2)  # zlib's window bits and memory level
_SMALLEST_WINDOW = 9
MOST_WAITING = 4 * limits.LARGEST_MESSAGE
# Earlier releases, such as the one that Macs get, inflate a message without limit.
CAN_COMPRESS = tuple(map(int, version("autobahn").split(".")[:2])) >= (26, 7)


def accept_deflate(offers: list[object], open_sockets: int) -> PerMessageDeflateOfferAccept | None:
    if not CAN_COMPRESS:
        return None
    bits, level = _ROOMY if open_sockets <= ROOMY_SOCKETS else _FRUGAL
    for offer in offers:
        if isinstance(offer, PerMessageDeflateOffer):
            return PerMessageDeflateOfferAccept(  # type: ignore[no-untyped-call]
                offer,
                # Commands are short, so there is little for the server to remember of them.
                request_max_window_bits=_SMALLEST_WINDOW if offer.accept_max_window_bits else 0,
                window_bits=min(bits, offer.request_max_window_bits or bits),
                mem_level=level,
            )
    return None


class CompressedSocket(WebSocketProtocol):
    """Autobahn limits each message as it inflates. This limits how many wait, since 1 KB can inflate to 1 MB."""

    _waiting = 0

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        self._waiting = len(payload) + (0 if self.application_queue.empty() else self._waiting)
        if self._waiting > MOST_WAITING:
            self.dropConnection(abort=True)
        else:
            super().onMessage(payload, isBinary)  # type: ignore[no-untyped-call]
