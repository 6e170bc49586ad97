"""What is measured. A row is an async generator of times in milliseconds: add one here, and to `ROWS`."""

from contextlib import aclosing

from tests.bench import fight
from tests.bench.sockets import SEATS, opened, time_to_last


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
    seats = fight.muster(host)
    async with opened(seat.handshake() for seat in seats) as sockets, aclosing(fight.attacks(seats, sockets)) as times:
        async for took in times:
            yield took


ROWS = {row.__name__: row for row in (floor, action)}
