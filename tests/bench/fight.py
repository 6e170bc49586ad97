"""Six characters against twelve monsters, played by the rules for as long as it is needed."""

import itertools

from tests.bench.sockets import SEATS, time_to_last
from tests.server.client import request

PARTY = ("fighter", "cleric", "thief", "magic_user", "dwarf", "elf")
FOES = 12
# Hits do damage, but nobody falls, so the fight stays at six against twelve.
HP = 9_999


def muster(host):
    """The seats of a new table, the GM's first, with its fight begun."""
    gm, *players = seats = host.table(*(f"Player {number}" for number in range(1, SEATS)))
    scores = dict.fromkeys(("str", "int", "wis", "dex", "con", "cha"), 13)
    for calling, player in zip(PARTY, itertools.cycle(players)):
        name = f"The {calling}"
        player.do("enter_character", name=name, character_class=calling, level=3, scores=scores, hp=HP, gold=150)
        player.do("buy_kit", creature=player.rows()[name]["id"], kit="outfit")
    gm.do("add_foe", name="Bog lurker", ac=6, hp=str(HP), hd="2", count=str(FOES))
    gm.do("start_fight")
    return seats


async def attacks(seats, sockets):
    """Each creature attacks on its side's turn, from its own seat. Yields the time that each attack took."""
    gm, socket_of = seats[0], {seat.id: socket for seat, socket in zip(seats, sockets, strict=True)}
    turns = itertools.count()
    while True:
        view = gm.view()
        party, foes = ([row["id"] for row in side["rows"] if not row.get("out")] for side in view["sides"])
        assert (len(party), len(foes)) == (len(PARTY), FOES)
        token = view["fight"]["token"]
        for card in view["cards"].values():
            if card["mode"] == "act":
                targets = foes if card["is_character"] else party
                target = targets[next(turns) % len(targets)]
                sender = socket_of[view["owners"].get(card["id"], gm.id)]
                attack = request("attack", attackers=[card["id"]], targets=[target], token=token)
                took, frames = await time_to_last(sockets, sender, attack)
                assert all('hx-target="#lines"' in frame["content"] for frame in frames)
                yield took
        await time_to_last(sockets, sockets[0], request("advance", token=token))
