"""What is measured. To add a row, write one of these and list it at the foot of this file.

A row that takes turns is an async generator. It is given the host of a shared server, and yields times in milliseconds.
A row that runs alone is a coroutine. It is given the number of samples, and returns its figures.
"""

from asyncio import to_thread
from contextlib import aclosing

from tests.bench import fight
from tests.bench.busy import busy
from tests.bench.dungeon import map_move
from tests.bench.neighbour import neighbour
from tests.bench.paint import paint
from tests.bench.panning import pan
from tests.bench.rehearsal import rehearsal
from tests.bench.server import fill, fresh_server
from tests.bench.sockets import SEATS, opened, take_turns, time_to_last
from tests.server.client import Host
from tests.servers import Server
from tests.services import Postgres, Redis, cluster_environment, missing


async def floor(host):
    """A consumer that only relays 1 KB to its group."""
    handshake = {"uri": f"{host.url.replace('http', 'ws', 1)}/floor", "proxy": None}
    body = {"n": 0, "content": "x" * 1_001}
    async with opened([handshake] * SEATS) as sockets:
        while True:
            for sender in sockets:
                took, frames = await time_to_last(sockets, sender, body)
                assert frames == [body] * SEATS
                yield took


async def action(host):
    """An attack in a fight of 6 against 12: resolved, stored and rendered for each seat."""
    # Setting up on another thread leaves this one free to answer for the sockets of other rows.
    async with aclosing(fight.attacks(await to_thread(fight.muster, host))) as times:
        async for took in times:
            yield took


async def fall(host):
    """The blow that fells someone, in the same fight."""
    async with aclosing(fight.falls(await to_thread(fight.muster, host))) as times:
        async for took in times:
            yield took


async def old(host):
    """`action`, in a campaign with a long past and a great deal of prep."""
    seats = await to_thread(fight.muster, host, lambda gm: fill(host.server, "age", gm.id))
    async with aclosing(fight.attacks(seats)) as times:
        async for took in times:
            yield took


async def cluster(samples):
    """`action` on PostgreSQL and Redis, with three seats on each of two processes."""
    if reason := missing(Postgres, Redis):
        return {"skipped": reason}
    with (
        Postgres() as postgres,
        Redis() as redis,
        fresh_server(**cluster_environment(postgres, redis)) as first,
        Server(first.data, env=first.env) as second,
        Host(first.url) as host,
    ):
        seats = [seat.through(second.url) if n % 2 else seat for n, seat in enumerate(fight.muster(host))]
        return (await take_turns({"cluster": fight.attacks(seats)}, samples))["cluster"]


TAKING_TURNS = {row.__name__: row for row in (floor, action, fall, old, map_move)}
ALONE = {row.__name__: row for row in (busy, neighbour, cluster, rehearsal, paint, pan)}
