"""Where the server may send. Users supply these addresses, and must not be able to aim it at its own network."""

import re
from typing import NamedTuple

import httpx
from django.conf import settings

from rules.refusal import Refusal

LONGEST_ADDRESS = 2_000


class Services(NamedTuple):
    """Patterns for the whole of a host's name and of a path. They stand for HTTPS, on its usual port."""

    hosts: str
    path: str
    refusal: str


DISCORD = Services(
    r"((ptb|canary)\.)?discord(app)?\.com",
    r"/api(/v\d{1,2})?/webhooks/\d{1,20}/[\w-]{1,200}/?",
    "That is not a Discord webhook's address. One begins https://discord.com/api/webhooks/.",
)
PUSH = Services(
    r"(fcm|android)\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.notify\.windows\.com|[a-z0-9-]+\.push\.apple\.com",
    r"/.*",
    "This browser's push service is not one that the server may send to. The server's host can allow it.",
)


def origin(url: httpx.URL) -> str:
    return f"{url.scheme}://{url.netloc.decode('ascii')}"


def checked(address: str, services: Services) -> httpx.URL:
    """The very URL to send to, so that nothing parses the address a second way. No refusal quotes it."""
    if not settings.SENDS_NOTICES:
        raise Refusal("This server's host has turned notices off.")
    url = _parsed(address)
    if url is None or url.userinfo or not (origin(url) in settings.NOTICE_ORIGINS or _is_known(url, services)):
        raise Refusal(services.refusal)
    return url


def _parsed(address: str) -> httpx.URL | None:
    if len(address) > LONGEST_ADDRESS or not re.fullmatch(r"[!-~]+", address) or "\\" in address:
        return None
    try:
        return httpx.URL(address).copy_with(fragment=None)
    except (httpx.InvalidURL, ValueError):
        return None


def _is_known(url: httpx.URL, services: Services) -> bool:
    path = url.raw_path.partition(b"?")[0].decode("ascii")
    return (
        url.scheme == "https"
        and url.port in (None, 443)
        and bool(re.fullmatch(services.hosts, url.raw_host.decode("ascii")) and re.fullmatch(services.path, path))
    )
