"""The host's own page, and the check that a monitor asks for."""

from django.conf import settings
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.views.decorators.http import require_safe

from vtt import access, accounts, throttle
from vtt.models import Account, Leave
from vtt.views.accounts import form_page


@form_page
def host(request: HttpRequest) -> HttpResponse:
    account = access.account_of(request)
    if not account or not account.is_host:
        raise Http404
    if request.method == "POST":
        _change(request)
        return redirect("host")
    leaves = [(each, request.build_absolute_uri(reverse("leave", args=[each.code]))) for each in accounts.open_leaves()]
    others = Account.objects.filter(is_host=False).order_by("name")
    context = {"leaves": leaves, "others": others, "public": settings.PUBLIC_URL, "days": accounts.LEAVE_LASTS.days}
    return render(request, "host.html", context)


def _change(request: HttpRequest) -> None:
    action, _, subject = request.POST.get("do", "").partition(" ")
    if action == "invite":
        Leave.objects.create()
    elif action == "withdraw" and subject.isalnum():
        Leave.objects.filter(code=subject).delete()
    elif action in ("allow", "forbid") and subject.isdecimal():
        Account.objects.filter(id=int(subject[:18])).update(has_leave=action == "allow")


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    part = "database"
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM vtt_campaign LIMIT 1")
        part = "Redis"
        throttle.counts().get("health")
    except Exception:
        return HttpResponse(f"no {part}\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


urlpatterns = [path("host/", host, name="host"), path("healthz", health, name="health")]
