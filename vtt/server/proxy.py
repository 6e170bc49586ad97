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
        # A visitor whom the proxy let in by plain HTTP is sent on to HTTPS.
        if scope["type"] == "http" and (b"x-forwarded-proto", b"http") not in headers:
            scope["scheme"] = scheme
        await application(scope, receive, send)

    return addressed


def _caller(scope: dict[str, Any]) -> tuple[str, int]:
    """Only the last forwarded address is the proxy's own word, and only a neighbour can be the proxy."""
    peer, port = scope["client"]
    forwarded = b",".join(value for name, value in scope["headers"] if name == b"x-forwarded-for")
    if forwarded and not ip_address(peer).is_global:
        return forwarded.rpartition(b",")[2].strip().decode("latin-1"), port
    return peer, port
