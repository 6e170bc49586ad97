"""The addresses by which other people can reach this server."""

import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Interface, IPv4Network, IPv6Address, ip_address

import psutil
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

EVERY_INTERFACE = ("0.0.0.0", "::")
_HOME_NETWORKS = [IPv4Network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def on_the_network(host: str) -> list[str]:
    """Where a server that listens on `host` is found, spelt as in a URL, with the likeliest for a phone first.

    They are read from the machine's interfaces, so nothing is sent or looked up.
    """
    if host not in EVERY_INTERFACE:
        return []
    try:
        running = {name for name, status in psutil.net_if_stats().items() if status.isup}
        found = [each for name, addresses in psutil.net_if_addrs().items() if name in running for each in addresses]
    except OSError:
        return []
    four = [IPv4Interface(f"{each.address}/{each.netmask or 32}") for each in found if each.family == socket.AF_INET]
    six = [IPv6Address(each.address) for each in found if each.family == socket.AF_INET6]
    # On Windows, a socket on :: takes no IPv4.
    if host == "::" and sys.platform == "win32":
        four = []
    addresses = [each.ip for each in sorted(four, key=_unlikeliness)] + (six if host == "::" else [])
    usable = [each for each in addresses if not each.is_loopback and not each.is_link_local]
    return [in_a_url(str(each)) for each in dict.fromkeys(usable)]


def _unlikeliness(interface: IPv4Interface) -> tuple[bool, int]:
    """A VPN's network has room for nobody else. In one made for containers or virtual machines, we come first."""
    network = interface.network
    made_here = network.num_addresses <= 4 or int(interface.ip) == int(network.network_address) + 1
    homes = [place for place, home in enumerate(_HOME_NETWORKS) if interface.ip in home]
    return made_here, min(homes, default=len(_HOME_NETWORKS))


def in_a_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def is_loopback(host: str) -> bool:
    """Whether it means the asker's own computer, whoever asks."""
    with suppress(ValueError):
        address = ip_address(host.strip("[]").removeprefix("::ffff:"))
        return address.is_loopback or address.is_unspecified
    return host.rpartition(".")[2] == "localhost"


def network_origin(request: HttpRequest) -> str:
    """For someone at the server's own computer who opened it by a name that phones cannot use. Otherwise empty."""
    name, port = split_domain_port(request.get_host())
    # A container is reached as localhost too, but not from its own loopback, and its address is of no use outside.
    if settings.PUBLIC_URL or not is_loopback(request.META.get("REMOTE_ADDR", "")):
        return ""
    if (is_loopback(name) or name == socket.gethostname().lower()) and (found := on_the_network(settings.HOST)):
        return f"http://{found[0]}:{port or 80}"
    return ""


def link_to_share(request: HttpRequest, path: str) -> str:
    return request.build_absolute_uri(network_origin(request) + path)
