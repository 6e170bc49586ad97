"""The threads on which sockets use the database.

A campaign's work waits in a queue of its own, so a long command takes one thread and holds up only its own table.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from heapq import heappop, heappush
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from django.db import connection

from vtt.storage import database

P = ParamSpec("P")
T = TypeVar("T")
MOST_THREADS = 6

# The first that is idle is taken. In one pool they would take turns, and each turn empties SQLite's page cache.
_threads = [ThreadPoolExecutor(1, f"sockets-{number}") for number in range(MOST_THREADS)]
_idle = list(range(MOST_THREADS))
_any_idle = asyncio.Semaphore(MOST_THREADS)
_queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


async def in_database(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For short work that loads no game. It is done one piece at a time."""
    return await in_campaign("", function, *args, **kwargs)


async def in_campaign(campaign_id: str, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    async with _queues.setdefault(campaign_id, asyncio.Lock()), _any_idle:
        number = heappop(_idle)
        call = partial(_call, partial(function, *args, **kwargs), is_spare=number > 0)
        running = asyncio.get_running_loop().run_in_executor(_threads[number], call)
        try:
            return await asyncio.shield(running)
        except asyncio.CancelledError:
            # The caller has gone, but the thread works on, and another table must not be queued behind it.
            await asyncio.wait([running])
            raise
        finally:
            heappush(_idle, number)


def _call(function: Callable[[], T], *, is_spare: bool) -> T:
    try:
        return function()
    finally:
        if is_spare:
            database.return_to_pool()
        if connection.errors_occurred and not connection.in_atomic_block:
            # Only if it is broken: on a full disk, SQLite might not open again.
            if connection.connection is not None and not connection.is_usable():
                connection.close()
            connection.errors_occurred = False
