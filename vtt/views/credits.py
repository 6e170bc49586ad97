"""The credits and the Open Game License, which must go wherever the game's content does."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET
from markdown_it import MarkdownIt
from markupsafe import Markup


@require_GET
def credits_page(request: HttpRequest) -> HttpResponse:
    # A wheel carries the manual's page inside the package.
    folder = settings.ASSETS if settings.ASSETS == settings.PACKAGE else settings.ASSETS / "docs"
    html = Markup(MarkdownIt("js-default").render((folder / "credits.md").read_text("utf-8")))
    return render(request, "credits.html", {"html": html})
