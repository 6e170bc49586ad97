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
def server(backend, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), env=QUICK_HEARTBEAT | backend()) as server:
        yield server
        assert server.errors == ""


@pytest.fixture(scope="package")
def host(server):
    with Host(server.url) as host:
        yield host


@pytest.fixture
def table(host):
    return Table(*host.table("Robin", "Sam"))


@pytest.fixture(scope="module")
def quiet_table(host):
    """Shared by tests that must change nothing."""
    return Table(*host.table("Robin", "Sam"))
