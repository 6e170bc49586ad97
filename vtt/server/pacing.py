"""Daphne takes an answer as fast as it is made, and holds in memory whatever the browser has not yet read."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

# Any page or picture goes at once, so that a slow phone holds no thread or connection.
UNPACED_BYTES = 4 * 1024 * 1024
PATIENCE_SECONDS = 120


class _Valve(asyncio.Event):
    """What Twisted calls a push producer. It is set while more may be sent."""

    pauseProducing = asyncio.Event.clear
    resumeProducing = stopProducing = asyncio.Event.set


@asynccontextmanager
async def paced(request: Any) -> AsyncIterator[None]:
    """Goes round the sending of one part, and ends when there is room for the next."""
    if not request.channel or request.sentLength < UNPACED_BYTES:
        yield
        return
    valve = _Valve()
    valve.set()
    request.registerProducer(valve, True)
    try:
        yield
        await asyncio.wait_for(valve.wait(), PATIENCE_SECONDS)
    except TimeoutError:
        request.transport.abortConnection()
    finally:
        if request.channel:
            request.unregisterProducer()
