"""Starting, stopping and starting again."""

import os
import re
import socket
import stat

import pytest

from tests.server.client import Host, Seat, request
from tests.server.test_commands import rushlight
from tests.servers import MANAGE, Server
from vtt.addresses import on_the_network


def test_it_prints_its_address_on_loopback(server):
    assert server.printed == [f"Rushlight is at http://127.0.0.1:{server.port}/"]


def test_on_every_interface_it_prints_the_network_address_and_invites_by_it(tmp_path):
    address = next(iter(on_the_network("0.0.0.0")), "127.0.0.1")
    with Server(tmp_path, "--host", "0.0.0.0") as server, Host(f"http://127.0.0.1:{server.port}") as host:
        assert server.printed == [f"Rushlight is at http://{address}:{server.port}/"]
        (gm,) = host.table()
        assert f'value="{server.url}/join/' in gm.http.get(f"/t/{gm.id}/drawer/people").text


def test_postgresql_without_its_library_gets_one_clear_line():
    run = rushlight("check", program=MANAGE, DATABASE_URL="postgres:///table", PSYCOPG_IMPL="none")
    assert (run.returncode, run.stderr) == (
        1,
        "PostgreSQL needs its libpq library here. Install it, and put it on PATH.\n",
    )


def test_debug_is_off(host):
    missing = host.http.get("/nowhere")
    assert missing.status_code == 404
    assert "URLconf" not in missing.text


@pytest.mark.skipif(os.name != "posix", reason="Only POSIX has these permissions")
def test_only_its_owner_can_read_the_secret_key(server):
    assert stat.S_IMODE((server.data / "secret-key").stat().st_mode) == 0o600


def test_a_killed_server_comes_back_with_its_key_its_sessions_and_its_data(tmp_path):
    line = request("say", text="/r 10d100 luck")
    with Server(tmp_path / "new" / "folder") as first, Host(first.url) as host:
        key, (gm,) = (first.data / "secret-key").read_text(), host.table()
        answer, before = gm.post(line).json(), gm.snapshot()
        first.stop(kill=True)
        with Server(first.data, port=first.port):
            assert (first.data / "secret-key").read_text() == key
            assert "The Salt Stair" in host.http.get("/").text
            assert gm.post(line).json() == answer
            assert gm.snapshot() == before


def test_the_demo_is_in_mid_fight_and_is_reused(tmp_path):
    with Server(tmp_path, demo=True) as first:
        assert [re.sub(rf"{first.url}/s/\w+/$", "link", line) for line in first.printed[1:]] == [
            "GM: link",
            *["Player: link"] * 3,
        ]
        seats = [Seat.from_link(link) for link in first.links]
        assert [seat.view()["gm"] for seat in seats] == [True, False, False, False]
        assert all(seat.view()["fight"] and "is bleeding out" in seat.page.text for seat in seats)
        seats[1].do("say", text="Hold on, Pell")
        log = seats[0].log()
    assert (first.process.returncode, first.errors) == (0, "")
    with Server(tmp_path, demo=True, port=first.port) as second:
        assert second.links == first.links
        assert seats[0].log() == log


def test_a_port_in_use_gets_one_clear_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        run = rushlight("serve", "--port", str(port), "--data", str(tmp_path))
    assert (run.returncode, run.stdout) == (1, "")
    assert run.stderr == f"Port {port} is in use. Choose another with --port.\n"


def test_a_folder_that_cannot_be_made_gets_one_clear_line(tmp_path):
    (tmp_path / "file").touch()
    run = rushlight("serve", "--port", "0", "--data", str(tmp_path / "file" / "data"))
    assert run.returncode == 1
    assert re.fullmatch(r"Cannot write to .*--data\.\n", run.stderr)


def test_a_damaged_database_gets_one_clear_line(tmp_path):
    (tmp_path / "rushlight.sqlite3").write_text("This is no database. " * 100)
    run = rushlight("serve", "--port", "0", "--data", str(tmp_path))
    assert (run.returncode, run.stderr) == (1, "Cannot open the database: file is not a database\n")


def test_an_abbreviated_option_never_falls_back_on_the_usual_folder(tmp_path):
    run = rushlight("serve", "--port", "70000", "--dat", str(tmp_path))
    assert run.returncode == 2
    assert "unrecognized arguments: --dat" in run.stderr


def test_it_says_that_it_is_healthy(host):
    assert host.http.get("/healthz").text == "ok\n"


@pytest.mark.parametrize(
    ("name", "value", "line"),
    [
        ("DATABASE_URL", "postgres://me:hunter2@127.0.0.1:{port}/table", "Cannot open the database: .*refused"),
        ("DATABASE_URL", "mysql://me:hunter2@127.0.0.1/table", "DATABASE_URL should look like .*"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{port}", "Cannot reach Redis: .*"),
        ("RUSHLIGHT_PUBLIC_URL", "table.example.org/play", "The public URL should look like .*"),
    ],
)
def test_a_bad_address_gets_one_clear_line_without_its_password(tmp_path, name, value, line):
    # A port of our own, on which nothing listens.
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        run = Server(tmp_path, env={name: value.format(port=deaf.getsockname()[1])}).run("serve", "--port", "0")
    assert run.returncode == 1
    assert re.fullmatch(f"{line}\n", run.stderr)
    assert "hunter2" not in run.stderr
