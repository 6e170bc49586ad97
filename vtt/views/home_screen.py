"""What lets a phone install the table, and open it with no connection."""

import re

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import path, reverse
from django.views.decorators.http import require_GET, require_POST

from rules.refusal import Refusal

# The service worker is these files of static/js/worker/, run in order in one scope.
WORKER_PARTS = ("offline.js", "push.js")
# All that templates/app/offline.html links to.
_OFFLINE_FILES = ("css/base.css", "css/leaf.css", "js/theme.js", "js/offline/list.js", "rushlight.svg")
_ICONS = (("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable"))
_LINK = re.compile(r"/(s|join)/([a-z0-9]{1,64})\b")


@require_GET
def manifest(request: HttpRequest) -> HttpResponse:
    """It is the same for everyone. A browser may send it to its maker, so it holds no personal link."""
    icons = [
        {"src": static(f"icons/{name}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for name, size, purpose in _ICONS
    ]
    described = {
        "name": "Rushlight",
        "description": "A table for old-school games",
        **dict.fromkeys(("id", "start_url", "scope"), reverse("lobby")),
        "display": "standalone",
        **dict.fromkeys(("theme_color", "background_color"), "#2a2118"),
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_GET
def service_worker(request: HttpRequest) -> HttpResponse:
    """It is served from the root, which gives it every page. Its files' names are hashed, so it changes with them."""
    context = {
        "parts": [static(f"js/worker/{name}") for name in WORKER_PARTS],
        "offline_files": [static(name) for name in _OFFLINE_FILES],
    }
    return render(request, "app/service_worker.jinja", context, content_type="text/javascript")


@require_GET
def offline(request: HttpRequest) -> HttpResponse:
    return render(request, "app/offline.html")


@require_POST
def open_link(request: HttpRequest) -> HttpResponse:
    """An installed app has no address bar, and on an iPhone it may not have the browser's cookies."""
    found = _LINK.search(request.POST.get("link", ""))
    if not found:
        raise Refusal("That is neither a personal link nor an invitation. Copy the whole of it, and try again.")
    return redirect("personal_link" if found[1] == "s" else "join", found[2])


urlpatterns = [
    path("manifest.webmanifest", manifest, name="manifest"),
    path("service-worker.js", service_worker, name="service_worker"),
    path("offline/", offline, name="offline"),
    path("open/", open_link, name="open_link"),
]
