from contextlib import ExitStack
from typing import NamedTuple

import pytest

from tests.server.client import Host, Seat
from tests.servers import Server

QUICK_HEARTBEAT = {"DJANGO_SETTINGS_MODULE": "tests.server.settings"}


class Table(NamedTuple):
    gm: Seat
    robin: Seat
    sam: Seat

    def start_fight(self):
        """Robin's Maud against an ogre, before initiative. Gives the fight's token."""
        scores = dict.fromkeys(("str", "int", "wis", "dex", "con", "cha"), 10)
        self.robin.do("enter_character", name="Maud", character_class="fighter", level=1, scores=scores, hp=8)
        self.gm.do("add_foe", name="Ogre", ac=5, hp="30")
        self.gm.do("start_fight")
        return self.gm.view()["fight"]["token"]


@pytest.fixture(scope="package")
def shared_servers():
    """A server and its host for each kind of database. Fixtures with parameters would restart them for every file."""
    running = {}
    with ExitStack() as stack:
        yield running, stack
        assert [server.errors for server, _ in running.values()] == [""] * len(running)


@pytest.fixture(scope="module")
def server_and_host(shared_servers, database_kind, backend, tmp_path_factory):
    running, stack = shared_servers
    if database_kind not in running:
        server = stack.enter_context(Server(tmp_path_factory.mktemp("data"), env=QUICK_HEARTBEAT | backend()))
        running[database_kind] = server, stack.enter_context(Host(server.url))
    return running[database_kind]


@pytest.fixture(scope="module")
def server(server_and_host):
    return server_and_host[0]


@pytest.fixture(scope="module")
def host(server_and_host):
    return server_and_host[1]


@pytest.fixture
def table(host):
    return Table(*host.table("Robin", "Sam"))


@pytest.fixture(scope="module")
def quiet_table(host):
    """Shared by tests that must change nothing."""
    return Table(*host.table("Robin", "Sam"))
