"""Many tables on one process."""

import asyncio
import gc
import random
import resource
from contextlib import AsyncExitStack

from websockets.exceptions import ConnectionClosed

from tests.bench.server import cpu_milliseconds, fill, fresh_server, peak_megabytes
from tests.bench.sockets import opened, summary, time_to_last
from tests.server.client import PATIENCE, browser

TABLES = 200
EVERY_SECONDS = 5
# After one to warm up. The party has six attacks in its turn.
ATTACKS = 5


async def busy(samples):
    """200 tables and 1,200 sockets, each table attacking every 5 s. It always takes 1,000 samples."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(8192, most_files), most_files))
    with fresh_server() as server:
        tables = fill(server, "tables", TABLES)
        _load_pages(server, tables)
        async with AsyncExitStack() as stack:
            sockets = [await stack.enter_async_context(opened(_handshakes(server, table))) for table in tables]
            # A pause in this process would be counted against the server.
            gc.collect()
            gc.freeze()
            moments, cpu = random.Random(1), cpu_milliseconds(server)
            plays = [_play(*each, moments.uniform(0, EVERY_SECONDS)) for each in zip(tables, sockets, strict=True)]
            times = [took for each in await asyncio.gather(*plays) for took in each]
            cpu = (cpu_milliseconds(server) - cpu) / (TABLES * (ATTACKS + 1))
            figures = {"lost": TABLES * ATTACKS - len(times), "rss_mb": peak_megabytes(server), "cpu_ms": round(cpu, 2)}
    return summary(times) | figures


def _load_pages(server, tables):
    with browser(server.url) as http:
        for table in tables:
            for seat, cookie in table["cookies"].items():
                http.get(f"/t/{seat}/", headers={"Cookie": f"rushlight_session={cookie}"}).raise_for_status()


def _handshakes(server, table):
    for seat, cookie in table["cookies"].items():
        yield {
            "uri": f"ws://127.0.0.1:{server.port}/t/{seat}/socket",
            "origin": server.url,
            "additional_headers": {"Cookie": f"rushlight_session={cookie}"},
            "proxy": None,
            "open_timeout": PATIENCE,
            "ping_interval": None,
        }


async def _play(table, sockets, offset):
    """The times of the attacks that reached all six seats, in order and with no gap."""
    clock, times, numbers = asyncio.get_running_loop().time, [], None
    began, socket_of = clock() + offset, dict(zip(table["cookies"], sockets, strict=True))
    for turn, (seat, attack) in enumerate(table["attacks"][: ATTACKS + 1]):
        await asyncio.sleep(began + turn * EVERY_SECONDS - clock())
        try:
            took, frames = await time_to_last(sockets, socket_of[seat], attack)
        except (TimeoutError, ConnectionClosed):
            break
        if numbers == [frame["n"] - 1 for frame in frames]:
            times.append(took)
        numbers = [frame["n"] for frame in frames]
    return times
