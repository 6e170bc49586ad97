"""Signing up, making a campaign, and taking a seat."""

from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import LoginView
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_http_methods

from rules.refusal import Refusal
from vtt import access
from vtt.actions import seating
from vtt.forms import CampaignForm, JoinForm, SignInForm, SignUpForm
from vtt.live.publishing import announce
from vtt.models import Campaign, Seat

form_page = require_http_methods(["GET", "HEAD", "POST"])


@require_GET
def lobby(request: HttpRequest) -> HttpResponse:
    seats = access.seats_held(request).select_related("campaign").order_by("-campaign__created", "place")
    return render(request, "lobby.html", {"seats": seats, "account": access.account_of(request)})


@form_page
def sign_up(request: HttpRequest) -> HttpResponse:
    seat = access.seats_held(request).first()
    form = SignUpForm(request.POST if request.method == "POST" else None, initial={"name": seat.name if seat else ""})
    if form.is_valid():
        try:
            with transaction.atomic():
                account = form.save()
        except IntegrityError:
            form.add_error("name", "That name is taken.")
        else:
            login(request, account)
            access.claim_seats(request)
            return redirect("lobby" if seat else "new_campaign")
    return render(request, "sign_up.html", {"form": form, "seat": seat})


class SignIn(LoginView):
    template_name = "sign_in.html"
    authentication_form = SignInForm

    def get_success_url(self) -> str:
        access.claim_seats(self.request)
        return super().get_success_url()


@login_required
@form_page
def new_campaign(request: HttpRequest) -> HttpResponse:
    form, account = CampaignForm(request.POST if request.method == "POST" else None), access.account_of(request)
    if account and form.is_valid():
        seat = seating.found_campaign(form.cleaned_data["name"], form.cleaned_data["preset"], account.name, account)
        return redirect("table", seat.id)
    return render(request, "new_campaign.html", {"form": form})


@form_page
def join(request: HttpRequest, invite: str) -> HttpResponse:
    campaign, account = get_object_or_404(Campaign, invite=invite), access.account_of(request)
    held = access.seats_held(request).filter(campaign=campaign).first()
    if held and not held.is_gm:
        return redirect("table", held.id)
    form = JoinForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            # A GM who tries the link gets a second seat, in this browser only.
            seat, news = seating.join(campaign, form.cleaned_data["name"], None if held else account)
        except Refusal as refusal:
            form.add_error("name", refusal.message)
        else:
            announce(news)
            access.remember(request, seat)
            return redirect("table", seat.id)
    return render(request, "join.html", {"form": form, "campaign": campaign, "held": held})


@require_GET
def personal_link(request: HttpRequest, token: str) -> HttpResponse:
    seat = get_object_or_404(Seat, token=token, removed=False)
    access.remember(request, seat)
    access.claim_seats(request)
    return redirect("table", seat.id)
