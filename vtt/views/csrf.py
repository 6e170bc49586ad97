"""The page for a form that failed Django's check against forgery."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """The origin is never shown: another site could send a form here to have the host told to trust it."""
    ours = f"{request.scheme}://{request.get_host()}"
    if request.headers.get("Origin", ours) in (ours, "null"):
        return render(request, "403_csrf.html", status=403)
    return render(request, "wrong_address.html", {"public": settings.PUBLIC_URL}, status=403)
