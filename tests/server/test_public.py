"""A public server, behind real nginx with TLS, set up as docs/hosting.md says."""

import re
import sqlite3
from contextlib import closing

import httpx
import pytest

from tests.conftest import started
from tests.server.client import TRUSTED, Host, browser, post_form, submit
from tests.server.conftest import QUICK_HEARTBEAT
from tests.server.test_sockets import refusal
from tests.servers import ROOT, Server
from tests.services import Nginx, free_port

DOCUMENTED = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)[1]
# The least that a proxy could do: neither the host nor the scheme is passed on.
BARE = re.sub(r".*proxy_set_header (Host|X-Forwarded).*\n", "", DOCUMENTED)


@pytest.fixture(scope="module", params=[DOCUMENTED, BARE], ids=["documented", "bare"])
def public(request, tmp_path_factory):
    port = free_port()
    with (
        started(Nginx(request.param.replace("8000", str(port)))) as nginx,
        Server(tmp_path_factory.mktemp("data"), "--public-url", nginx.url, port=port, env=QUICK_HEARTBEAT) as server,
    ):
        TRUSTED.load_verify_locations(nginx.certificate)
        link = server.process.stdout.readline().split()[-1]
        with browser(nginx.url) as stranger:
            stranger.get("/login/")
            assert post_form(stranger, "/signup/", name="First", password="tallow and twine").status_code == 403
        with Host(nginx.url, link=link) as host:
            assert host.http.get(link).status_code == 404
            yield server, host


def test_a_table_plays_over_tls(public):
    _, host = public
    gm, robin = host.table("Robin")
    with gm.socket() as gm_socket, robin.socket() as socket:
        socket.do("say", text="Can you hear me?")
        assert gm_socket.frame_with("Can you hear me?")
    assert f'value="{host.url}/join/' in gm.http.get(f"/t/{gm.id}/drawer/people").text
    assert all(cookie.secure for cookie in host.http.cookies.jar)
    assert gm.page.headers["Strict-Transport-Security"].startswith("max-age=")


def test_another_site_gets_no_socket_and_sends_no_form(public):
    server, host = public
    (gm,) = host.table()
    assert refusal(gm.socket(origin="https://elsewhere.example")) == refusal(gm.socket(origin=server.url)) == 403
    form = {"name": "Forged", "preset": "house", "csrfmiddlewaretoken": host.http.cookies["rushlight_csrf"]}
    assert host.http.post("/new/", data=form, headers={"Origin": "https://elsewhere.example"}).status_code == 403


def test_a_second_gm_signs_up_by_the_hosts_link(public):
    _, host = public
    link = re.search(rf'value="({host.url}/signup/\w+/)"', submit(host.http, "/host/", do="invite").text)[1]
    with Host(host.url, "Second", link) as second:
        assert second.table()[0].view()["gm"]
        assert second.http.get("/host/").status_code == 404


def test_plain_http_is_sent_on_but_a_monitor_is_answered(public):
    server, host = public
    with httpx.Client(base_url=server.url, trust_env=False, headers={"X-Forwarded-Proto": "http"}) as http:
        assert http.get("/login/").headers["Location"] == f"{host.url}/login/"
        assert http.get("/healthz").text == "ok\n"


def test_the_deployment_check_is_clean(public):
    server, host = public
    server.env["RUSHLIGHT_PUBLIC_URL"] = host.url
    run = server.run("check", "--deploy", "--fail-level", "WARNING")
    assert (run.returncode, run.stderr) == (0, "")
    assert "no issues" in run.stdout


def test_an_error_at_a_personal_link_is_logged_without_the_link(public):
    server, host = public
    (gm,) = host.table()
    with closing(sqlite3.connect(server.data / "rushlight.sqlite3", timeout=30)) as database:
        database.execute("ALTER TABLE django_session RENAME TO mislaid")
        status = gm.http.get(f"/s/{gm.token}/").status_code
        database.execute("ALTER TABLE mislaid RENAME TO django_session")
    assert status == 500
    assert "Internal Server Error: /s/[withheld]/" in server.errors
    assert gm.token not in server.errors
