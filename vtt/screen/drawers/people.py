"""The drawers for seats, and for the campaign as a whole."""

from django.http import Http404
from django.middleware.csrf import get_token
from django.urls import reverse

from vtt.accounts.access import account_of
from vtt.models import Campaign
from vtt.screen.drawers.registry import Context, Opened, drawer

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


@drawer("people", gm_only=True)
def people(opened: Opened) -> Context:
    invite, request = opened.scene.invite, opened.request
    return {
        "invite": invite and request.build_absolute_uri(reverse("join", args=[invite])),
        "local_only": request.get_host().rsplit(":", 1)[0] in LOOPBACK,
    }


@drawer("remove", gm_only=True)
def remove(opened: Opened) -> Context:
    for person in opened.scene.people:
        if person.seat == opened.subject and not person.gm:
            return {"person": person}
    raise Http404


@drawer("seat")
def seat(opened: Opened) -> Context:
    return {
        "link": opened.request.build_absolute_uri(reverse("personal_link", args=[opened.credential.token])),
        "token": opened.credential.token,
        "account": account_of(opened.request),
    }


@drawer("campaign", gm_only=True)
def campaign(opened: Opened) -> Context:
    return {"csrf": get_token(opened.request), "kept_days": Campaign.KEPT_FOR.days}


@drawer("more")
@drawer("watch", gm_only=True)
def plain(opened: Opened) -> Context:
    return {}
