"""A public server, behind real proxies with TLS, set up as docs/hosting.md says."""

import re
import sqlite3
from contextlib import ExitStack, closing

import httpx
import pytest

from tests.conftest import started
from tests.server.client import TRUSTED, Host, browser, post_form, submit
from tests.server.conftest import QUICK_HEARTBEAT
from tests.server.test_sockets import refusal
from tests.servers import ROOT, Server
from tests.services import Caddy, Nginx, free_port

MANUAL = (ROOT / "docs/hosting.md").read_text("utf-8")
DOCUMENTED, BEHIND_A_TUNNEL = re.findall(r"```nginx\n(.*?)```", MANUAL, re.S)
CADDY = re.search(r"```caddyfile\n\S+ {\n(.*?)}\n```", MANUAL, re.S)[1]
# The least that a proxy could do: neither the host nor the scheme is passed on.
BARE = re.sub(r".*proxy_set_header (Host|X-Forwarded).*\n", "", DOCUMENTED)
WITH_SCHEME = DOCUMENTED.replace("proxy_pass", "proxy_set_header X-Forwarded-Proto $scheme; proxy_pass")
# Ends TLS for a visitor far away, and says so.
TUNNEL = WITH_SCHEME.replace("$remote_addr", "8.8.8.8")
# Each is listed from the server outward, and the last has the certificate.
CHAINS = {
    "nginx": [(Nginx, DOCUMENTED)],
    "bare nginx": [(Nginx, BARE)],
    "caddy": [(Caddy, CADDY)],
    "tunnel to nginx": [(Nginx, BEHIND_A_TUNNEL + DOCUMENTED), (Nginx, TUNNEL)],
    "tunnel to proxies that name their own scheme": [(Nginx, WITH_SCHEME), (Caddy, CADDY), (Nginx, TUNNEL)],
}
behind_any = pytest.mark.parametrize("public", CHAINS, indirect=True)
behind_nginx = pytest.mark.parametrize("public", ["nginx"], indirect=True)


def proxies(stack, chain, port):
    """Gives the outermost."""
    for number, (kind, site) in enumerate(chain, 1):
        proxy = stack.enter_context(started(kind(site.replace("8000", str(port)), tls=number == len(chain))))
        port = proxy.port
    TRUSTED.load_verify_locations(proxy.certificate)
    return proxy


@pytest.fixture(scope="module")
def public(request, tmp_path_factory):
    port, data = free_port(), tmp_path_factory.mktemp("data")
    with ExitStack() as stack:
        url = proxies(stack, CHAINS[request.param], port).url
        server = stack.enter_context(Server(data, "--public-url", url, port=port, env=QUICK_HEARTBEAT))
        link = server.process.stdout.readline().split()[-1]
        with browser(url) as stranger:
            stranger.get("/login/")
            assert post_form(stranger, "/signup/", name="First", password="tallow and twine").status_code == 403
        with Host(url, link=link) as host:
            assert host.http.get(link).status_code == 404
            yield server, host


@behind_any
def test_a_table_plays_over_tls(public):
    _, host = public
    gm, robin = host.table("Robin")
    with gm.socket() as gm_socket, robin.socket() as socket:
        socket.do("say", text="Can you hear me?")
        assert gm_socket.frame_with("Can you hear me?")
    assert f'value="{host.url}/join/' in gm.http.get(f"/t/{gm.id}/drawer/people").text
    assert all(cookie.secure for cookie in host.http.cookies.jar)
    assert gm.page.headers["Strict-Transport-Security"].startswith("max-age=")


@behind_any
def test_another_site_gets_no_socket_and_sends_no_form(public):
    server, host = public
    (gm,) = host.table()
    assert refusal(gm.socket(origin="https://elsewhere.example")) == refusal(gm.socket(origin=server.url)) == 403
    form = {"name": "Forged", "preset": "house", "csrfmiddlewaretoken": host.http.cookies["rushlight_csrf"]}
    assert host.http.post("/new/", data=form, headers={"Origin": "https://elsewhere.example"}).status_code == 403


@behind_nginx
def test_a_second_gm_signs_up_by_the_hosts_link(public):
    _, host = public
    link = re.search(rf'value="({host.url}/signup/\w+/)"', submit(host.http, "/host/", do="invite").text)[1]
    with Host(host.url, "Second", link) as second:
        assert second.table()[0].view()["gm"]
        assert second.http.get("/host/").status_code == 404


@behind_nginx
def test_plain_http_is_sent_on_but_a_monitor_is_answered(public):
    server, host = public
    with httpx.Client(base_url=server.url, trust_env=False, headers={"X-Forwarded-Proto": "http"}) as http:
        assert http.get("/login/").headers["Location"] == f"{host.url}/login/"
        assert http.get("/login/", headers={"X-Forwarded-For": "8.8.8.8"}).is_redirect
        assert http.get("/healthz").text == "ok\n"


@behind_nginx
def test_a_form_sent_past_the_proxy_is_told_the_public_address(public):
    server, host = public
    with browser(server.url) as http:
        refused = http.post("/login/", headers={"Origin": server.url})
    assert refused.status_code == 403
    assert f'<a href="{host.url}/">' in refused.text


def test_a_tunnel_without_the_flag_is_told_of_it(tmp_path):
    with Server(tmp_path) as server, ExitStack() as stack:
        http = stack.enter_context(browser(proxies(stack, CHAINS["caddy"], server.port).url))
        http.get("/signup/")
        refused = post_form(http, "/signup/", name="First", password="tallow and twine")
    assert refused.status_code == 403
    assert "--public-url" in refused.text
    assert "stale" not in refused.text


@behind_nginx
def test_the_deployment_check_is_clean(public):
    server, host = public
    server.env["RUSHLIGHT_PUBLIC_URL"] = host.url
    run = server.run("check", "--deploy", "--fail-level", "WARNING")
    assert (run.returncode, run.stderr) == (0, "")
    assert "no issues" in run.stdout


@behind_nginx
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
