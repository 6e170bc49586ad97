"""Faults that a single server meets."""

import random
import resource
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.faults.fray import QUICK, Fray
from tests.server.client import Host, request
from tests.servers import Server
from tests.services import eventually, free_port

KILLS = 6


@pytest.fixture
def alone(tmp_path):
    # On a full disk it would cut short the compiled files that other servers read.
    env = QUICK | {"PYTHONDONTWRITEBYTECODE": "1", "TESTS_COMPILED_TEMPLATES": ""}
    with Server(tmp_path, port=free_port(), env=env) as server, Host(server.url) as host, Fray(host) as fray:
        yield server, fray


def test_the_server_is_killed_in_mid_fight_again_and_again(backend, tmp_path):
    moments = random.Random(8)
    server = Server(tmp_path, port=free_port(), env=QUICK | backend())
    with server, Host(server.url) as host, Fray(host) as fray:
        with fray.raging():
            for _ in range(KILLS):
                fray.goes_on(3)
                time.sleep(moments.uniform(0, 0.1))
                server.stop(kill=True)
                server.start()
            fray.goes_on()
        assert fray.refused == []
        fray.reckon()


def test_six_seats_click_at_once(alone):
    server, fray = alone
    with ThreadPoolExecutor(len(fray.screens)) as threads:
        for _ in range(8):
            assert all(answer["ok"] for answer in threads.map(fray.click, fray.screens))
    fray.reckon()
    assert server.errors == ""


def test_a_client_that_stops_reading_is_dropped_and_holds_nobody_up(alone):
    server, fray = alone
    *others, last = fray.screens
    last.open = False
    last.join()

    def is_here():
        with fray.gm.socket() as gm:
            return last.seat.id in gm.hello["here"]

    eventually(lambda: not is_here(), "the first socket to go")
    with socket.socket() as wire:
        wire.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        wire.connect(("127.0.0.1", urlsplit(server.url).port))
        # With one message unread, this client stops taking anything from the wire. It still talks.
        with connect(**last.seat.handshake(), sock=wire, max_queue=1, close_timeout=0) as deaf, fray.raging(others):

            def is_dropped():
                with suppress(ConnectionClosed):
                    deaf.send("Hello?")
                return not is_here()

            fray.goes_on(20)
            eventually(is_dropped, "the deaf socket to be dropped")
    fray.screens[-1] = last.reopened()
    assert fray.refused == []
    fray.reckon()


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux can limit another process's files")
def test_a_full_disk_gives_a_clear_error_and_nothing_is_half_written(alone):
    server, fray = alone
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)

    def leave_room(size):
        """No file of the server's may grow past this, so a write stops part of the way through."""
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, usual[1]))

    with fray.raging():
        fray.goes_on()
        # SQLite starts its journal again at 4 MB, so this is always reached.
        leave_room(min((server.data / "rushlight.sqlite3-wal").stat().st_size + 100_000, 3_000_000))
        eventually(lambda: len(fray.refused) >= 12, "the disk to fill")
    assert all("nothing changed. Its disk" in answer["error"] for _, answer in fray.refused)
    leave_room(1000)
    with fray.gm.socket() as late:
        assert "Its disk" in late.ask(request("say", text="Can I still sit down?"))["error"]
    fray.reckon()
    leave_room(usual[0])
    with fray.raging():
        fray.goes_on()
    server.stop(kill=True)
    server.start()
    fray.reckon()
