from collections.abc import Callable

from django.conf import settings
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from rules.refusal import Refusal
from vtt.throttle import TooOften

# Browsers obey `frame-ancestors` over X-Frame-Options, so the GM can frame a player's screen.
POLICY = "default-src 'self'; base-uri 'none'; object-src 'none'; form-action 'self'; frame-ancestors 'self'"
_Handler = Callable[[HttpRequest], HttpResponseBase]


def guard_pages(get_response: _Handler) -> _Handler:
    """No inline or foreign scripts, and no seat's page in anyone's cache."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", POLICY)
        response.setdefault("Cache-Control", "no-store")
        return response

    return middleware


class Sessions(SessionMiddleware):
    """Django clears a cookie that names no session, but the browser may hold a newer one by then.

    Taking a seat renews the key while other requests are on their way, and the cookie may be a guest's only way back.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        if not request.session.modified:
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return response


def renew_sessions(get_response: _Handler) -> _Handler:
    """A session's year runs from its last change, so one in use is changed once a day."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response, today = get_response(request), timezone.now().date().isoformat()
        session = request.session
        if session.accessed and session.keys() and session.get("renewed") != today:
            session["renewed"] = today
        return response

    return middleware


def refuse_nul(get_response: _Handler) -> _Handler:
    """PostgreSQL cannot so much as look for a text that holds NUL. Forms and commands check their own."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        query = [value for _, values in request.GET.lists() for value in values]
        if any("\0" in text for text in (request.path, *query, *request.COOKIES.values())):
            return HttpResponseBadRequest("Text cannot hold control characters.", content_type="text/plain")
        return get_response(request)

    return middleware


def _from_htmx(request: HttpRequest) -> bool:
    """Whether the answer goes into a page that is already open. django-htmx's middleware sets the attribute."""
    return bool(getattr(request, "htmx", False))


def say_gone(get_response: _Handler) -> _Handler:
    """htmx gets a line in place of the whole 404 page."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        is_gone = response.status_code == 404 and _from_htmx(request)
        return render(request, "fragments/gone.html", status=404) if is_gone else response

    return middleware


class SayRefusals(MiddlewareMixin):
    """The answer for any view that lets a refusal through."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Refusal):
            return None
        response: HttpResponse
        if request.path.startswith("/api/"):
            response = JsonResponse({"ok": False, "error": exception.message}, status=409)
        else:
            page = "fragments/refused.html" if _from_htmx(request) else "refused.html"
            response = render(request, page, {"message": exception.message}, status=409)
        if isinstance(exception, TooOften):
            response.status_code, response["Retry-After"] = 429, exception.seconds
        return response
