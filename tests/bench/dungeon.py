"""A move with new sight, on a map of 100 by 100 with 2,000 walls and 50 tokens."""

import itertools
from random import Random

from rules.grid.cells import ROW, border
from tests.bench import fight
from tests.bench.sockets import opened, time_to_last
from tests.server.client import request

SIDE, WALLS, TOKENS = 100, 2_000, 50
# The torch is carried to and fro along every seventh row, so that each move shows new ground.
LANES = range(1, SIDE, 7)


def _walk():
    for place, row in enumerate(LANES):
        columns = range(1, SIDE - 1) if place % 2 == 0 else range(SIDE - 2, 0, -1)
        yield from ((column, row) for column in columns)
        yield from ((columns[-1], below) for below in range(row + 1, min(row + 7, SIDE)))


def _dig(gm, path):
    gm.do("new_map", name="The warren")
    origin, random = gm.view()["map"]["sheet"]["origin"], Random("warren")
    cells, path = (
        [origin + y * ROW + x for y in range(SIDE) for x in range(SIDE)],
        [origin + y * ROW + x for x, y in path],
    )
    for half in (cells[:5_000], cells[5_000:]):
        gm.do("paint_floor", cells=half)
    inner = {border(cell, cell + step) for cell in cells[:-SIDE] for step in (1, ROW)}
    clear = {border(*pair) for pair in itertools.pairwise(path)}
    gm.do("paint_borders", borders=random.sample(sorted(inner - clear), WALLS), kind="wall")
    gm.do("mark_cell", cell=path[0], kind="entrance")
    gm.do("show_map", map=gm.view()["map"]["sheet"]["id"])
    return cells, path, random


def warren(host):
    """A table on that map. Gives its seats, the party's ids and the torch's way."""
    gm, *_ = seats = fight.muster(host)
    gm.do("end_fight", token=gm.view()["fight"]["token"])
    cells, path, random = _dig(gm, list(_walk()))
    gm.do("add_foe", name="Warren rat", ac=7, hp="4", count=str(TOKENS - len(fight.PARTY)), side="Rats")
    party, *_, rats = ([row["id"] for row in side["rows"]] for side in gm.view()["sides"])
    for rat in rats:
        gm.do("place_tokens", creatures=[rat], at=random.choice(cells))
    gm.do("add_item", holder=party[0], name="2 torches")
    gm.do("light_flame", creature=party[0], flame="torch")
    assert sum(key.startswith("token-") for key in gm.view()["map"]["pieces"]) == TOKENS
    return seats, party, path


async def map_move(host):
    """A player carries the torch three squares into the unknown."""
    seats, party, path = warren(host)
    async with opened(seat.handshake() for seat in seats) as sockets:
        while True:
            for cell in path[3::3]:
                took, frames = await time_to_last(
                    sockets, sockets[1], request("move_token", creature=party[0], to=cell)
                )
                assert all(0 < frame["content"].count("data-patch") < 20 for frame in frames)
                yield took
            await time_to_last(sockets, sockets[0], request("place_tokens", at=path[0]))
            await time_to_last(sockets, sockets[0], request("paint_fog", hide=True))
