"""Six characters against twelve monsters, played by the rules for as long as it is needed."""

import itertools

from tests.bench.sockets import SEATS, drain, opened, time_to_last
from tests.server.client import request

PARTY = ("fighter", "cleric", "thief", "magic_user", "dwarf", "elf")
FOES = 12
SCORES = dict.fromkeys(("str", "int", "wis", "dex", "con", "cha"), 13)
# Hits do damage, but nobody falls, so the fight stays at six against twelve.
HP = 9_999
_turns = itertools.count()


def muster(host, prepare=None):
    """The seats of a new table, the GM's first, with its fight begun and conditions running.

    `prepare` is given the GM's seat first.
    """
    gm, *players = seats = host.table(*(f"Player {number}" for number in range(1, SEATS)))
    if prepare:
        prepare(gm)
    for character_class, player in zip(PARTY, itertools.cycle(players)):
        name = f"The {character_class}"
        player.do(
            "enter_character", name=name, character_class=character_class, level=3, scores=SCORES, hp=HP, gold=150
        )
        player.do("buy_kit", creature=player.rows()[name]["id"], kit="outfit")
    gm.do("add_foe", name="Bog lurker", ac=6, hp=str(HP), hd="2", count=str(FOES))
    gm.do("start_fight")
    party, foes = ([row["id"] for row in side["rows"]] for side in gm.view()["sides"])
    gm.do("add_condition", creatures=party, name="Blessed", duration="2 days", attack=1, saves=1)
    gm.do("add_condition", creatures=foes[:6], name="Dazzled", duration="2 days", attack=-2)
    gm.do("add_condition", creatures=[party[0], foes[-1]], name="Cursed", hidden=True, defence=-1)
    return seats


def due(view, gm_id):
    """For each creature whose turn it is: the seat that plays it, and its attack."""
    party, foes = ([row["id"] for row in side["rows"] if not row.get("out")] for side in view["sides"])
    assert (len(party), len(foes)) == (len(PARTY), FOES)
    for card in view["cards"].values():
        if card["mode"] == "act":
            targets = foes if card["is_character"] else party
            target = targets[next(_turns) % len(targets)]
            attack = request("attack", attackers=[card["id"]], targets=[target], token=view["fight"]["token"])
            yield view["owners"].get(card["id"], gm_id), attack


async def attacks(seats):
    """Each creature attacks on its side's turn, from its own seat. Yields the time that each attack took."""
    async with opened(seat.handshake() for seat in seats) as sockets:
        gm, socket_of = seats[0], {seat.id: socket for seat, socket in zip(seats, sockets, strict=True)}
        while True:
            view = gm.view()
            for seat, attack in due(view, gm.id):
                took, frames = await time_to_last(sockets, socket_of[seat], attack)
                assert all('hx-target="#lines"' in frame["content"] for frame in frames)
                yield took
            await time_to_last(sockets, sockets[0], request("advance", token=view["fight"]["token"]))


async def falls(seats):
    """As `attacks`, but each target has 1 HP and is hit. The fall is undone, so that the fight goes on."""
    async with opened(seat.handshake() for seat in seats) as sockets:
        gm, socket_of = seats[0], {seat.id: socket for seat, socket in zip(seats, sockets, strict=True)}
        while True:
            view = gm.view()
            for seat, attack in due(view, gm.id):
                gm.do("change_hp", creature=attack["targets"][0], change="1")
                await drain(sockets)
                took, frames = await time_to_last(sockets, socket_of[seat], attack | {"faces": [19, 4]})
                assert all('class="line fall' in frame["content"] for frame in frames)
                yield took
                gm.do("undo", step=gm.scene()["last_step"]["handle"])
            await drain(sockets)
            await time_to_last(sockets, sockets[0], request("advance", token=view["fight"]["token"]))
