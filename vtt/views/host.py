"""The host's own page, and the check that a monitor asks for."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.views.decorators.http import require_safe

from vtt import throttle
from vtt.accounts import access, host_invitations
from vtt.addresses import link_to_share
from vtt.models import Account, Campaign, HostInvitation
from vtt.views.accounts import form_page


@form_page
def host(request: HttpRequest) -> HttpResponse:
    account = access.account_of(request)
    if not account or not account.is_host:
        raise Http404
    if request.method == "POST":
        _change(request)
        return redirect("host")
    invitations = [
        (each, link_to_share(request, reverse("host_invitation", args=[each.code])))
        for each in host_invitations.open_invitations()
    ]
    others = Account.objects.filter(is_host=False).order_by("name")
    context = {
        "leaves": invitations,
        "others": others,
        "public": settings.PUBLIC_URL,
        "open_to_strangers": settings.PLAYER_SIGN_UP,
        "days": host_invitations.INVITATION_LASTS.days,
    }
    return render(request, "host.html", context)


def _change(request: HttpRequest) -> None:
    action, _, subject = request.POST.get("do", "").partition(" ")
    if action == "invite":
        HostInvitation.objects.create()
    elif action == "withdraw" and subject.isalnum():
        HostInvitation.objects.filter(code=subject).delete()
    elif action in ("allow", "forbid") and subject.isdecimal():
        Account.objects.filter(id=int(subject[:18])).update(can_host_games=action == "allow")


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    part = "database"
    try:
        Campaign.objects.exists()
        part = "Redis"
        throttle.counts().get("health")
    except Exception:
        return HttpResponse(f"no {part}\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


urlpatterns = [path("host/", host, name="host"), path("healthz", health, name="health")]
