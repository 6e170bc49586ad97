"""A name for one browser, which ties its push subscription to its session. The session's own key keeps changing."""

from django.http import HttpRequest

from vtt.chance import new_secret

_SESSION_KEY = "browser"


def browser_id(request: HttpRequest) -> str:
    """Empty until it has turned notices on."""
    return str(request.session.get(_SESSION_KEY, ""))


def name_browser(request: HttpRequest, name: str = "") -> str:
    return str(request.session.setdefault(_SESSION_KEY, name or new_secret()))
