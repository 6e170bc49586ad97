"""Behind a tunnel or a reverse proxy, which may or may not pass on the host, the scheme and the caller."""

from collections.abc import Awaitable, Callable
from ipaddress import ip_address
from typing import Any

Application = Callable[[Any, Any, Any], Awaitable[None]]


def at_public_url(application: Application, url: str) -> Application:
    """Links, cookies and the checks of an origin then all agree with what the browser sees."""
    scheme, _, host = url.partition("://")

    async def addressed(scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = [(name, value) for name, value in scope["headers"] if name != b"host"]
        scope = scope | {"headers": [*headers, (b"host", host.encode())], "client": _caller(scope)}
        if scope["type"] == "http" and not _came_by_plain_http(scope):
            scope["scheme"] = scheme
        await application(scope, receive, send)

    return addressed


def _came_by_plain_http(scope: dict[str, Any]) -> bool:
    """Such a visitor is sent on to HTTPS.

    A proxy whose own caller is a neighbour may be describing the hop from a tunnel, and then that would never end.
    """
    if (b"x-forwarded-proto", b"http") not in scope["headers"]:
        return False
    try:
        return ip_address(_last_forwarded(scope)).is_global
    except ValueError:
        return True


def _last_forwarded(scope: dict[str, Any]) -> str:
    forwarded = b",".join(value for name, value in scope["headers"] if name == b"x-forwarded-for")
    return forwarded.rpartition(b",")[2].strip().decode("latin-1")


def _caller(scope: dict[str, Any]) -> tuple[str, int]:
    """Only the last forwarded address is the proxy's own word, and only a neighbour can be the proxy."""
    peer, port = scope["client"]
    if (forwarded := _last_forwarded(scope)) and not ip_address(peer).is_global:
        return forwarded, port
    return peer, port
