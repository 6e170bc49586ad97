"""Which of the machine's addresses goes into links."""

import socket
from io import BytesIO
from types import SimpleNamespace

import psutil
import pytest
import segno
from django.test import Client

from vtt.addresses import on_the_network

WIFI, DOCKER, VIRTUAL, VPN = (
    "10.0.0.23/255.255.255.0",
    "172.17.0.1/255.255.0.0",
    "192.168.56.1/255.255.255.0",
    "10.8.0.6/",
)


@pytest.fixture
def interfaces(monkeypatch):
    def fit(*addresses, down=()):
        found = {}
        for each in ("127.0.0.1/255.0.0.0", "::1/", *addresses):
            address, _, netmask = each.partition("/")
            family = socket.AF_INET6 if ":" in address else socket.AF_INET
            found[each] = [SimpleNamespace(family=family, address=address, netmask=netmask or None)]
        stats = {name: SimpleNamespace(isup=name not in down) for name in found}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)

    return fit


@pytest.fixture
def at_home(interfaces, settings):
    interfaces(DOCKER, WIFI)
    settings.HOST = "0.0.0.0"


def test_the_home_network_comes_before_vpns_and_virtual_machines(interfaces):
    interfaces(DOCKER, VPN, VIRTUAL, "100.101.4.9/255.192.0.0", WIFI)
    assert on_the_network("0.0.0.0") == ["10.0.0.23", "100.101.4.9", "192.168.56.1", "10.8.0.6", "172.17.0.1"]


def test_an_interface_that_is_down_or_was_given_no_address_is_left_out(interfaces):
    interfaces(WIFI, "169.254.3.4/255.255.0.0", "fe80::1%eth0/", down=[WIFI])
    assert on_the_network("0.0.0.0") == on_the_network("::") == []


def test_only_addresses_that_are_listened_on_are_given(interfaces):
    interfaces("fd00::17/", WIFI)
    assert on_the_network("::") == ["10.0.0.23", "[fd00::17]"]
    assert on_the_network("0.0.0.0") == ["10.0.0.23"]
    assert on_the_network("127.0.0.1") == []


def opened(w, path, host, peer="127.0.0.1"):
    return w.client("gm").get(w.url("gm", path), headers={"Host": host}, REMOTE_ADDR=peer)


@pytest.mark.parametrize("name", ["localhost", "127.0.0.1", "0.0.0.0", "[::1]", "Attic"])
def test_a_gm_at_the_server_shares_the_network_address(w, at_home, monkeypatch, name):
    monkeypatch.setattr(socket, "gethostname", lambda: "Attic")
    people = opened(w, "drawer/people", f"{name}:8000").text
    assert 'value="http://10.0.0.23:8000/join/' in people
    assert 'data-network-origin="http://10.0.0.23:8000"' in people
    assert "this computer only" not in people
    assert 'value="http://10.0.0.23:8000/s/' in opened(w, "drawer/seat", f"{name}:8000").text


def test_the_qr_code_holds_the_network_address(w, at_home):
    link = opened(w, "drawer/people", "localhost:8000").text.split('readonly value="')[1].split('"')[0]
    segno.make(link).save(expected := BytesIO(), "svg", scale=5, light="#fff")
    assert opened(w, "invite.svg", "localhost:8000").content == expected.getvalue()


def test_an_address_that_works_elsewhere_is_kept(w, at_home):
    assert 'value="http://table.lan/join/' in opened(w, "drawer/people", "table.lan").text


@pytest.mark.parametrize(("listens", "peer"), [("127.0.0.1", "127.0.0.1"), ("0.0.0.0", "172.17.0.1")])
def test_on_loopback_or_in_a_container_the_gm_is_warned(w, at_home, settings, listens, peer):
    settings.HOST = listens
    people = opened(w, "drawer/people", "localhost:8000", peer).text
    assert 'value="http://localhost:8000/join/' in people
    assert "this computer only" in people


@pytest.mark.parametrize(
    ("origin", "words"), [("http://testserver", "went stale"), ("https://tunnel.example", "--public-url")]
)
def test_a_refused_form_says_why_and_never_repeats_a_foreign_origin(db, origin, words):
    refused = Client(enforce_csrf_checks=True).post("/login/", headers={"Origin": origin})
    assert refused.status_code == 403
    assert words in refused.text
    assert "tunnel.example" not in refused.text
