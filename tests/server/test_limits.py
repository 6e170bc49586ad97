"""Too much and too often, against servers with the stated limits."""

import http.client
import io
import json
import random
import socket
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import pytest
from PIL import Image
from websockets.exceptions import ConnectionClosed

from tests.conftest import started
from tests.readers.test_map_pictures import noise, saved
from tests.server.client import PATIENCE, Host, browser, post_form, request
from tests.server.test_sockets import refusal
from tests.servers import Server
from tests.services import Redis
from vtt import throttle
from vtt.live.consumers import FLOODING
from vtt.live.presence import MOST_SOCKETS
from vtt.server import pacing
from vtt.uploads import limits


def announce(url, path, size, cookie=""):
    """The answer to a request's headers alone. Its body is never sent."""
    address = urlsplit(url)
    with socket.create_connection((address.hostname, address.port), PATIENCE) as wire, wire.makefile("rb") as answer:
        head = f"POST {path} HTTP/1.1\r\nHost: {address.netloc}\r\nCookie: rushlight_session={cookie}\r\n"
        wire.sendall(f"{head}Content-Length: {size}\r\n\r\n".encode())
        status, headers = int(answer.readline().split()[1]), http.client.parse_headers(answer)
        return status, json.loads(answer.read(int(headers["Content-Length"])))["error"]


def test_an_upload_that_is_too_large_for_its_sender_is_refused_unread(quiet_table, host):
    gm, robin, _ = quiet_table
    gms, robins = (seat.http.cookies["rushlight_session"] for seat in (gm, robin))
    for path, size, cookie, limit in [
        (f"/t/{gm.id}/portrait/x", limits.ANYONE + 1, "", "256 KB"),
        (f"/t/{gm.id}/portrait/x", limits.ANYONE + 1, robins, "256 KB"),
        (f"/t/{gm.id}/portrait/x", limits.ANYONE + 1, '"\\000"', "256 KB"),
        ("/signup/", 10**12, "", "256 KB"),
        ("/nowhere", limits.ANYONE + 1, gms, "256 KB"),
        (f"/t/{robin.id}/portrait/x", limits.PLAYER + 1, robins, "16 MB"),
        (f"/t/{gm.id}/portrait/x", limits.GM + 1, gms, "512 MB"),
        ("/import/", limits.ARCHIVE + 1, host.http.cookies["rushlight_session"], "3,000 MB"),
        ("/import/", limits.ANYONE + 1, robins, "256 KB"),
    ]:
        assert announce(gm.url, path, size, cookie) == (413, f"That is too large. You may send {limit} here.")


def test_a_body_of_no_stated_length_is_cut_short(quiet_table):
    with browser(quiet_table.gm.url) as client:
        assert client.post("/signup/", content=iter([b"x" * 100_000] * 5)).status_code == 411


def portrait_for(seat, name):
    """Uploads 2.4 MB."""
    file = io.BytesIO()
    Image.frombytes("RGB", (900, 900), random.Random(1).randbytes(900 * 900 * 3)).save(file, "PNG")
    return seat.upload(f"portrait/{seat.rows()[name]['id']}", {"picture": file.getvalue()})


def test_a_large_upload_from_a_seat_arrives_whole(table):
    table.start_fight()
    assert portrait_for(table.robin, "Maud")["ok"]


def test_an_archive_goes_out_at_its_readers_pace_and_comes_back(table, host):
    gm, picture = table.gm, saved(noise((2000, 1500)), compress_level=0)
    assert gm.upload("map-file", {"map": ("noise.png", picture)})["ok"]
    with gm.http.stream("GET", f"/t/{gm.id}/campaign.zip") as dropped:
        assert int(dropped.headers["Content-Length"]) > 2 * pacing.UNPACED_BYTES
    archive = gm.http.get(f"/t/{gm.id}/campaign.zip").content
    token = {"csrfmiddlewaretoken": host.http.cookies["rushlight_csrf"]}
    assert host.http.post("/import/", data=token, files={"archive": archive}).url.path == "/import/done/"


def test_a_seat_has_only_so_many_sockets(limited):
    gm, robin = limited[0].table("Robin")
    with ExitStack() as stack:
        for _ in range(MOST_SOCKETS):
            stack.enter_context(robin.socket())
        assert refusal(robin.socket()) == 403
        assert stack.enter_context(gm.socket()).hello


@pytest.fixture(scope="module")
def limited(tmp_path_factory):
    """Two processes."""
    data = tmp_path_factory.mktemp("data")
    env = {"DJANGO_SETTINGS_MODULE": "tests.server.settings_limited"}
    # A Redis of their own, in which no other test has used up this address's allowance.
    with started(Redis()) as redis:
        env["REDIS_URL"] = redis.url
        with Server(data, env=env) as first, Server(data, env=env) as second, Host(first.url) as host:
            yield host, second


def test_commands_are_counted_across_processes(limited):
    host, second = limited
    gm, robin = host.table("Robin")
    first = request("say", text="Once")
    with robin.socket() as here, robin.through(second.url).socket() as there:
        answer = here.ask(first)
        errors = [(here, there)[n % 2].ask(request("start_fight"))["error"] for n in range(throttle.COMMANDS.most)]
        assert there.ask(first) == answer
    assert set(errors[:-1]) == {"Only the GM can do that."}
    assert errors[-1].startswith("That is too many commands. Try again in")
    refused = robin.post(request("say", text="Twice"))
    assert (refused.status_code, "Retry-After" in refused.headers) == (429, True)
    assert gm.do("say", text="Others play on")
    assert "Twice" not in gm.log()


@pytest.mark.parametrize("message", ["Not a command", {"ping": {"chart": "none", "x": 1, "y": 2}}])
def test_a_socket_that_floods_is_closed(limited, message):
    (gm,) = limited[0].table()
    with gm.socket() as flood:
        with suppress(ConnectionClosed):
            for _ in range(2 * throttle.COMMANDS.most):
                flood.send(message)
        assert flood.close_code() == FLOODING


def test_guesses_at_a_password_are_counted_across_processes(limited):
    host, second = limited
    with browser(host.url) as here, browser(second.url) as there:
        for client in (here, there):
            client.get("/login/")
            for _ in range(throttle.GUESSES.most // 2):
                assert post_form(client, "/login/", username="host", password="a guess").status_code == 200
        assert post_form(here, "/login/", username="HOST", password=host.password).status_code == 429
