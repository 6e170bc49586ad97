"""The drawers for seats, and for the campaign as a whole."""

from django.http import Http404
from django.http.request import split_domain_port
from django.middleware.csrf import get_token
from django.urls import reverse

from vtt.accounts.access import account_of
from vtt.addresses import is_loopback, link_to_share, network_origin
from vtt.models import Campaign
from vtt.screen.drawers.registry import Context, Opened, drawer


@drawer("people", gm_only=True)
def people(opened: Opened) -> Context:
    invite, request = opened.scene.invite, opened.request
    origin = network_origin(request)
    return {
        "invite": invite and link_to_share(request, reverse("join", args=[invite])),
        "network_origin": origin,
        "local_only": not origin and is_loopback(split_domain_port(request.get_host())[0]),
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
        "link": link_to_share(opened.request, reverse("personal_link", args=[opened.credential.token])),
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
