"""`action` at one table, while another does the heaviest things that it may."""

import asyncio
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from contextlib import aclosing

from tests.bench import fight, loads
from tests.bench.server import family_peak_megabytes, fresh_server
from tests.bench.sockets import WARM_UP, summary
from tests.server.client import Host

_ALONE = 10 * WARM_UP
_MEMORY_EVERY_SECONDS = 0.1


async def neighbour(samples):
    """It samples for as long as the loads last. They run in a process of their own, so as not to hold the stopwatch."""
    run = asyncio.get_running_loop().run_in_executor
    with (
        fresh_server() as server,
        Host(server.url) as host,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as other,
    ):
        names = await run(other, loads.prepare, server.url)
        during, memory = {}, 0
        async with aclosing(fight.attacks(fight.muster(host))) as attacks:
            alone = [await anext(attacks) for _ in range(WARM_UP + _ALONE)][WARM_UP:]
            for name in names:
                load, times, looked = run(other, loads.run, name), [], 0
                while not load.done() or len(times) < 2:
                    times.append(await anext(attacks))
                    if (now := asyncio.get_running_loop().time()) > looked + _MEMORY_EVERY_SECONDS:
                        memory, looked = max(memory, family_peak_megabytes(server)), now
                during[name] = summary(times) | {"max_ms": round(max(times), 1), "samples": len(times)} | await load
                during[name]["times"] = times
        memory = max(memory, family_peak_megabytes(server))
    times = [took for figures in during.values() for took in figures.pop("times")]
    figures = {"max_ms": round(max(times), 1), "rss_mb": memory, "alone_p50_ms": summary(alone)["p50_ms"]}
    return summary(times) | figures | {"during": during}
