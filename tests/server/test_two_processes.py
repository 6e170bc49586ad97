"""One table, split over two servers that share a database and a Redis."""

import re

import pytest

from tests.server.client import Host, request
from tests.server.conftest import QUICK_HEARTBEAT, Table
from tests.server.test_once import all_at_once
from tests.servers import Server
from vtt.live.consumers import UNSEATED

_PASSING = re.compile(r"[0-9a-f]{12,}|<time .*?</time>")


@pytest.fixture(scope="module")
def pair(backend, redis, tmp_path_factory):
    data, env = tmp_path_factory.mktemp("data"), QUICK_HEARTBEAT | backend() | {"REDIS_URL": redis.url}
    with Server(data, env=env) as first, Server(data, env=env) as second, Host(first.url) as host:
        yield host, second
        assert first.errors == second.errors == ""


@pytest.fixture
def split(pair):
    """Robin is on the second server."""
    host, second = pair
    gm, robin, sam = host.table("Robin", "Sam")
    return Table(gm, robin.through(second.url), sam)


def play(table):
    """Each seat's frames from one scripted round, without the random ids and the time of day."""
    token = table.start_fight()
    maud, ogre = (row["id"] for row in table.gm.rows().values())
    with table.gm.socket() as gm, table.robin.socket() as robin, table.sam.socket() as sam:
        gm.do("advance", token=token, faces=[6, 1])
        robin.do("attack", attackers=[maud], targets=[ogre], faces=[19, 2])
        gm.do("say", text="/gmroll 1d6 ambush", faces=[3])
        table.gm.do("advance", token=table.robin.view()["fight"]["token"])
        gm.do("attack", attackers=[ogre], targets=[maud], faces=[19, 5])
        table.robin.do("say", text="Ouch")
        for seat, socket in zip(table, (gm, robin, sam), strict=True):
            # A sender may get its own frame twice, which a page passes over.
            while len({frame["n"] for frame in socket.frames}) < seat.snapshot()["n"] - socket.hello["beat"]:
                socket.wait_for("n")
    assert [row["hp"] for row in table.gm.rows().values()] == [3, 28]
    return [
        sorted({(frame["n"], _PASSING.sub("", frame["content"])) for frame in socket.frames})
        for socket in (gm, robin, sam)
    ]


def test_a_split_table_plays_the_same(split, table):
    frames = play(split)
    assert [len(each) for each in frames] == [6, 5, 5]
    assert frames == play(table)


def test_a_once_only_command_sent_to_both_acts_once(split):
    token = split.start_fight()
    answers = all_at_once([split.gm, split.gm.through(split.robin.url)], lambda: request("advance", token=token))
    assert sum(answer["ok"] for answer in answers) == 1
    assert sum(line.startswith("Initiative") for line in split.robin.log()) == 1


def test_presence_and_removal_cross_between_them(split):
    with split.gm.socket() as gm, split.robin.socket() as robin:
        gm.until(lambda message: split.robin.id in message.get("here", ()))
        gm.do("remove_seat", seat=split.robin.id)
        assert robin.close_code() == UNSEATED
