"""The stopwatch."""

import asyncio
import json
import statistics
import time
from contextlib import AsyncExitStack, aclosing, asynccontextmanager

from websockets.asyncio.client import connect

from tests.server.client import PATIENCE, request

SEATS = 6
# Each command meets an idle server, as a click does.
PAUSE_SECONDS = 0.005
# One round of the fight.
BLOCK = 18
WARM_UP = 2 * BLOCK
_MARK = "All caught up?"


async def take_turns(rows, samples):
    """A block of each row at a time, so that a noisy moment falls on all of them."""
    times = {name: [] for name in rows}
    async with AsyncExitStack() as stack:
        for row in rows.values():
            await stack.enter_async_context(aclosing(row))
        for done in range(0, WARM_UP + samples, BLOCK):
            for name, row in rows.items():
                times[name] += [await anext(row) for _ in range(min(BLOCK, WARM_UP + samples - done))]
    return {name: summary(each[WARM_UP:]) for name, each in times.items()}


def summary(times):
    cuts = statistics.quantiles(times, n=100, method="inclusive")
    return {"p50_ms": round(cuts[49], 3), "p99_ms": round(cuts[98], 3)}


@asynccontextmanager
async def opened(handshakes):
    async with AsyncExitStack() as stack:
        yield [await stack.enter_async_context(connect(**each, max_queue=None)) for each in handshakes]


async def time_to_last(sockets, sender, body):
    """Milliseconds from sending `body` until every socket has a frame, and those frames."""
    text = json.dumps(body)
    await asyncio.sleep(PAUSE_SECONDS)
    async with asyncio.timeout(PATIENCE):
        began = time.perf_counter()
        await sender.send(text)
        # The sender is read first, since only it hears of a refusal.
        frames = {each: await _next_frame(each) for each in sorted(sockets, key=lambda each: each is not sender)}
        took = time.perf_counter() - began
    return took * 1000, [json.loads(frames[each]) for each in sockets]


async def drain(sockets):
    """Read past the frames of commands that were not timed."""
    await sockets[0].send(json.dumps(request("say", text=_MARK)))
    async with asyncio.timeout(PATIENCE):
        for socket in sockets:
            while _MARK not in await _next_frame(socket):
                pass


async def _next_frame(socket):
    """Passes over heartbeats, presence and answers. Frames are parsed once the clock has stopped."""
    while not (text := await socket.recv()).startswith('{"n":'):
        if not json.loads(text).get("answer", {}).get("ok", True):
            raise RuntimeError(f"A command was refused: {text}")
    return text
