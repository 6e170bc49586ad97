"""Making a campaign, and taking a seat."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET

from rules.refusal import Refusal
from vtt import throttle
from vtt.accounts import access, host_invitations
from vtt.accounts.forms import CampaignForm, JoinForm
from vtt.actions import seating
from vtt.live.publishing import announce
from vtt.models import Campaign, Seat
from vtt.screen.my_characters import my_characters
from vtt.storage import unread
from vtt.views.accounts import by_way_of_claiming, form_page
from vtt.views.campaign_admin import recoverable
from vtt.views.my_characters import all_seats


@require_GET
def lobby(request: HttpRequest) -> HttpResponse:
    seats = access.seats_held(request).select_related("campaign").order_by("-campaign__created", "place")
    context = {
        "seats": sorted(seats, key=lambda seat: not seat.wanted),
        "unread": {seat.id: unread.count(seat) for seat in seats},
        "most_counted": unread.MOST_COUNTED,
        "deleted": recoverable(request).select_related("campaign").order_by("-campaign__deleted"),
        "kept_for": Campaign.KEPT_FOR,
        "account": access.account_of(request),
        "characters": my_characters(all_seats(request)),
        "may_sign_up": host_invitations.players_may_sign_up(),
    }
    return render(request, "lobby.html", context)


@login_required
@form_page
def new_campaign(request: HttpRequest) -> HttpResponse:
    form, account = CampaignForm(request.POST if request.method == "POST" else None), access.account_of(request)
    if not account or not account.may_run_games:
        return render(request, "needs_invitation.html", status=403)
    if form.is_valid():
        name, preset, expedition = (form.cleaned_data[each] for each in ("name", "preset", "expedition"))
        seat = seating.found_campaign(name, preset, account.name, account, expedition=expedition)
        return redirect("table", seat.id)
    return render(request, "new_campaign.html", {"form": form})


@form_page
def join(request: HttpRequest, invite: str) -> HttpResponse:
    campaign, account = get_object_or_404(Campaign, invite=invite, deleted=None), access.account_of(request)
    held = access.seats_held(request).filter(campaign=campaign).first()
    if held and not held.is_gm:
        return redirect("table", held.id)
    form = JoinForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        throttle.JOINS.spend(access.address_of(request))
        try:
            # A GM who tries the link gets a second seat, in this browser only.
            seat, updates = seating.join(campaign, form.cleaned_data["name"], None if held else account)
        except Refusal as refusal:
            form.add_error("name", refusal.message)
        else:
            announce(updates)
            access.remember(request, seat)
            return redirect("table", seat.id)
    return render(request, "join.html", {"form": form, "campaign": campaign, "held": held})


@require_GET
def personal_link(request: HttpRequest, token: str) -> HttpResponse:
    seat = get_object_or_404(Seat, token=token, removed=False, campaign__deleted=None, campaign__folder_of=None)
    access.remember(request, seat)
    table = reverse("table", args=[seat.id])
    return redirect(by_way_of_claiming(request, table) if seat.account_id is None else table)
